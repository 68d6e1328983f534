"""All that can be done to an open project."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from assistant.model.draft import Proposal
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_places
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Comment
from assistant.model.segment import Note, Origin, Status
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.mt.engines import NO_ENGINE
from assistant.mt.stand_ins import STAND_INS
from assistant.questions.answers import superseded, tidied
from assistant.store import outgoing
from assistant.workflow import preferences
from assistant.workflow.change import Change
from assistant.workflow.journalling import Journalled
from assistant.workflow.repetitions import followers

__all__ = ["Change", "Job"]


class Job(Journalled):
    """Every operation is on disk when it returns, or raises InputError and changes nothing."""

    # What a person does

    def type(self, number: int, target: Text) -> Change:
        if target == (self.segment(number).target or Text("")):
            return Change()
        self._refuse_if_locked(number)
        typed = Translation(target, Status.EDITED, Origin.TRANSLATOR)
        return self._apply(Edit(EditKind.TYPE, ((number, typed),)))

    def confirm(self, number: int, target: Text, *, propagate: bool = False) -> Change:
        """With `propagate`, its repetitions take the translation in the same step."""
        segment = self.segment(number)
        if target.is_empty:
            raise InputError(f"Segment {number} has no translation to confirm.")
        due = followers(self, number, target) if propagate else []
        if target != segment.target or segment.status is not Status.CONFIRMED:
            self._refuse_if_locked(number)
            origin = segment.origin if target == segment.target else Origin.TRANSLATOR
            due.insert(0, (number, Translation(target, Status.CONFIRMED, origin)))
        return self._apply(Edit(EditKind.CONFIRM, tuple(due))) if due else Change()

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

    def take_in(self, edit: Edit) -> Change:
        """Another translator's work, as one step to undo."""
        return Change() if edit == Edit(edit.kind) else self._apply(edit)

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
        note = Note(text.strip(), preferences.user_name())
        if not note.text or note in self.segment(number).notes:
            return Change()
        return self._apply(Edit(EditKind.COMMENT, noted=((number, note),)))

    def uncomment(self, number: int, note: Note) -> Change:
        if note not in self.added_notes(number):
            return Change()
        return self._apply(Edit(EditKind.COMMENT, unnoted=((number, note),)))

    def lock(self, numbers: Iterable[int], *, locked: bool = True) -> Change:
        due = tuple(n for n in dict.fromkeys(numbers) if self.segment(n).locked != locked)
        edit = Edit(EditKind.LOCK, relocked=due) if locked else Edit(EditKind.LOCK, unlocked=due)
        return self._apply(edit) if due else Change()

    def exempt(self, number: int) -> Change:
        """Sets it apart from its repetitions, or back among them."""
        if self.segment(number).is_exempt:
            return self._apply(Edit(EditKind.EXEMPT, unexempted=(number,)))
        return self._apply(Edit(EditKind.EXEMPT, exempted=(number,)))

    def answer(
        self, *answers: Answer, replacing: Answer | None = None, comments: Iterable[Comment] = ()
    ) -> Change:
        """Gives answers, in the place of earlier ones for the same phrase or occurrences."""
        kept = [answer for answer in self.answers if answer != replacing]
        for answer in answers:
            kept = superseded(kept, tidied(answer))
        before, after = self._answers, set(kept)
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

    def hold(self, number: int | None) -> Change:
        """Names the segment under the cursor. Its draft stays as it is until the cursor leaves."""
        if number == self._held:
            return Change()
        left, self._held, self._held_is_awaited = self._held, number, False
        is_behind = left is not None and self.segment(left) != self._current(left)
        return self._refresh([left]) if left and is_behind else Change()

    def leave_at(self, step: str, cursor: int | None) -> None:
        self.project.prefer(step=step, cursor=cursor)
        self.step, self.cursor = step, cursor

    def draft_with(self, engine: str, typography: Typography) -> None:
        """Drafts made otherwise stay in view until they have been redone."""
        if self.sharing.forbids_mt and engine not in STAND_INS:
            engine = NO_ENGINE
        self.project.prefer(engine=engine, typography=typography)
        self.engine, self.typography = engine, typography
        self._drafts.recipe = self._recipe

    def share(self, sharing: Sharing) -> Change:
        """What the sender of its package has ruled out stays so."""
        sharing = replace(sharing, confidential=True) if self.is_on_loan else sharing
        if self.assignment and self.assignment.forbids_mt:
            sharing = replace(sharing, forbids_mt=True)
        self.project.prefer(sharing=sharing)
        self.rulebook.consult(sharing)
        if sharing.confidential > self.sharing.confidential:
            outgoing.forget_project(self.identity)
        forbids = sharing.forbids_mt > self.sharing.forbids_mt
        moves, self.sharing = sharing.destination != self.sharing.destination, sharing
        self._drafts.recipe = self._recipe
        if forbids:
            self.draft_with(NO_ENGINE, self.typography)
            self._discard_drafts()
        change = self._confirmations(self._history.ever_confirmed if moves else ())
        if moves and self.left_units:  # they go with any segment's
            change |= Change(confirmations=frozenset([1]))
        return self.everything() | change

    def reconsider_terms(self, *, is_asked: bool = False) -> Change:
        """Takes up any change to the termbases. If the user asks, the held segment does too."""
        if not self.rulebook.reconsider():
            return Change()
        self._held_is_awaited |= is_asked and bool(self._held and not self.is_drafted(self._held))
        return self.everything()

    # What the machine does

    def settle(self, answers: Sequence[Answer]) -> Change:
        """Takes the memory's word for these phrases, in the place of all that it settled before."""
        if set(by_key := renamed_places(answers, self.key)) == set(self._settled):
            return Change()
        self.project.prefer(settled=by_key)
        self._settled = by_key
        return Change(self.rulebook.follow(self.answers, self.settled), questions=True)

    def receive(self, proposals: Mapping[int, Proposal]) -> Change:
        """Stores the engine's work, and shows it wherever no person's text stands."""
        proposals = {n: made for n, made in proposals.items() if not self.segment(n).locked}
        self._drafts.store(proposals, self.segments)
        held = None if self._held_is_awaited else self._held
        self._refresh(n for n in proposals if n != held or self.segment(n).target is None)
        if self._held is not None and self.is_drafted(self._held):
            self._held_is_awaited = False
        return Change(frozenset(proposals))

    def forget_drafts(self) -> None:
        """With what the memory had settled."""
        self.settle(())
        self._discard_drafts()

    def _discard_drafts(self) -> None:
        self._drafts.discard_all()
        self._refresh(range(1, len(self.segments) + 1))

    def _refuse_if_locked(self, number: int) -> None:
        if self.segment(number).locked:
            where = f" in {self.file_of(number).name}" * self.is_locked_by_file(number)
            raise InputError(f"Segment {number} is locked{where}.")
