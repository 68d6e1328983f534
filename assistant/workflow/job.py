"""All that can be done to an open project."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from assistant.model.draft import Proposal
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Comment
from assistant.model.segment import Note, Origin, Status
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.questions.answers import superseded, tidied
from assistant.store import codec
from assistant.store.project import Project
from assistant.workflow import preferences
from assistant.workflow.change import Change
from assistant.workflow.job_state import JobState

__all__ = ["Change", "Job"]


class Job(JobState):
    """Every operation is on disk when it returns, or raises InputError and changes nothing."""

    def __init__(self, project: Project, path: Path | None = None) -> None:
        super().__init__(project, path)
        self._held: int | None = None
        self._held_is_awaited = False  # the user has asked for its draft to be redone

    # What a person does

    def type(self, number: int, target: Text) -> Change:
        if target == (self.segment(number).target or Text("")):
            return Change()
        self._refuse_if_locked(number)
        typed = Translation(target, Status.EDITED, Origin.TRANSLATOR)
        return self._apply(Edit(EditKind.TYPE, ((number, typed),)))

    def confirm(self, number: int, target: Text, *, propagate: bool = False) -> Change:
        segment = self.segment(number)
        if target.is_empty:
            raise InputError(f"Segment {number} has no translation to confirm.")
        if target == segment.target and segment.status is Status.CONFIRMED:
            return Change()
        self._refuse_if_locked(number)
        origin = segment.origin if target == segment.target else Origin.TRANSLATOR
        confirmed = Translation(target, Status.CONFIRMED, origin)
        return self._apply(Edit(EditKind.CONFIRM, ((number, confirmed),)))

    def release(self, numbers: Sequence[int], *, unlock: bool = False) -> Change:
        """Replaces these segments' targets with the engine's latest drafts."""
        due = [s for s in map(self.segment, numbers) if s.is_protected and (unlock or not s.locked)]
        if due:
            taken, locked = ((s.number, None) for s in due), (s.number for s in due if s.locked)
            self._apply(Edit(EditKind.RELEASE, tuple(taken), unlocked=tuple(locked)))
        return self._refresh(numbers)

    def revise(
        self, translations: Mapping[int, Translation], notes: Sequence[tuple[int, Note]]
    ) -> Change:
        """Takes in a reviser's work, as one step to undo."""
        if not (translations or notes):
            return Change()
        return self._apply(Edit(EditKind.REVISE, tuple(translations.items()), noted=tuple(notes)))

    def rewrite(
        self, translations: Mapping[int, Translation], notes: Sequence[tuple[int, Note]] = ()
    ) -> Change:
        """Changes many segments as one step to undo."""
        if not (translations or notes):
            return Change()
        for number in translations:
            self._refuse_if_locked(number)
        return self._apply(Edit(EditKind.REWRITE, tuple(translations.items()), noted=tuple(notes)))

    def comment(self, number: int, text: str) -> Change:
        if not text.strip():
            return Change()
        note = Note(text.strip(), preferences.user_name())
        return self._apply(Edit(EditKind.COMMENT, noted=((number, note),)))

    def answer(
        self, *answers: Answer, replacing: Answer | None = None, comments: Iterable[Comment] = ()
    ) -> Change:
        """Gives answers, in the place of earlier ones for the same phrase or occurrences."""
        kept = [answer for answer in self.answers if answer != replacing]
        for answer in answers:
            kept = superseded(kept, tidied(answer))
        before, after = self._history.answers, set(kept)
        given = tuple(answer for answer in kept if answer not in before)
        withdrawn = tuple(answer for answer in before if answer not in after)
        new = tuple(comment for comment in dict.fromkeys(comments) if comment not in self.comments)
        if not (given or withdrawn or new):
            return Change()
        return self._apply(Edit(EditKind.ANSWER, given=given, withdrawn=withdrawn, commented=new))

    def withdraw(self, answer: Answer) -> Change:
        return self.answer(replacing=answer)

    def skip(self, phrase: str) -> Change:
        if phrase in self._history.skipped:
            return Change()
        is_settled = any(answer.source == phrase for answer in self.settled)
        return self._apply(Edit(EditKind.SKIP, skipped=(phrase,), takes_back=is_settled))

    def undo(self) -> Change:
        return self._apply(edit) if (edit := self._history.undo) else Change()

    def redo(self) -> Change:
        return self._apply(edit) if (edit := self._history.redo) else Change()

    def hold(self, number: int | None) -> Change:
        """Names the segment under the cursor. Its draft stays as it is until the cursor leaves."""
        if number == self._held:
            return Change()
        left, self._held, self._held_is_awaited = self._held, number, False
        return Change() if left is None else self._refresh([left])

    def leave_at(self, step: str, cursor: int | None) -> None:
        self.project.prefer(step=step, cursor=cursor)
        self.step, self.cursor = step, cursor

    def draft_with(self, engine: str, typography: Typography) -> None:
        """Drafts made otherwise stay in view until they have been redone."""
        self.project.prefer(engine=engine, typography=typography)
        self.engine, self.typography = engine, typography
        self._drafts.recipe = codec.encode((engine, typography))

    def share(self, sharing: Sharing) -> Change:
        self.project.prefer(sharing=sharing)
        self.rulebook.consult(sharing)
        moves, self.sharing = sharing.destination != self.sharing.destination, sharing
        mine = self._history.ever_confirmed if moves else ()
        return self.everything() | Change(confirmations=frozenset(mine))

    def reconsider_terms(self, *, is_asked: bool = False) -> Change:
        """Takes up any change to the termbases. If the user asks, the held segment does too."""
        if not self.rulebook.reconsider():
            return Change()
        self._held_is_awaited |= is_asked and bool(self._held and not self.is_drafted(self._held))
        return self.everything()

    def everything(self) -> Change:
        return Change(frozenset(range(1, len(self.segments) + 1)), questions=True)

    # What the machine does

    def settle(self, answers: Sequence[Answer]) -> Change:
        """Takes the memory's word for these phrases, in the place of all that it settled before."""
        if set(answers) == set(self._settled):
            return Change()
        self.project.prefer(settled=answers)
        self._settled = tuple(answers)
        return Change(self.rulebook.follow(self.answers, self.settled), questions=True)

    def receive(self, proposals: Mapping[int, Proposal]) -> Change:
        """Stores the engine's work, and shows it wherever no person's text stands."""
        self._drafts.store(proposals, self._sources)
        held = None if self._held_is_awaited else self._held
        self._refresh(n for n in proposals if n != held or self.segment(n).target is None)
        if self._held is not None and self.is_drafted(self._held):
            self._held_is_awaited = False
        return Change(frozenset(proposals))

    def _refuse_if_locked(self, number: int) -> None:
        if self.segment(number).locked:
            raise InputError(f"Segment {number} is locked in {self.file_of(number).name}.")

    def _apply(self, edit: Edit) -> Change:
        self.project.append(edit)
        self._history.apply(edit)
        change = self._refresh(n for n, _ in (*edit.translations, *edit.noted, *edit.unnoted))
        if edit.kind not in (EditKind.TYPE, EditKind.RELEASE, EditKind.COMMENT):
            change |= Change(confirmations=change.segments & self._history.ever_confirmed)
        change |= Change(questions=bool(edit.commented or edit.uncommented))
        if edit.given or edit.withdrawn or edit.skipped or edit.unskipped:
            touched = self.rulebook.follow(self.answers, self.settled)
            self._held_is_awaited |= self._held in touched
            change |= Change(touched, questions=True)
        return change

    def _refresh(self, numbers: Iterable[int]) -> Change:
        refreshed = frozenset(numbers)
        for number in refreshed:
            self.segments[number - 1] = self._current(number)
        return Change(refreshed)
