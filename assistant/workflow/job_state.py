"""An open project as it now stands. `Job` adds all that can be done to it."""

from collections.abc import Sequence, Set
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.formats.collector import Freezer, uncollected
from assistant.language.replacing import apply_replacements
from assistant.language.typography import typography_fixes
from assistant.model.draft import Reuse
from assistant.model.edit import Edit
from assistant.model.errors import InputError
from assistant.model.memory import Neighbours
from assistant.model.numbering import renamed_places
from assistant.model.package import Assignment
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.text import Text
from assistant.questions.answers import tidied
from assistant.store import codec
from assistant.store.project import Project
from assistant.workflow.contents import Contents
from assistant.workflow.drafts import Drafts
from assistant.workflow.history import History
from assistant.workflow.rulebook import Rulebook
from assistant.workflow.warming import load_words

if TYPE_CHECKING:
    from assistant.workflow.packages.enclosed import Enclosed

_LONG = 5000  # segments


class JobState(Contents):
    def __init__(self, project: Project, path: Path | None = None) -> None:
        self.path = path
        preferences = project.preferences()
        self.engine: str = preferences["engine"]
        self.typography = codec.typography(preferences["typography"])
        self.identity: str = preferences["identity"]  # names its units in a memory
        self.sharing = codec.sharing(preferences["sharing"])
        self.consents: frozenset[str] = frozenset()  # outside addresses, for this run alone
        self.borrowed: tuple[Path, str | None] | None = None  # its file, and the memory it names
        self.step: str | None = preferences.get("step")  # where the window was left
        self.cursor: int | None = preferences.get("cursor")
        self.reviser: str | None = preferences.get("reviser")  # who is revising it now
        self._inherited: dict[str, str] = preferences.get("inherited", {})
        self.left_units: list[str] = preferences.get("left_units", [])  # by earlier versions
        self._settled = codec.answers(preferences.get("settled", ()))
        self.assignment: Assignment | None = None  # if it came in a package
        self.enclosed: Enclosed | None = None
        if "enclosure" in preferences:
            from assistant.workflow.packages.enclosed import unfold  # slow to load

            self.assignment, self.enclosed = unfold(project, preferences)
        with uncollected():
            super().__init__(project, codec.heading(preferences["heading"]))
            self._history = History(project.journal())
            self._reshape([edit.reshaping for edit in self.edits if edit.reshaping])
            self._drafts = Drafts(project, self.languages, self._recipe)
            self.segments = list(map(self._current, range(1, len(project.numbering.keys) + 1)))
            self._freezer = Freezer() if len(self.segments) > _LONG else None
        self._number_answers()
        self._open_rulebook()

    def claim(self) -> None:
        """For a window. Raises if another has the project, or if it is read-only."""
        if self.project.claim:
            self.project.claim.take()

    def close(self) -> None:
        self.rulebook.close()
        self.project.close()
        if self.enclosed:
            self.enclosed.close()
        if self._freezer:
            self._freezer.thaw()

    def is_in_same_file(self, other: "JobState") -> bool:
        return bool(self.path and other.path and self.path.resolve() == other.path.resolve())

    def warm_up(self) -> None:
        """Loads what marks and answers would otherwise wait for. Any thread may call it."""
        load_words(*self.languages)
        for answer in self.answers[-1:]:  # undoing it searches the whole document
            self.rulebook.places(answer)

    def segment(self, number: int) -> Segment:
        return self.segments[number - 1]

    @property
    def memories(self) -> tuple[str, ...] | None:
        """Those that it reads; None for all."""
        return self.sharing.consulted

    @property
    def enclosed_folder(self) -> Path | None:
        return self.enclosed.folder if self.enclosed else None

    @property
    def is_on_loan(self) -> bool:
        """Whether its sender has kept its text from entering the library."""
        return self.assignment is not None and not self.assignment.may_keep

    def insist_on_keeping(self) -> None:
        """Before its words are put in the library."""
        if self.is_on_loan:
            raise InputError(f"The sender of {self.name} has not allowed its text into a library.")

    def unit_name(self, key: int) -> str:
        """In a memory. One that was carried from an earlier version keeps the name it had."""
        return self._inherited.get(str(key)) or f"{self.identity}:{key}"

    def confirmed_segments(self) -> list[Segment]:
        """In the order in which they were first translated."""
        keys = filter(self._history.confirmed.__contains__, self._history.translations)
        return list(map(self.segment, self._numbers(keys)))

    def confirmed_repetition(self, number: int) -> Segment | None:
        keys = (self._alike(number) & self._history.confirmed) - self._history.exempt
        first = min(set(self._numbers(keys)) - {number}, default=None)
        return self.segment(first) if first else None

    @property
    def ever_confirmed(self) -> Set[int]:
        """The keys of those that were confirmed here, though that may have been undone."""
        return self._history.ever_confirmed

    @property
    def confirmed_count(self) -> int:
        return len(self._history.confirmed)

    def added_notes(self, number: int) -> tuple[Note, ...]:
        """Those that did not come with its file."""
        return self._history.notes.get(self.key(number), ())

    def next_unconfirmed(self, after: int = 0) -> int | None:
        """From the end of the document it goes round to the start."""
        onward = chain(islice(self.segments, after, None), islice(self.segments, after))
        due = (s for s in onward if s.status is not Status.CONFIRMED and not s.locked)
        return next((segment.number for segment in due), None)

    def starting_segment(self) -> int:
        """Where the cursor was left, or else the first that is unconfirmed."""
        if isinstance(self.cursor, int) and 0 < self.cursor <= len(self.segments):
            return self.cursor
        return self.next_unconfirmed() or 1

    @property
    def answers(self) -> list[Answer]:
        return list(self._answers)

    @property
    def comments(self) -> list[Comment]:
        return list(renamed_places(self._history.comments, self.number_of))

    @property
    def skipped(self) -> frozenset[str]:
        return frozenset(self._history.skipped)

    @property
    def settled(self) -> list[Answer]:
        """What the memory has settled. Skipping a phrase makes it a question again."""
        decided = self._history.skipped.union(a.source for a in self.answers if not a.occurrences)
        settled = renamed_places(self._settled, self.number_of)
        return [answer for answer in settled if answer.source not in decided]

    def answer_at(self, occurrence: Occurrence) -> Answer | None:
        """The answer that is limited to this occurrence, perhaps among others."""
        return next((a for a in self._answers if occurrence in a.occurrences), None)

    def standing(self, answer: Answer) -> Answer:
        """An answer in the form that `answer` stores it in."""
        return tidied(answer)

    def typeset(self, typed: str) -> str:
        """Typed words with the marks and spaces that the drafts around them have."""
        return apply_replacements(typed, typography_fixes(typed, self.typography))

    def is_open(self, question: Question) -> bool:
        is_answered = any(a.source == question.source and not a.occurrences for a in self.answers)
        return not is_answered and not all(map(self.rulebook.is_decided, question.occurrences))

    @property
    def edits(self) -> Sequence[Edit]:
        """The journal, where segments go by key."""
        return self._history.edits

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

    def drafted(self, number: int) -> Segment:
        """As the machine would have it."""
        return self._drafts.applied(self._source(number), number)

    def risk(self, number: int) -> float:
        stored = self._drafts.get(number)
        return stored.risk if stored else 0

    def to_match(self) -> list[tuple[Text, Neighbours]]:
        return [(segment.source, self.neighbours(segment.number)) for segment in self.segments]

    def is_outdated(self, number: int) -> bool:
        """Whether its target is a draft that has yet to be redone."""
        return self._shows_draft(number) and not self.is_drafted(number)

    def is_incomplete(self, number: int) -> bool:
        """Whether its target is a draft that seems to leave out part of the source."""
        stored = self._drafts.get(number)
        return self._shows_draft(number) and stored is not None and stored.omits

    @property
    def _recipe(self) -> str:
        """A draft that was made otherwise is redone."""
        return codec.encode((self.engine, self.typography, *["static"] * (not self.sharing.adapts)))

    def _shows_draft(self, number: int) -> bool:
        """A draft that came in a bilingual file is not the machine's to redo."""
        segment = self.segment(number)
        return segment.status is Status.DRAFT and not segment.is_protected

    def _number_answers(self) -> None:
        self._answers = dict.fromkeys(renamed_places(self._history.answers, self.number_of))

    def _open_rulebook(self) -> None:
        sources = [segment.source.plain for segment in self.segments]
        given = self.answers, self.settled, self.enclosed, self.to_match
        self.rulebook = Rulebook(sources, self.languages, self.sharing, *given)

    def _current(self, number: int) -> Segment:
        key, history = self.key(number), self._history
        segment = source = self._sources[key - 1]
        if key in history.notes or key in history.locks or key in history.exempt:
            notes = source.notes + history.notes.get(key, ())
            said = history.locks.get(key, source.locked), notes, key in history.exempt
            facts = None, Status.NEW, Origin.NONE, source.score
            segment = Segment(key, source.source, source.place, source.context, *facts, *said)
        if translation := history.translations.get(key):
            score = source.score if translation.origin is Origin.FILE else None
            return segment.translated(number, *translation, score)
        if source.locked and segment.locked:  # the user's own lock keeps the draft in view
            return segment.numbered(number)
        return self._drafts.applied(segment, number)
