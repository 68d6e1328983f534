"""A project's score sheets: what is scored, the marks given, and the scale."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from assistant.memory.differences import redline as redline
from assistant.memory.tokens import find_tokens
from assistant.model.edit import EditKind
from assistant.model.errors import InputError
from assistant.model.scoring import (
    Card,
    Category,
    Decision,
    Fault,
    Grade,
    Scale,
    Sheets,
    Subject,
    Word,
)
from assistant.model.segment import Origin, Status
from assistant.model.text import Span
from assistant.scoring.changes import proposed_grade
from assistant.scoring.sheets import MOST_WEIGHT as MOST_WEIGHT
from assistant.scoring.sheets import add_up as add_up
from assistant.scoring.sheets import by_name as by_name
from assistant.scoring.sheets import fault_name as fault_name
from assistant.scoring.sheets import rescaled as rescaled
from assistant.store.faults import explaining_damage
from assistant.store.files import read_file, write_file
from assistant.store.settings import library_folder
from assistant.workflow.job import Change, Job
from assistant.workflow.reviewing.ledger import ledger, reading_through

_VERSION = 1
_ARRIVING = (EditKind.IMPORT, EditKind.RELEASE)


class Scorer:
    """Any thread may read it. Making it takes a moment in a long project."""

    def __init__(
        self, job: Job, subject: Subject | None = None, *, is_revised: bool = False
    ) -> None:
        """With no subject, it takes the one that has marks, or else the last that was corrected."""
        self._job, self._ledger = job, ledger(job)
        self._cards, self._seen = list[Card | None](), 0
        keys = job.project.numbering.keys
        with reading_through(job):
            self._is_revised = is_revised or any(map(self._ledger.tracked, keys))
        marked = (s for s in Subject if any(self._ledger.assessment(k, s, bool) for k in keys))
        usual = Subject.TRANSLATIONS if self._is_revised else Subject.DRAFTS
        self.subject = subject or next(marked, usual)

    def cards(self) -> list[Card]:
        """For one thread at a time. It makes again only those that edits have touched."""
        job, edits = self._job, self._job.edits[self._seen :]
        self._seen += len(edits)
        if not self._cards or any(edit.reshaping for edit in edits):
            with reading_through(job):
                self._cards = list(map(self.card, range(1, len(job.segments) + 1)))
        else:
            for number in filter(None, map(job.number_of, {k for e in edits for k in e.touched})):
                self._cards[number - 1] = self.card(number)
        return list(filter(None, self._cards))

    def sheets(self) -> Sheets:
        return add_up(self.cards(), scale(self._job))

    def card(self, number: int) -> Card | None:
        """None if there is nothing to score."""
        job, key = self._job, self._job.key(number)
        texts = self._drafted if self.subject is Subject.DRAFTS else self._translated
        text, corrected, errors = texts(number)
        if not text.strip() and not self._ledger.assessment(key, self.subject, bool):
            return None
        card = Card(number, job.segment(number).source.plain, text, corrected)
        card = self._ledger.assessment(key, self.subject, lambda raw: _marked(card, raw)) or card
        if corrected is None:
            return card
        errors = errors if card.text == text else None
        return replace(card, proposed=proposed_grade(card.text, corrected, errors))

    def mark(self, card: Card) -> Change:
        """Its text is kept too, so that correcting it afterwards moves no mark."""
        faults = None if card.faults is None else sorted(card.faults.items())
        place = self._job.key(card.number), str(self.subject)
        edit = self._ledger.assessing({place: (card.text, card.given, faults)})
        return self._job.record(edit) if edit else Change()

    def _drafted(self, number: int) -> tuple[str, str | None, int | None]:
        """The text to score, its correction, and the errors in it if they have been counted."""
        segment, key = self._job.segment(number), self._job.key(number)
        draft, steps = self._ledger.draft(key), self._ledger.steps(key)
        is_done = segment.status is Status.CONFIRMED and segment.origin is not Origin.REPETITION
        is_edited = segment.status is Status.EDITED and segment.origin is not Origin.FILE
        is_read = (is_done or is_edited) and any(step.kind not in _ARRIVING for step in steps)
        now = segment.target.plain if segment.target and is_read else None
        return draft.target.plain if draft else "", now, None

    def _translated(self, number: int) -> tuple[str, str | None, int | None]:
        segment, goes = self._job.segment(number), self._ledger.tracked(self._job.key(number))
        now = segment.target.plain if segment.target else ""
        if not goes:
            is_passed = self._is_revised and not segment.locked
            return now, now if is_passed else None, 0
        errors = sum(d in (Decision.OPEN, Decision.ACCEPTED) for go in goes for d in go.decisions)
        return goes[0].before.target.plain, now, errors


def words(card: Card, *, is_source: bool) -> list[Word]:
    """Those that can bear an error. Punctuation marks are among them."""
    return [Word(is_source, span) for span in find_tokens(card.source if is_source else card.text)]


def with_fault(card: Card, word: Word, category: Category | None) -> Card:
    """A word has one error. It is serious at first, minor when given again, and then gone."""
    faults = dict(card.faults or {})
    had = faults.pop(word, None)
    if category and had != Fault(category, is_serious=False):
        faults[word] = Fault(category, had != Fault(category, is_serious=True))
    return replace(card, faults=faults)


def scale(job: Job) -> Scale:
    """The project's own, or else the library's."""
    with explaining_damage(job.name):
        if own := job.project.preferences().get("scale"):
            return rescaled(Scale(), own)
    if not (path := _scale_path()).exists():
        return Scale()
    try:
        stored = json.loads(read_file(path))
        if stored["version"] > _VERSION:
            raise InputError(f"{path} was written by a newer Foreword. Update Foreword.")
        return rescaled(Scale(), dict(stored["scale"]))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Correct it or delete it.") from error


def set_scale(job: Job, named: Mapping[str, float | None], *, for_all: bool = False) -> None:
    chosen = by_name(rescaled(Scale(), named))
    if for_all:
        stored = {"version": _VERSION, "scale": chosen}
        write_file(_scale_path(), json.dumps(stored, indent=2).encode())
    job.project.prefer(scale=chosen)


def _scale_path() -> Path:
    return library_folder() / "scale.json"


def _marked(card: Card, raw: Any) -> Card:
    text, grade, marks = raw
    faults = {
        Word(is_source, Span(*span)): Fault(Category(category), is_serious)
        for (is_source, span), (category, is_serious) in marks or ()
    }
    given = Grade(grade) if grade else None
    return replace(card, text=text, given=given, faults=None if marks is None else faults)
