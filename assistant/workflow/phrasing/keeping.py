"""A segment's phrases in its project. They are in the journal, so undo reaches them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.phrasing import Phrase, Phrasing
from assistant.model.segment import Origin, Status
from assistant.model.text import Span
from assistant.store.library import Library
from assistant.workflow.job import Change, Job
from assistant.workflow.phrasing.board import Board
from assistant.workflow.phrasing.cutting import followed, phrased, word_links
from assistant.workflow.reviewing.hand import signed
from assistant.workflow.reviewing.ledger import ledger

TOPIC = "phrases 1"  # with the version of its format


def stored(job: Job, number: int) -> Phrasing | None:
    """For the text that the segment had when a person last used the phrase editor."""
    found = ledger(job).assessment(job.key(number), TOPIC, _read)
    return found if found and _is_sound(found, job.segment(number).source.plain) else None


def offered(job: Job, number: int) -> Draft | None:
    """The engine's draft that the translator started from, though it may have been redone since."""
    segment, proposal = job.segment(number), job.project.proposal(number)
    first = segment if segment.origin is Origin.ENGINE else ledger(job).draft(job.key(number))
    if not (first and first.target and first.origin is Origin.ENGINE):
        return None
    # Once it is confirmed, its own unit in the memory may take the place of its draft.
    text, draft = first.target.plain, proposal and (proposal.draft or proposal.free)
    if not draft or draft.text == text:
        return draft or Draft(text)
    return Draft(text, followed(phrased(segment.source.plain, draft), text).links)


def known(job: Job, number: int) -> Phrasing | None:
    """None if only the word aligner could say."""
    if found := stored(job, number):
        return found
    draft = offered(job, number)
    return phrased(job.segment(number).source.plain, draft) if draft and draft.links else None


def aligned(source: str, text: str, languages: LanguagePair) -> Phrasing:
    """By what the memories have taught. Any thread may ask."""
    from assistant.memory.lexicons import WordAligner  # slow to load

    with Library.open() as library:
        return phrased(source, WordAligner(library, languages).align([(source, text)])[0])


def keep(job: Job, number: int, before: Phrasing, board: Board) -> Change:
    """As one step to undo. Links that typing the same text would give count as no correction."""
    segment, key = job.segment(number), job.key(number)
    if segment.locked:
        raise InputError(f"Segment {number} is locked.")
    text, phrasing = board.written()
    is_drawn = before.is_drawn or word_links(phrasing) != word_links(followed(before, text.plain))
    targets = [(span, sorted(sources), is_done) for span, sources, is_done in phrasing.targets]
    kept = ledger(job).assessing({(key, TOPIC): (phrasing.sources, text.plain, targets, is_drawn)})
    edit = kept or Edit(EditKind.ASSESS)
    if text != segment.target or not segment.is_protected:  # a draft would be redone under them
        origin = segment.origin if text == segment.target else Origin.TRANSLATOR
        made = Translation(text, Status.EDITED, origin)
        typed = signed(job, Edit(EditKind.TYPE, ((number, made),)))
        edit = replace(
            edit,
            kind=EditKind.TYPE,
            translations=tuple((key, each) for _, each in typed.translations),
            assessed=(*edit.assessed, *((key, draft) for _, draft in typed.assessed)),
        )
    return job.record(edit) if edit.touched else Change()


def _read(raw: Any) -> Phrasing:
    sources, text, targets, is_drawn = raw
    phrases = (Phrase(Span(*span), frozenset(linked), done) for span, linked, done in targets)
    return Phrasing(tuple(Span(*span) for span in sources), text, tuple(phrases), is_drawn)


def _is_sound(phrasing: Phrasing, source: str) -> bool:
    def covers(spans: Sequence[Span], text: str) -> bool:
        return "".join("".join(span.of(text) for span in spans).split()) == "".join(text.split())

    indexes = set(range(len(phrasing.sources)))
    return (
        covers(phrasing.sources, source)
        and covers([phrase.span for phrase in phrasing.targets], phrasing.text)
        and all(phrase.sources <= indexes for phrase in phrasing.targets)
    )
