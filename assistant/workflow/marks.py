"""What is shaded, marked and flagged in a segment."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Constraint, ConstraintKind, Draft, Proposal
from assistant.model.question import Occurrence, Risk
from assistant.model.segment import Segment, Status
from assistant.model.text import Span, Tag, Text
from assistant.mt.obeying import find_placements
from assistant.mt.tags import carry_tags
from assistant.questions.risk import word_risks
from assistant.workflow.job import Job


@dataclass(frozen=True, slots=True)
class Marks:
    risks: tuple[Risk, ...]  # difficult source words with no answer, until the segment is confirmed
    constraints: tuple[Constraint, ...]  # the answers that hold here, on their source spans
    answered: tuple[Span, ...]  # where the target obeys them
    broken: tuple[Constraint, ...]  # answers that a person's text does not follow
    omitted: tuple[Span, ...]  # source words that the draft seems to leave out
    draft: Text | None  # the engine's latest, which the target may differ from
    missing_tags: tuple[Tag, ...]


class AnswerMarks(NamedTuple):
    answered: tuple[Span, ...]
    broken: tuple[Constraint, ...]


def marks(job: Job, number: int) -> Marks:
    segment = job.segment(number)
    constraints = job.constraints(number)
    proposal = job.project.proposal(number)
    as_drafted = _as_drafted(segment, proposal)
    answered, broken = _judge(job, segment, as_drafted)
    draft = proposal.draft if proposal else None
    risks = []
    if proposal and proposal.free and not proposal.reuse and segment.status is not Status.CONFIRMED:
        risks = word_risks(segment.source.plain, proposal.free, job.languages)
    return Marks(
        risks=tuple(r for r in risks if not any(r.span.overlaps(c.span) for c in constraints)),
        constraints=constraints,
        answered=answered,
        broken=broken,
        omitted=as_drafted.omitted if as_drafted and not segment.is_protected else (),
        draft=carry_tags(segment.source, draft, job.languages) if draft else None,
        missing_tags=lacking_tags(segment),
    )


def answer_marks(job: Job, number: int) -> AnswerMarks:
    """The part of `marks` that answers decide, which is quicker to find."""
    segment = job.segment(number)
    return _judge(job, segment, _as_drafted(segment, job.project.proposal(number)))


def breaking_answers(job: Job, within: Iterable[Occurrence] | None = None) -> list[int]:
    """The segments whose text is a person's and does not follow an answer. They are kept."""
    if within is None:
        within = (
            Occurrence(segment.number, constraint.span)
            for segment in job.segments
            if segment.is_kept
            for constraint in job.constraints(segment.number)
        )

    @cache
    def broken(number: int) -> tuple[Constraint, ...]:
        segment = job.segment(number)
        # The words alone settle most, without reading the draft's alignment from disk.
        is_suspect = segment.is_kept and _judge(job, segment, None).broken
        return answer_marks(job, number).broken if is_suspect else ()

    return sorted({n for n, span in within if any(c.span.overlaps(span) for c in broken(n))})


def missing_tags(source: Text, target: Text) -> tuple[Tag, ...]:
    """In the order of the source."""
    present = {(tag.id, tag.kind) for tag in target.tags}
    return tuple(tag for tag in source.tags if (tag.id, tag.kind) not in present)


def lacking_tags(segment: Segment) -> tuple[Tag, ...]:
    """A segment with no translation yet lacks nothing."""
    if not segment.source.tags or segment.target is None or segment.target.is_empty:
        return ()
    return missing_tags(segment.source, segment.target)


def rendering(job: Job, number: int, span: Span) -> str:
    """What the engine's draft has for these source words."""
    proposal = job.project.proposal(number)
    draft = proposal.draft if proposal else None
    found = _rendered(job, Occurrence(number, span), draft) if draft else None
    return found.of(draft.text) if draft and found else ""


def rendered_at(job: Job, number: int, span: Span) -> Span | None:
    """Where the target has these source words, if it is the engine's draft."""
    as_drafted = _as_drafted(job.segment(number), job.project.proposal(number))
    return _rendered(job, Occurrence(number, span), as_drafted) if as_drafted else None


def whole_words(text: str, selection: Span) -> Span | None:
    """The words that a selection touches, or the one that the cursor is in or beside."""
    if selection.start == selection.end:
        return next((word for word in find_words(text) if word.contains(selection)), None)
    words = [word for word in find_words(text) if word.overlaps(selection)]
    return Span(words[0].start, words[-1].end) if words else None


def _rendered(job: Job, occurrence: Occurrence, draft: Draft) -> Span | None:
    """Without an article that the source words lack: as part of an answer it would be doubled."""
    number, span = occurrence
    if placed := next((p.target for p in draft.placements if p.constraint.span == span), None):
        return placed
    if not (found := draft.rendering(span)):
        return None
    lead = _function_words_end(span.of(job.segment(number).source.plain), job.languages.source)
    skipped = 0 if lead else _function_words_end(found.of(draft.text), job.languages.target)
    return Span(found.start + skipped, found.end)


def _function_words_end(text: str, language: str) -> int:
    """Where the first other word starts; 0 if there is none."""
    content = (word for word in find_words(text) if not is_stop_word(word.of(text), language))
    return next((word.start for word in content), 0)


def _as_drafted(segment: Segment, proposal: Proposal | None) -> Draft | None:
    draft = proposal.draft if proposal else None
    return draft if draft and segment.target and draft.text == segment.target.plain else None


def _judge(job: Job, segment: Segment, as_drafted: Draft | None) -> AnswerMarks:
    constraints = job.constraints(segment.number)
    target = segment.target.plain if segment.target else ""
    placements = find_placements(constraints, as_drafted or target, job.languages.target)
    met = {placement.constraint for placement in placements}
    is_judged = segment.is_kept and bool(target)
    return AnswerMarks(
        tuple(p.target for p in placements if p.constraint.kind is ConstraintKind.ANSWER),
        tuple(c for c in constraints if is_judged and c not in met),
    )
