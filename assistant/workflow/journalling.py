"""How an edit reaches the file and then the project as it is shown, and how it is undone."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from assistant.formats.collector import uncollected
from assistant.model.edit import Edit, EditKind, Reshaping, Version
from assistant.model.numbering import renamed, renamed_pairs
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from assistant.store.project import Project
from assistant.workflow.change import Change
from assistant.workflow.job_state import JobState
from assistant.workflow.reviewing.hand import signed


class Journalled(JobState):
    def __init__(self, project: Project, path: Path | None = None) -> None:
        super().__init__(project, path)
        self._held: int | None = None
        self._held_is_awaited = False  # the user has asked for its draft to be redone

    @property
    def held(self) -> int | None:
        """The segment under the cursor."""
        return self._held

    @property
    def can_undo(self) -> bool:
        return bool(self._history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    @property
    def next_undo(self) -> Edit | None:
        return (edit := self._history.undo) and renamed(edit, self.number_of)

    @property
    def next_redo(self) -> Edit | None:
        return (edit := self._history.redo) and renamed(edit, self.number_of)

    def stands(self, index: int) -> bool:
        """Whether that edit of the journal has not been undone, or has been redone."""
        edit = self.edits[index]
        return any(replace(done, kind=edit.kind) == edit for done in self._history.done)

    def versions(self, number: int) -> list[Version]:
        """Oldest first."""
        times, made = self.project.times(), self._history.versions(self.key(number))
        return [Version(times[n], self.edits[n].kind, translation) for n, translation in made]

    def revised(self) -> set[tuple[int, Text]]:
        return {(n, t.target) for n, t in renamed_pairs(self._history.revised(), self.number_of)}

    def has_had(self, number: int, target: Text, status: Status | None = None) -> bool:
        versions = self._history.standing_versions(self.key(number))
        return any(t.target == target and status in (None, t.status) for t in versions)

    def last_confirmed(self, number: int) -> Text | None:
        """None too if it only followed a repetition, which speaks for both in a memory."""
        last = self._history.last_confirmed(self.key(number))
        return last.target if last and last.origin is not Origin.REPETITION else None

    def undo(self) -> Change:
        return self.record(edit) if (edit := self._history.undo) else Change()

    def redo(self) -> Change:
        return self.record(edit) if (edit := self._history.redo) else Change()

    def everything(self) -> Change:
        return Change(frozenset(range(1, len(self.segments) + 1)), questions=True)

    def record(self, edit: Edit) -> Change:
        """Stores and applies an edit that names its segments by key."""
        self.project.append(edit)
        self._history.apply(edit)
        if edit.reshaping:
            return self._renumber(edit.reshaping)
        change = self._refresh(self._numbers(edit.touched))
        if edit.translations and edit.kind not in (EditKind.TYPE, EditKind.RELEASE):
            change |= self._confirmations(edit.touched)
        change |= Change(questions=bool(edit.commented or edit.uncommented))
        if edit.given or edit.withdrawn or edit.skipped or edit.unskipped:
            self._number_answers()
            touched = self.rulebook.follow(self.answers, self.settled)
            if self._held and self._held in touched and not self.is_drafted(self._held):
                self._held_is_awaited = True
            change |= Change(touched, questions=True)
        return change

    def _apply(self, edit: Edit) -> Change:
        return self.record(renamed(signed(self, edit), self.key))

    def _refresh(self, numbers: Iterable[int]) -> Change:
        refreshed = frozenset(numbers)
        for number in refreshed:
            self.segments[number - 1] = self._current(number)
        return Change(refreshed)

    def _confirmations(self, keys: Iterable[int]) -> Change:
        mine = self._history.ever_confirmed.intersection(keys)
        return Change(confirmations=frozenset(self._numbers(mine)))

    def _renumber(self, reshaping: Reshaping) -> Change:
        at, old, new = reshaping
        self._reshape([reshaping])
        made, after = range(at, at + len(new)), self.segments[at - 1 + len(old) :]
        moved = (segment.numbered(n) for n, segment in enumerate(after, made.stop))
        with uncollected():
            self.segments[at - 1 :] = [*map(self._current, made), *moved]
        self._held, self._held_is_awaited = None, False
        self._number_answers()
        self.rulebook.close()
        self._open_rulebook()
        # The units of the segments on either side name their neighbours.
        change = self._confirmations(self.project.numbering.keys[max(at - 2, 0) : made.stop])
        if self._history.ever_confirmed.intersection(segment.number for segment in old):
            change |= Change(confirmations=frozenset([at]))
        return replace(self.everything() | change, reshaped=True, at=at)
