"""Whether a project's text may go to an engine, and the user's word on that."""

from hashlib import sha256
from pathlib import Path

from assistant.model.remote import Clearance, Objection, RemoteEngine
from assistant.mt import gate
from assistant.mt.engines import NO_ENGINE, is_built_in, remote_of
from assistant.mt.stand_ins import STAND_INS
from assistant.store import outgoing
from assistant.workflow.job import Job

__all__ = ["agree", "by_naming", "clearance_of", "insist", "is_built_in", "objection", "remote_of"]


def clearance_of(job: Job) -> Clearance:
    """A command may give its copy of a project other memories. The text is still the file's."""
    path, memory = job.borrowed or (job.path, None)
    kept = outgoing.consents(_name(job, path)) if path else frozenset()
    memories = frozenset(filter(None, [job.sharing.write_memory, memory]))
    settings = job.sharing.confidential, job.sharing.forbids_mt
    return Clearance(kept | job.consents, memories, *settings, job.identity)


def objection(job: Job, engine: str) -> Objection | None:
    return gate.objection(remote_of(engine), clearance_of(job))


def insist(job: Job, engine: str) -> None:
    """Raises what the gate would, before any work is begun."""
    if engine != NO_ENGINE and engine not in STAND_INS:
        gate.insist(engine, remote_of(engine), clearance_of(job))


def agree(job: Job, engine: RemoteEngine, *, agrees: bool = True) -> None:
    """For this project and this address, from now on."""
    job.consents -= {engine.url}
    if job.path:
        note = outgoing.give_consent if agrees else outgoing.withdraw_consent
        note(_name(job, job.path), engine.url)
    elif agrees:
        job.consents |= {engine.url}


def by_naming(*engines: str | None) -> frozenset[str]:
    """Whoever names an engine for one run has agreed to it for that run."""
    return frozenset(remote.url for name in engines if name and (remote := remote_of(name)))


def _name(job: Job, path: Path) -> str:
    """With its place, since a copy that has been through other hands keeps the identity."""
    return sha256(f"{job.identity} {path.resolve()}".encode(errors="surrogatepass")).hexdigest()
