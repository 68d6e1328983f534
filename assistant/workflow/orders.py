"""What the worker is told of a job, and of each segment to draft."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from assistant.memory.pretranslation import LEAST_SCORE
from assistant.memory.scoring import EXACT, IN_CONTEXT
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft, Proposal, Rules
from assistant.model.learning import Scope
from assistant.model.lifting import Doubt, Lifted
from assistant.model.memory import Match, Neighbours
from assistant.model.question import Standing
from assistant.model.remote import Clearance
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.workflow.engines.consent import clearance_of
from assistant.workflow.job import Job


@dataclass(frozen=True, slots=True)
class Brief:
    """All that drafting needs to know of a job."""

    sources: list[str]
    languages: LanguagePair
    engine: str
    typography: Typography
    memories: tuple[str, ...] | None
    termbases: tuple[str, ...] | None
    locked: frozenset[int] = frozenset()
    excluded: tuple[str, ...] = ()  # reference documents, whose units are no matches
    scope: Scope | None = None  # of what it learns; None if its drafts do not adapt
    clearance: Clearance = field(default_factory=Clearance)
    enclosed: Path | None = None  # the library that came with it

    @classmethod
    def of(cls, job: Job) -> "Brief":
        sources = [segment.source.plain for segment in job.segments]
        resources = job.memories, job.sharing.termbases
        locked = frozenset(segment.number for segment in job.segments if segment.locked)
        drafting = job.languages, job.engine, job.typography
        scope = (
            Scope(job.sharing.destination, job.memories, job.path) if job.sharing.adapts else None
        )
        limits = locked, job.sharing.excluded, scope, clearance_of(job), job.enclosed_folder
        return cls(sources, *(*drafting, *resources, *limits))

    @property
    def open_sources(self) -> list[str]:
        """With nothing in the place of a locked one, which no answer could change."""
        return ["" if n in self.locked else text for n, text in enumerate(self.sources, 1)]


class Order(NamedTuple):
    """One segment to draft."""

    number: int
    source: Text
    neighbours: Neighbours
    rules: Rules
    free: Draft | None  # its draft without answers, where that has been made
    done: Draft | None  # its draft under these rules, likewise
    repeated: Match | None  # a confirmed repetition, which outranks the memories
    terms: tuple[Constraint, ...]  # and quotations; also those that an answer outranks
    least_score: int = LEAST_SCORE  # of a match that may become its draft
    passages: tuple[Lifted, ...] = ()
    archived: Match | None = None  # the best in the servers' archives

    @classmethod
    def of(cls, job: Job, number: int) -> "Order":
        is_analysed, is_drafted = job.is_analysed(number), job.is_drafted(number)
        proposal = job.project.proposal(number) if is_analysed or is_drafted else None
        lifted = job.rulebook.quotations.within(number)
        least_score = LEAST_SCORE
        if job.shares_source_with_other_form(number):
            least_score = IN_CONTEXT
        elif any(passage.doubt is Doubt.NEGATED for passage in lifted.passages):
            least_score = EXACT  # a repair might leave the earlier sense standing
        return cls(
            number,
            job.segment(number).source,
            job.neighbours(number),
            job.rulebook.rules(number),
            proposal.free if proposal else None,
            proposal.draft if proposal and is_drafted else None,
            _confirmed_repetition(job, number),
            (*job.rulebook.terms.within(number).rules.constraints, *lifted.constraints),
            least_score,
            lifted.passages,
            job.rulebook.quotations.archived.get(number),
        )

    def afresh(self) -> "Order":
        """To be drafted again, with what has been learned since."""
        return self._replace(free=None, done=None)

    @property
    def quoted(self) -> list[Constraint]:
        """The official translations of its passages, and the answers in their place."""
        spans = [passage.span for passage in self.passages]
        return [
            c
            for c in self.rules.constraints
            if c.kind is ConstraintKind.QUOTATION or any(map(c.span.contains, spans))
        ]


def is_new(job: Job, number: int, proposal: Proposal) -> bool:
    """Whether it says more than the one that is stored."""
    is_stored = job.is_drafted(number) and job.is_analysed(number)
    return (
        proposal.reuse != job.reuse(number)
        or proposal.risks != getattr(job.project.proposal(number), "risks", ())
        or (bool(proposal.draft or proposal.reuse) and not is_stored)
    )


def standing(job: Job) -> Standing:
    return Standing(tuple(job.answers), job.skipped)


def _confirmed_repetition(job: Job, number: int) -> Match | None:
    twin = job.confirmed_repetition(number)
    return Match(0, "", twin.source, twin.target, EXACT) if twin and twin.target else None
