"""How ready a translation is to leave."""

from dataclasses import dataclass

from assistant.model.document import Notice, NoticeKind
from assistant.model.segment import Status
from assistant.workflow.job import Job
from assistant.workflow.marks import breaking_answers, breaking_terms, lacking_tags


@dataclass(frozen=True, slots=True)
class Readiness:
    """What the user should know before the file leaves. The lists hold segment numbers."""

    confirmed: list[int]
    unconfirmed: list[int]  # they leave as they stand
    untranslated: list[int]  # they leave as source
    breaking_answers: list[int]
    breaking_terms: list[int]
    incomplete: list[int]  # drafts that seem to leave out part of the source
    notices: tuple[Notice, ...]
    lacking_tags: list[int]
    outdated: list[int]  # drafts that are older than the answers, terms, engine or typography
    locked: list[int]  # not confirmed, and not the translator's to finish

    @property
    def disclosures(self) -> list[Notice]:
        """What the file holds that its reader may not be meant to see."""
        return [notice for notice in self.notices if notice.kind is not NoticeKind.LEFT_OUT]


def readiness(job: Job) -> Readiness:
    confirmed: list[int] = []
    unconfirmed: list[int] = []
    untranslated: list[int] = []
    locked: list[int] = []
    for segment in job.segments:
        if segment.locked and segment.status is not Status.CONFIRMED:
            locked.append(segment.number)
        elif segment.target is None or segment.target.is_empty:
            untranslated.append(segment.number)
        elif segment.status is Status.CONFIRMED:
            confirmed.append(segment.number)
        else:
            unconfirmed.append(segment.number)
    return Readiness(
        confirmed,
        unconfirmed,
        untranslated,
        breaking_answers(job),
        breaking_terms(job),
        incomplete=[n for n in unconfirmed if job.is_incomplete(n)],
        notices=job.notices,
        lacking_tags=[segment.number for segment in job.segments if lacking_tags(segment)],
        outdated=[n for n in unconfirmed if job.is_outdated(n)],
        locked=locked,
    )
