"""What people have decided in a project, replayed from its journal, with undo and redo."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.question import Answer, Comment
from assistant.model.segment import Note, Origin, Status
from assistant.model.text import Text

_CONFIRMING = (EditKind.CONFIRM, EditKind.REVISE, EditKind.REWRITE)


class History:
    def __init__(self, journal: Iterable[Edit]) -> None:
        self.translations: dict[int, Translation] = {}
        self.answers: dict[Answer, None] = {}  # a set that keeps their order
        self.comments: list[Comment] = []
        self.edits: list[Edit] = []
        self.skipped: set[str] = set()
        self.notes: dict[int, tuple[Note, ...]] = {}
        self.unlocked: set[int] = set()
        self.ever_confirmed: set[int] = set()  # here, and not in the file that it came from
        self._undoing: list[Edit] = []
        self._redoing: list[Edit] = []
        for edit in journal:
            self.apply(edit)

    @property
    def undo(self) -> Edit | None:
        """The edit that would take back the last one. Undoing appends; it erases nothing."""
        return replace(self._undoing[-1], kind=EditKind.UNDO) if self._undoing else None

    @property
    def redo(self) -> Edit | None:
        return replace(self._redoing[-1], kind=EditKind.REDO) if self._redoing else None

    def last_confirmed(self, number: int) -> Text | None:
        """Typing in a confirmed segment does not take its confirmation back; undoing does."""
        earlier = (
            t for edit in reversed(self._undoing) for n, t in edit.translations if n == number
        )
        versions = chain([self.translations.get(number)], earlier)
        return next((t.target for t in versions if t and t.status is Status.CONFIRMED), None)

    def revised(self) -> set[tuple[int, Text]]:
        """The revisers' versions that were taken in and not undone, even if since retyped."""
        earlier = (version for edit in self._undoing for version in edit.translations)
        versions = chain(self.translations.items(), earlier)
        return {(number, t.target) for number, t in versions if t and t.origin is Origin.REVISER}

    def apply(self, edit: Edit) -> None:
        self.edits.append(edit)
        inverse = Edit(
            edit.kind,
            tuple((number, self.translations.get(number)) for number, _ in edit.translations),
            given=edit.withdrawn,
            withdrawn=edit.given,
            skipped=edit.unskipped,
            unskipped=edit.skipped,
            takes_back=edit.takes_back,
            commented=edit.uncommented,
            uncommented=edit.commented,
            noted=edit.unnoted,
            unnoted=edit.noted,
            unlocked=edit.relocked,
            relocked=edit.unlocked,
        )
        if edit.kind is EditKind.UNDO:
            del self._undoing[-1:]
            self._redoing.append(inverse)
        elif edit.kind is EditKind.REDO:
            del self._redoing[-1:]
            self._undoing.append(inverse)
        elif edit.kind is not EditKind.IMPORT:
            self._undoing.append(inverse)
            self._redoing.clear()

        for number, translation in edit.translations:
            if edit.kind in _CONFIRMING and translation and translation.status is Status.CONFIRMED:
                self.ever_confirmed.add(number)
            if translation is None:
                self.translations.pop(number, None)
            else:
                self.translations[number] = translation
        for answer in edit.withdrawn:
            self.answers.pop(answer, None)
        self.answers.update(dict.fromkeys(edit.given))
        self.skipped.difference_update(edit.unskipped)
        self.skipped.update(edit.skipped)
        if edit.commented or edit.uncommented:
            kept = (comment for comment in self.comments if comment not in edit.uncommented)
            self.comments = [*kept, *edit.commented]
        for number, note in edit.unnoted:
            self.notes[number] = tuple(n for n in self.notes.get(number, ()) if n != note)
        for number, note in edit.noted:
            self.notes[number] = (*self.notes.get(number, ()), note)
        self.unlocked.difference_update(edit.relocked)
        self.unlocked.update(edit.unlocked)
