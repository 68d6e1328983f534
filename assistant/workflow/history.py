"""What people have decided in a project, replayed from its journal, with undo and redo.

Here, as in the journal, segments go by key.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.question import Answer, Comment
from assistant.model.segment import Note, Origin, Status

_CONFIRMING = (EditKind.CONFIRM, EditKind.REVISE, EditKind.REWRITE, EditKind.CARRY, EditKind.ASSESS)


class History:
    def __init__(self, journal: Iterable[Edit]) -> None:
        self.translations: dict[int, Translation] = {}
        self.answers: dict[Answer, None] = {}  # a set that keeps their order
        self.comments: list[Comment] = []
        self.edits: list[Edit] = []
        self.skipped: set[str] = set()
        self.notes: dict[int, tuple[Note, ...]] = {}
        self.locks: dict[int, bool] = {}  # in the place of what their files say
        self.exempt: set[int] = set()
        self.confirmed: set[int] = set()
        self.ever_confirmed: set[int] = set()  # here, and not in the file that it came from
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        # What each of the edits that are `done` found in a segment.
        self._earlier: defaultdict[int, list[Translation | None]] = defaultdict(list)
        for edit in journal:
            self.apply(edit)

    @property
    def undo(self) -> Edit | None:
        """The edit that would take back the last one. Undoing appends; it erases nothing."""
        if not self.done:
            return None
        edit = self.done[-1]
        return edit.inverse(tuple((key, self._earlier[key][-1]) for key, _ in edit.translations))

    @property
    def redo(self) -> Edit | None:
        return replace(self.undone[-1], kind=EditKind.REDO) if self.undone else None

    def last_confirmed(self, key: int) -> Translation | None:
        """Typing in a confirmed segment does not take its confirmation back; undoing does."""
        versions = self.translations.get(key), *reversed(self._earlier.get(key, ()))
        return next((t for t in versions if t and t.status is Status.CONFIRMED), None)

    def standing_versions(self, key: int) -> list[Translation]:
        """All that it has had, less those that were undone."""
        return list(filter(None, (self.translations.get(key), *self._earlier.get(key, ()))))

    def revised(self) -> list[tuple[int, Translation]]:
        """The revisers' versions that were taken in and not undone, even if since retyped."""
        earlier = ((key, t) for key, versions in self._earlier.items() for t in versions)
        versions = *self.translations.items(), *earlier
        return [(key, t) for key, t in versions if t and t.origin is Origin.REVISER]

    def versions(self, key: int) -> list[tuple[int, Translation | None]]:
        """Each with the index of the edit that made it."""
        return self._versions.get(key, [])

    def apply(self, edit: Edit) -> None:
        vars(self).pop("_versions", None)
        self.edits.append(edit)
        self._stack(edit)
        for key, translation in edit.translations:
            self._translate(key, translation, is_confirming=edit.kind in _CONFIRMING)
        for answer in edit.withdrawn:
            self.answers.pop(answer, None)
        for answer in edit.given:
            self.answers[answer] = None
        if edit.skipped or edit.unskipped:
            self.skipped.difference_update(edit.unskipped)
            self.skipped.update(edit.skipped)
        if edit.commented or edit.uncommented:
            kept = (comment for comment in self.comments if comment not in edit.uncommented)
            self.comments = [*kept, *edit.commented]
        for key, note in edit.unnoted:
            self.notes[key] = tuple(n for n in self.notes.get(key, ()) if n != note)
        for key, note in edit.noted:
            self.notes[key] = (*self.notes.get(key, ()), note)
        if edit.unlocked or edit.relocked:
            self.locks |= dict.fromkeys(edit.unlocked, False) | dict.fromkeys(edit.relocked, True)
        if edit.exempted or edit.unexempted:
            self.exempt.difference_update(edit.unexempted)
            self.exempt.update(edit.exempted)

    def _stack(self, edit: Edit) -> None:
        if edit.kind is EditKind.UNDO:
            self.undone.append(self.done.pop())
            for key, _ in self.undone[-1].translations:
                self._earlier[key].pop()
        elif edit.kind not in (EditKind.IMPORT, EditKind.CARRY):
            del self.undone[-1 if edit.kind is EditKind.REDO else 0 :]
            self.done.append(edit)
            for key, _ in edit.translations:
                self._earlier[key].append(self.translations.get(key))

    def _translate(self, key: int, translation: Translation | None, *, is_confirming: bool) -> None:
        if translation is None:
            self.translations.pop(key, None)
        else:
            self.translations[key] = translation
        if translation and translation.status is Status.CONFIRMED:
            self.confirmed.add(key)
            if is_confirming and translation.origin is not Origin.REPETITION:
                self.ever_confirmed.add(key)
        else:
            self.confirmed.discard(key)

    @cached_property
    def _versions(self) -> dict[int, list[tuple[int, Translation | None]]]:
        versions = defaultdict(list)
        for index, edit in enumerate(self.edits):
            for key, translation in edit.translations:
                versions[key].append((index, translation))
        return versions
