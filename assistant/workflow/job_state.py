"""An open project as it now stands. `Job` adds all that can be done to it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from assistant.language.lemmas import is_known
from assistant.language.replacing import apply_replacements
from assistant.language.tagging import tag_words
from assistant.language.typography import typography_fixes
from assistant.model.draft import Reuse
from assistant.model.edit import Edit, Version
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.questions.answers import tidied
from assistant.store import codec
from assistant.store.project import Project
from assistant.workflow.contents import Contents
from assistant.workflow.drafts import Drafts
from assistant.workflow.history import History
from assistant.workflow.rulebook import Rulebook


class JobState(Contents):
    def __init__(self, project: Project, path: Path | None = None) -> None:
        self.project = project
        self.path = path
        preferences = project.preferences()
        super().__init__(project, codec.heading(preferences["heading"]))
        self.engine: str = preferences["engine"]
        self.typography = codec.typography(preferences["typography"])
        self.identity: str = preferences["identity"]  # names its units in a memory
        self.sharing = codec.sharing(preferences["sharing"])
        self.step: str | None = preferences.get("step")  # where the window was left
        self.cursor: int | None = preferences.get("cursor")
        self._history = History(project.journal())
        self._drafts = Drafts(project, self.languages, codec.encode((self.engine, self.typography)))
        self.segments = [self._current(number) for number in range(1, len(self._sources) + 1)]
        self._settled = codec.answers(preferences.get("settled", ()))
        sources = [segment.source.plain for segment in self._sources]
        self.rulebook = Rulebook(sources, self.languages, self.sharing)
        self.rulebook.follow(self.answers, self.settled)

    def close(self) -> None:
        self.rulebook.close()
        self.project.close()

    def is_in_same_file(self, other: "JobState") -> bool:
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

    def confirmed_segments(self) -> list[Segment]:
        decided = map(self.segment, self._history.translations)
        return [segment for segment in decided if segment.status is Status.CONFIRMED]

    def key(self, number: int) -> int:
        return number

    def number_of(self, key: int) -> int | None:
        return key if 0 < key <= len(self.segments) else None

    def versions(self, number: int) -> list[Version]:
        """Oldest first."""
        return [
            Version(time, edit.kind, translation)
            for time, edit in zip(self.project.times(), self.edits, strict=False)
            for n, translation in edit.translations
            if n == number
        ]

    def confirmed_repetition(self, number: int) -> Segment | None:
        decided = self._history.translations.keys() & self._alike(number).keys()
        twins = map(self.segment, sorted(decided - {number}))
        return next((twin for twin in twins if twin.status is Status.CONFIRMED), None)

    def last_confirmed(self, number: int) -> Text | None:
        return self._history.last_confirmed(number)

    @property
    def confirmed_count(self) -> int:
        return sum(t.status is Status.CONFIRMED for t in self._history.translations.values())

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
        return self._shows_draft(number) and not self.is_drafted(number)

    def is_incomplete(self, number: int) -> bool:
        """Whether its target is a draft that seems to leave out part of the source."""
        stored = self._drafts.get(number)
        return self._shows_draft(number) and stored is not None and stored.omits

    def revised(self) -> set[tuple[int, Text]]:
        return self._history.revised()

    def _shows_draft(self, number: int) -> bool:
        """A draft that came in a bilingual file is not the machine's to redo."""
        segment = self.segment(number)
        return segment.status is Status.DRAFT and not segment.is_protected

    def _current(self, number: int) -> Segment:
        source, history = self._sources[number - 1], self._history
        if notes := history.notes.get(number):
            source = replace(source, notes=source.notes + notes)
        if number in history.unlocked:
            source = replace(source, locked=False)
        if translation := history.translations.get(number):
            target, status, origin = translation
            score = source.score if origin is Origin.FILE else None
            return replace(source, target=target, status=status, origin=origin, score=score)
        return source if source.locked else self._drafts.applied(source)
