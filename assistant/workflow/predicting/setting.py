"""All that predicting needs of a job, so that another thread or process can do it."""

from contextlib import suppress
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Rules
from assistant.model.errors import InputError
from assistant.model.segment import Status
from assistant.model.term import TermHit
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.mt.catalogue import find_model
from assistant.mt.engine import Request
from assistant.mt.engines import remote_of
from assistant.workflow.job import Job


class Setting(NamedTuple):
    source: Text
    languages: LanguagePair
    typography: Typography
    engine: str = ""  # if it has one that continues
    rules: Rules = Rules()
    terms: tuple[TermHit, ...] = ()
    draft: Draft | None = None  # the engine's, if made under these rules
    proposed: str = ""  # the draft or match that the editor holds, unless a person has changed it

    @classmethod
    def of(cls, job: Job, number: int) -> "Setting":
        segment = job.segment(number)
        proposal = job.project.proposal(number) if job.is_drafted(number) else None
        is_machines = segment.status is Status.DRAFT and not segment.is_protected
        return cls(
            segment.source,
            job.languages,
            job.typography,
            job.engine if _continues(job.engine) and not job.sharing.forbids_mt else "",
            job.rulebook.rules(number),
            job.rulebook.terms.within(number).hits,
            proposal.draft if proposal else None,
            segment.target.plain if segment.target and is_machines else "",
        )

    def request(self, prefix: str, words: int | None, drafts: int = 1) -> Request:
        constraints, forbidden = self.rules
        return Request(self.source.plain, constraints, None, drafts, forbidden, prefix, words)


def _continues(engine: str) -> bool:
    """What is typed is not sent outside, nor to an engine that would draft it all again."""
    if model := find_model(engine):
        return model.is_installed
    with suppress(InputError):  # the engine's banner says what is wrong
        if (remote := remote_of(engine)) and remote.inside:
            from assistant.mt.remote.kind import kind_named

            return kind_named(remote.kind).continues
    return False
