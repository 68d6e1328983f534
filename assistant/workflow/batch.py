"""A job done in one go, in this process: what the commands use."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.model.errors import InputError
from assistant.model.question import Plan
from assistant.mt.catalogue import Model, models_for
from assistant.mt.engines import NO_ENGINE, model_of, pair_name
from assistant.workflow import preferences, profiles
from assistant.workflow.desk import Desk, desk_for
from assistant.workflow.engines import consent
from assistant.workflow.job import Job
from assistant.workflow.lifting.asked import QuotationQuestions
from assistant.workflow.lookups import Progress
from assistant.workflow.orders import Brief, Order, standing
from assistant.workflow.termbases import known_termbases

LEAST_LISTED = 20
_CHUNK = 256  # segments sorted into batches together, between reports of progress


def choose_engine(job: Job, name: str | None, *, is_needed: bool = True) -> Model | None:
    """Makes it the job's engine. Returns its model if that has yet to be installed.

    To name an outside engine is to agree to it. The job's own is not thereby agreed to.
    """
    is_needed &= name is None and not job.sharing.forbids_mt
    if is_needed and job.engine == NO_ENGINE and not models_for(job.languages):
        raise InputError(
            f"Foreword has no model for {pair_name(job.languages)}. You can translate "
            f"{job.name} in the window without drafts, name a remote engine, or pass --engine none."
        )
    job.consents |= consent.by_naming(name)
    name = name or job.engine
    model, remote = model_of(name, job.languages), consent.remote_of(name)
    consent.insist(job, name)
    job.draft_with(remote.name if remote else name, job.typography)
    return model if model and not model.is_installed else None


def choose_resources(
    job: Job, profile: str | None, memories: tuple[str, ...], termbases: tuple[str, ...] = ()
) -> None:
    """The job takes the profile's settings, and reads only the resources named, if any are."""
    if profile:
        chosen = preferences.profile(profile)
        is_confidential = chosen.sharing.confidential or job.sharing.confidential
        own = job.sharing  # its choice of reference documents is no client's
        job.share(
            replace(
                chosen.sharing,
                confidential=is_confidential,
                forbids_mt=chosen.sharing.forbids_mt or own.forbids_mt,
                preferred=own.preferred,
                excluded=own.excluded,
            )
        )
        job.draft_with(*profiles.drafting_under(chosen, job))
    if termbases:
        job.share(replace(job.sharing, termbases=known_termbases(termbases)))
    if memories:
        names = profiles.known_memories(memories)
        destination = job.sharing.write_memory
        job.share(
            replace(
                job.sharing,
                memories=names,
                write_memory=destination if destination in names else None,
            )
        )


def restrict(job: Job, *, confidential: bool, forbids_mt: bool) -> None:
    """It never lifts a restriction."""
    own = job.sharing
    confidential, forbids_mt = confidential or own.confidential, forbids_mt or own.forbids_mt
    if (sharing := replace(own, confidential=confidential, forbids_mt=forbids_mt)) != own:
        job.share(sharing)


def draft(job: Job, progress: Progress) -> None:
    """Pre-translates every segment that has no person's text."""
    if not (due := [segment.number for segment in job.segments if not segment.is_protected]):
        return
    desk = desk_for(Brief.of(job), learns=True)
    propose(job, desk, due, progress, analyse=desk.may_settle)
    if desk.may_settle:
        touched = job.settle(desk.plan(standing(job), 0).settled).segments
        propose(job, desk, touched.intersection(due), progress, analyse=False)


def questions(job: Job, limit: int | None, progress: Progress) -> Plan:
    """With no limit, the questions that pay, or else the best few."""
    if job.engine == NO_ENGINE and not job.rulebook.quotations.has_documents:
        raise InputError("Questions come from an engine's drafts. Name an engine other than none.")
    desk = desk_for(Brief.of(job), learns=True)
    numbers = [segment.number for segment in job.segments if not segment.locked]
    propose(job, desk, numbers, progress, analyse=True)
    return planned(job, desk, numbers, limit)


def planned(job: Job, desk: Desk, numbers: Iterable[int], limit: int | None) -> Plan:
    """Once the desk has analysed these segments."""
    (quotations := QuotationQuestions(job)).read(numbers)
    most = max(desk.plan(standing(job), 0).paying, LEAST_LISTED) if limit is None else limit
    plan = quotations.added_to(desk.plan(standing(job), most))
    return plan._replace(questions=plan.questions[:limit])


def propose(
    job: Job,
    desk: Desk,
    numbers: Iterable[int],
    progress: Progress,
    *,
    analyse: bool,
    chunk: int = _CHUNK,
) -> None:
    # Like lengths batch best, and repetitions then fall into one chunk and are drafted once.
    due = sorted(numbers, key=lambda n: (len(text := job.segment(n).source.plain), text))
    for done in range(0, len(due), chunk):
        progress(done, len(due))
        orders = [Order.of(job, number) for number in due[done : done + chunk]]
        job.rulebook.check()
        job.receive(desk.propose(orders, analyse=analyse))
