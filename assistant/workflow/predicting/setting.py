"""All that predicting needs of a job, so that another thread or process can do it."""

from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Rules
from assistant.model.segment import Status
from assistant.model.term import TermHit
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.mt.catalogue import find_model
from assistant.mt.engine import Request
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
        segment, model = job.segment(number), find_model(job.engine)
        proposal = job.project.proposal(number) if job.is_drafted(number) else None
        is_machines = segment.status is Status.DRAFT and not segment.is_protected
        return cls(
            segment.source,
            job.languages,
            job.typography,
            job.engine if model and model.is_installed else "",
            job.rulebook.rules(number),
            job.rulebook.terms.within(number).hits,
            proposal.draft if proposal else None,
            segment.target.plain if segment.target and is_machines else "",
        )

    def request(self, prefix: str, words: int | None, drafts: int = 1) -> Request:
        constraints, forbidden = self.rules
        return Request(self.source.plain, constraints, None, drafts, forbidden, prefix, words)
