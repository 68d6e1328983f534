"""What is shaded, marked and flagged in a segment."""

from dataclasses import dataclass

from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.question import Risk
from assistant.model.text import Span, Text
from assistant.mt.obeying import find_placements
from assistant.mt.tags import carry_tags
from assistant.questions.risk import word_risks
from assistant.workflow.job import Job


@dataclass(frozen=True, slots=True)
class Marks:
    risks: tuple[Risk, ...]  # difficult source words that have no answer yet
    constraints: tuple[Constraint, ...]  # the answers that hold here, on their source spans
    answered: tuple[Span, ...]  # where the target obeys them
    broken: tuple[Constraint, ...]  # answers that a person's text does not follow
    omitted: tuple[Span, ...]  # source words that the draft seems to leave out
    draft: Text | None  # the engine's latest, which the target may differ from


def marks(job: Job, number: int) -> Marks:
    segment = job.segment(number)
    constraints = job.constraints(number)
    proposal = job.project.proposal(number)
    target = segment.target.plain if segment.target else ""
    as_drafted = proposal.draft if proposal and proposal.draft.text == target else None

    placements = find_placements(constraints, as_drafted or target, job.languages.target)
    met = {placement.constraint for placement in placements}
    is_judged = segment.is_protected and bool(target)
    risks = []
    if proposal and proposal.free:
        risks = word_risks(segment.source.plain, proposal.free, job.languages)
    return Marks(
        risks=tuple(r for r in risks if not any(r.span.overlaps(c.span) for c in constraints)),
        constraints=constraints,
        answered=tuple(p.target for p in placements if p.constraint.kind is ConstraintKind.ANSWER),
        broken=tuple(c for c in constraints if is_judged and c not in met),
        omitted=as_drafted.omitted if as_drafted else (),
        draft=carry_tags(segment.source, proposal.draft) if proposal else None,
    )


def breaking_answers(job: Job) -> list[int]:
    """The segments whose text is a person's and does not follow an answer. They are kept."""
    return [
        segment.number
        for segment in job.segments
        if segment.is_protected
        and job.constraints(segment.number)
        and marks(job, segment.number).broken
    ]


def rendering(job: Job, number: int, span: Span) -> str:
    """What the engine's draft has for these source words."""
    proposal = job.project.proposal(number)
    found = proposal.draft.rendering(span) if proposal else None
    return found.of(proposal.draft.text) if proposal and found else ""
