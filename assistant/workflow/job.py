"""An open project: its segments as they now stand, and all that can be done to them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from assistant.language.lemmas import is_known
from assistant.language.replacing import apply_replacements
from assistant.language.tagging import tag_words
from assistant.language.typography import typography_fixes
from assistant.model.draft import Proposal, Reuse
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.memory import Neighbours
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.questions.answers import superseded, tidied
from assistant.store import codec
from assistant.store.project import Project
from assistant.workflow.drafts import Drafts
from assistant.workflow.history import History
from assistant.workflow.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Change:
    """What an operation touched, for views to refresh from."""

    segments: frozenset[int] = frozenset()
    questions: bool = False  # the questions or the answers
    confirmations: frozenset[int] = frozenset()  # segments whose last confirmed text may differ

    def __or__(self, other: "Change") -> "Change":
        return Change(
            self.segments | other.segments,
            self.questions or other.questions,
            self.confirmations | other.confirmations,
        )

    def __bool__(self) -> bool:
        return bool(self.segments) or self.questions


class Job:
    """Every operation is on disk when it returns, or raises InputError and changes nothing."""

    def __init__(self, project: Project, path: Path | None = None) -> None:
        self.project = project
        self.path = path
        self.name, self.languages, self.notices = project.heading()
        preferences = project.preferences()
        self.engine: str = preferences["engine"]
        self.typography = codec.typography(preferences["typography"])
        self.identity: str = preferences["identity"]  # names its units in a memory
        self.sharing = codec.sharing(preferences["sharing"])
        self.step: str | None = preferences.get("step")  # where the window was left
        self.cursor: int | None = preferences.get("cursor")
        self._history = History(project.journal())
        self._drafts = Drafts(project, self.languages, codec.encode((self.engine, self.typography)))
        self._held: int | None = None
        self._held_is_awaited = False  # the user has asked for its draft to be redone
        self._sources = project.segments()
        self.segments = [self._current(number) for number in range(1, len(self._sources) + 1)]
        self._settled = codec.answers(preferences.get("settled", ()))
        sources = [segment.source.plain for segment in self._sources]
        self.rulebook = Rulebook(sources, self.languages, self.sharing.termbases)
        self.rulebook.follow(self.answers, self.settled)

    def close(self) -> None:
        self.rulebook.terms.close()
        self.project.close()

    def is_in_same_file(self, other: "Job") -> bool:
        return bool(self.path and other.path and self.path.resolve() == other.path.resolve())

    def warm_up(self) -> None:
        """Loads what marks and answers would otherwise wait for. Any thread may call it."""
        is_known("word", self.languages.target)
        tag_words("word", self.languages.source)
        self.rulebook.occurrences("word")

    def segment(self, number: int) -> Segment:
        return self.segments[number - 1]

    @property
    def memories(self) -> tuple[str, ...] | None:
        """Those that it reads; None for all."""
        return self.sharing.consulted

    def neighbours(self, number: int) -> Neighbours:
        around = (self._sources[n - 1 : n] if n else [] for n in (number - 1, number + 1))
        return Neighbours(*(found[0].source.plain if found else "" for found in around))

    def repetitions(self, number: int) -> list[int]:
        """The other segments with the same source."""
        return [n for n in self._by_source[self.segment(number).source.plain] if n != number]

    def confirmed_segments(self) -> list[Segment]:
        decided = map(self.segment, self._history.translations)
        return [segment for segment in decided if segment.status is Status.CONFIRMED]

    def confirmed_repetition(self, number: int) -> Segment | None:
        decided = (
            self._history.translations.keys()
            & self._by_source[self.segment(number).source.plain].keys()
        )
        twins = map(self.segment, sorted(decided - {number}))
        return next((twin for twin in twins if twin.status is Status.CONFIRMED), None)

    def last_confirmed(self, number: int) -> Text | None:
        return self._history.last_confirmed(number)

    @cached_property
    def _by_source(self) -> dict[str, dict[int, None]]:
        numbers: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for segment in self._sources:
            numbers[segment.source.plain][segment.number] = None
        return numbers

    @property
    def confirmed_count(self) -> int:
        return sum(t.status is Status.CONFIRMED for t in self._history.translations.values())

    def next_unconfirmed(self, after: int = 0) -> int | None:
        """From the end of the document it goes round to the start."""
        onward = chain(islice(self.segments, after, None), islice(self.segments, after))
        return next((s.number for s in onward if s.status is not Status.CONFIRMED), None)

    def starting_segment(self) -> int:
        """Where the cursor was left, or else the first that is unconfirmed."""
        if isinstance(self.cursor, int) and 0 < self.cursor <= len(self.segments):
            return self.cursor
        return self.next_unconfirmed() or 1

    @property
    def answers(self) -> list[Answer]:
        return list(self._history.answers)

    @property
    def comments(self) -> list[Comment]:
        return self._history.comments

    @property
    def skipped(self) -> frozenset[str]:
        return frozenset(self._history.skipped)

    @property
    def settled(self) -> list[Answer]:
        """What the memory has settled. Skipping a phrase makes it a question again."""
        decided = self._history.skipped.union(a.source for a in self.answers if not a.occurrences)
        return [answer for answer in self._settled if answer.source not in decided]

    def answer_at(self, occurrence: Occurrence) -> Answer | None:
        """The answer that is limited to this occurrence, perhaps among others."""
        return next((a for a in self._history.answers if occurrence in a.occurrences), None)

    def standing(self, answer: Answer) -> Answer:
        """An answer in the form that `answer` stores it in."""
        return tidied(answer)

    def typeset(self, typed: str) -> str:
        """Typed words with the marks and spaces that the drafts around them have."""
        return apply_replacements(typed, typography_fixes(typed, self.typography))

    def is_open(self, question: Question) -> bool:
        is_answered = any(a.source == question.source and not a.occurrences for a in self.answers)
        return not is_answered and not all(map(self.rulebook.is_decided, question.occurrences))

    # What a person does

    def type(self, number: int, target: Text) -> Change:
        if target == (self.segment(number).target or Text("")):
            return Change()
        typed = Translation(target, Status.EDITED, Origin.TRANSLATOR)
        return self._apply(Edit(EditKind.TYPE, ((number, typed),)))

    def confirm(self, number: int, target: Text) -> Change:
        segment = self.segment(number)
        if target.is_empty:
            raise InputError(f"Segment {number} has no translation to confirm.")
        if target == segment.target and segment.status is Status.CONFIRMED:
            return Change()
        origin = segment.origin if target == segment.target else Origin.TRANSLATOR
        confirmed = Translation(target, Status.CONFIRMED, origin)
        return self._apply(Edit(EditKind.CONFIRM, ((number, confirmed),)))

    def release(self, numbers: Sequence[int]) -> Change:
        """Replaces these segments' targets with the engine's latest drafts."""
        taken = tuple((n, None) for n in numbers if self.segment(n).is_protected)
        if taken:
            self._apply(Edit(EditKind.RELEASE, taken))
        return self._refresh(numbers)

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

    @property
    def edits(self) -> Sequence[Edit]:
        return self._history.edits

    @property
    def can_undo(self) -> bool:
        return self._history.undo is not None

    @property
    def can_redo(self) -> bool:
        return self._history.redo is not None

    @property
    def next_undo(self) -> Edit | None:
        return self._history.undo

    @property
    def next_redo(self) -> Edit | None:
        return self._history.redo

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
        self.rulebook.terms.consult(sharing.termbases)
        moves, self.sharing = sharing.destination != self.sharing.destination, sharing
        mine = self._history.ever_confirmed if moves else ()
        return self.everything() | Change(confirmations=frozenset(mine))

    def reconsider_terms(self, *, is_asked: bool = False) -> Change:
        """Takes up any change to the termbases. If the user asks, the held segment does too."""
        if not self.rulebook.terms.reconsider():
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

    def is_drafted(self, number: int) -> bool:
        """Whether its draft was made with today's engine, typography, answers and terms."""
        stored = self._drafts.fresh(number)
        return stored is not None and stored.rules == self.rulebook.rules(number)

    def is_analysed(self, number: int) -> bool:
        """Whether it has the draft without answers, which questions and risks come from."""
        stored = self._drafts.fresh(number)
        return stored is not None and (stored.has_free or stored.reuse is not None)

    def reuse(self, number: int) -> Reuse | None:
        """The match that the machine proposes for it."""
        stored = self._drafts.get(number)
        return stored.reuse if stored else None

    def is_outdated(self, number: int) -> bool:
        """Whether its target is a draft that has yet to be redone."""
        return self.segment(number).status is Status.DRAFT and not self.is_drafted(number)

    def is_incomplete(self, number: int) -> bool:
        """Whether its target is a draft that seems to leave out part of the source."""
        stored = self._drafts.get(number)
        return self.segment(number).status is Status.DRAFT and stored is not None and stored.omits

    def receive(self, proposals: Mapping[int, Proposal]) -> Change:
        """Stores the engine's work, and shows it wherever no person's text stands."""
        self._drafts.store(proposals, self._sources)
        held = None if self._held_is_awaited else self._held
        self._refresh(n for n in proposals if n != held or self.segment(n).target is None)
        if self._held is not None and self.is_drafted(self._held):
            self._held_is_awaited = False
        return Change(frozenset(proposals))

    def _apply(self, edit: Edit) -> Change:
        self.project.append(edit)
        self._history.apply(edit)
        change = self._refresh(number for number, _ in edit.translations)
        if edit.kind in (EditKind.CONFIRM, EditKind.UNDO, EditKind.REDO):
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

    def _current(self, number: int) -> Segment:
        source = self._sources[number - 1]
        if translation := self._history.translations.get(number):
            target, status, origin = translation
            return replace(source, target=target, status=status, origin=origin)
        return self._drafts.applied(source)
