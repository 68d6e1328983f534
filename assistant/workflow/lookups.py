"""A whole document looked up in the library: its matches, or its terms."""

from collections.abc import Callable, Iterable
from contextlib import closing

from assistant.language.languages import base_language
from assistant.model.document import Chosen
from assistant.model.profile import Sharing
from assistant.model.sharing import Sort
from assistant.model.term import DEFAULT_TERMBASE, TermHit
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.workflow import opening, profiles
from assistant.workflow.job import Job
from assistant.workflow.recall import Offer, Recall, query
from assistant.workflow.sharing import finds
from assistant.workflow.sharing.archives import archives_for
from assistant.workflow.sharing.standing import replica_names, usual_memories
from assistant.workflow.termbases import known_termbases

Progress = Callable[[int, int], None]  # done, and in all


def borrow_to_match(
    path: Chosen, source: str | None, target: str | None, memories: tuple[str, ...], *, lines: bool
) -> Job:
    """A job that reads the named memories, or else the `usual_memories`."""
    with Library.open() as library:
        job = _borrow(path, source, target, lines, library.languages())
    names = profiles.known_memories(memories) or usual_memories()
    job.share(Sharing(names, write_memory=None, confidential=job.sharing.confidential))
    return job


def borrow_for_terms(
    path: Chosen, source: str | None, target: str | None, termbases: tuple[str, ...], *, lines: bool
) -> Job:
    """A job that reads the named termbases, or else the default one and the replicas."""
    with Termbases.open() as store:
        job = _borrow(path, source, target, lines, store.languages(None))
    names = known_termbases(termbases) or (DEFAULT_TERMBASE, *replica_names(Sort.TERMBASE))
    job.share(Sharing(write_memory=None, confidential=job.sharing.confidential, termbases=names))
    return job


def matches(
    job: Job, least: int, limit: int, progress: Progress, tell: finds.Tell | None = None
) -> list[list[Offer]]:
    """Given a way to `tell` of their failures, it searches the servers' archives too."""
    found = []
    with closing(Recall(job.languages)) as recall:
        for segment in job.segments:
            progress(segment.number, len(job.segments))
            found.append(recall.offers(query(job, segment.number), least=least, limit=limit))
    if tell and (servers := archives_for(job.sharing)):
        remote = finds.matches(servers, job.languages, job.to_match(), tell, least, limit)
        found = [finds.best_of(*both, limit) for both in zip(found, remote, strict=True)]
    return found


def terms(job: Job, progress: Progress) -> list[tuple[TermHit, ...]]:
    found = []
    for segment in job.segments:
        progress(segment.number, len(job.segments))
        found.append(job.rulebook.terms.within(segment.number).hits)
    job.rulebook.terms.check()
    return found


def _borrow(
    path: Chosen, source: str | None, target: str | None, lines: bool, held: Iterable[str]
) -> Job:
    """The target may be left out where the library holds just one that it could be."""
    if opening.is_project(path):
        return opening.borrow(path, source, target)
    reading = opening.read(path, source, target, lines=lines)
    others = set(map(base_language, held)) - {base_language(reading.document.source_language or "")}
    if not reading.document.target_language and len(others) == 1:
        reading = opening.aimed_at(reading, others.pop())
    return opening.borrow_read(reading)
