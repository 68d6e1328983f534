"""What is shaded, marked and flagged in a segment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Constraint, ConstraintKind, Draft, Placement, Proposal
from assistant.model.lifting import Citation, Lifted
from assistant.model.question import Occurrence, Risk
from assistant.model.segment import Segment, Status
from assistant.model.term import TermHit, TermStatus
from assistant.model.text import Span, Tag, Text
from assistant.mt.forbidding import find_forbidden
from assistant.mt.obeying import find_placements
from assistant.mt.tags import carry_tags
from assistant.workflow.job import Job


@dataclass(frozen=True, slots=True)
class Marks:
    risks: tuple[Risk, ...]  # difficult source words with no answer, until the segment is confirmed
    terms: tuple[TermHit, ...]
    constraints: tuple[Constraint, ...]  # the answers, quotations and terms that hold here
    obeyed: tuple[Placement, ...]
    broken: tuple[Constraint, ...]  # those that a person's text or an exact match does not follow
    forbidden: tuple[Span, ...]  # in the target
    omitted: tuple[Span, ...]  # source words that the draft seems to leave out
    draft: Text | None  # the engine's latest, which the target may differ from
    missing_tags: tuple[Tag, ...]
    passages: tuple[Lifted, ...] = ()
    citations: tuple[Citation, ...] = ()


class Verdict(NamedTuple):
    obeyed: tuple[Placement, ...]
    broken: tuple[Constraint, ...]
    forbidden: tuple[Span, ...]


def marks(job: Job, number: int) -> Marks:
    segment = job.segment(number)
    constraints = job.rulebook.rules(number).constraints
    proposal = job.project.proposal(number)
    as_drafted = _as_drafted(segment, proposal)
    obeyed, broken, forbidden = _judge(job, segment, as_drafted)
    draft = proposal.draft if proposal else None
    risks = proposal.risks if proposal and segment.status is not Status.CONFIRMED else ()
    lifted = job.rulebook.quotations.within(number)
    return Marks(
        risks=tuple(r for r in risks if not any(r.span.overlaps(c.span) for c in constraints)),
        terms=job.rulebook.terms.within(number).hits,
        constraints=constraints,
        obeyed=obeyed,
        broken=broken,
        forbidden=forbidden,
        omitted=as_drafted.omitted if as_drafted and not segment.is_protected else (),
        draft=carry_tags(segment.source, draft, job.languages) if draft else None,
        missing_tags=lacking_tags(segment),
        passages=lifted.passages,
        citations=lifted.citations,
    )


def verdict(job: Job, number: int, target: Text | None = None) -> Verdict:
    """The part of `marks` that the rules decide, which is quicker to find.

    A `target` is judged as the translator's own, in the place of the stored one.
    """
    segment = job.segment(number)
    if target is not None:
        return _judge(job, replace(segment, target=target, status=Status.EDITED), None)
    return _judge(job, segment, _as_drafted(segment, job.project.proposal(number)))


def quick_verdict(job: Job, segment: Segment) -> Verdict:
    """Empty unless something is broken or forbidden.

    The words alone settle most, without reading the draft's alignment from disk.
    """
    if not (segment.is_kept or job.rulebook.terms.may_forbid):  # and it need not be searched
        return Verdict((), (), ())
    constraints, forbidden = job.rulebook.rules(segment.number)
    may_break = segment.target and (forbidden or (constraints and segment.is_kept))
    is_suspect = may_break and any(_judge(job, segment, None)[1:])
    return verdict(job, segment.number) if is_suspect else Verdict((), (), ())


def breaking_answers(job: Job, within: Iterable[Occurrence] | None = None) -> list[int]:
    """The segments whose text is a person's and does not follow an answer. They are kept."""
    if within is None:
        within = (
            Occurrence(segment.number, constraint.span)
            for segment in job.segments
            if segment.is_kept
            for constraint in job.rulebook.answered(segment.number)
        )

    @cache
    def broken(number: int) -> tuple[Constraint, ...]:
        return quick_verdict(job, kept).broken if (kept := job.segment(number)).is_kept else ()

    return sorted({n for n, span in within if any(c.span.overlaps(span) for c in broken(n))})


def breaking_terms(job: Job) -> list[int]:
    """The kept segments that lack a term or hold a forbidden one."""
    with_terms = (
        s for s in job.segments if s.is_kept and any(job.rulebook.terms.within(s.number).rules)
    )
    verdicts = ((segment.number, quick_verdict(job, segment)) for segment in with_terms)
    return [
        number
        for number, (_, broken, forbidden) in verdicts
        if forbidden or any(constraint.kind is ConstraintKind.TERM for constraint in broken)
    ]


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


def _judge(job: Job, segment: Segment, as_drafted: Draft | None) -> Verdict:
    constraints, forbidden = job.rulebook.rules(segment.number)
    target, language = segment.target.plain if segment.target else "", job.languages.target
    placements = find_placements(constraints, as_drafted or target, language)
    met = {placement.constraint for placement in placements}
    hits = job.rulebook.terms.within(segment.number).hits
    # A person may use any admitted term, and owes nothing to what the memory settled.
    owed = {
        _with_admitted(constraint, hits): constraint
        for constraint in constraints
        if segment.is_kept and target and constraint not in met
        if constraint.kind is not ConstraintKind.MEMORY
    }
    placements += find_placements([c for c in owed if c != owed[c]], target, language)
    met.update(placement.constraint for placement in placements)
    return Verdict(
        tuple(p for p in placements if p.constraint.kind is not ConstraintKind.LITERAL),
        tuple(constraint for widened, constraint in owed.items() if widened not in met),
        tuple(find_forbidden(forbidden, target, language, [p.target for p in placements])),
    )


def _with_admitted(constraint: Constraint, hits: Iterable[TermHit]) -> Constraint:
    if constraint.kind is not ConstraintKind.TERM:
        return constraint
    senses = [sense for hit in hits if hit.span.overlaps(constraint.span) for sense in hit.senses]
    admitted = (
        term.text
        for sense in senses
        if sense.priority == senses[0].priority
        for term in sense.targets
        if term.status is not TermStatus.FORBIDDEN
    )
    return replace(constraint, targets=tuple(dict.fromkeys((*constraint.targets, *admitted))))
