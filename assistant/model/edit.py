"""An edit is the one way to change a project. Its journal gives undo and history."""

from enum import StrEnum
from typing import NamedTuple

from assistant.model.question import Answer, Comment
from assistant.model.record import record
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.text import Text


class EditKind(StrEnum):
    IMPORT = "import"  # the targets that came with the document; not undone
    CARRY = "carry"  # work brought from the project of an earlier version; not undone
    TYPE = "type"
    CONFIRM = "confirm"
    RELEASE = "release"  # hands segments back to the machine
    ANSWER = "answer"
    SKIP = "skip"
    REVISE = "revise"  # takes in a reviser's file
    REWRITE = "rewrite"  # many targets at once: a replacement, fixes, rejected revisions
    COMMENT = "comment"
    LOCK = "lock"  # or unlock
    EXEMPT = "exempt"  # from propagation, or no longer
    SPLIT = "split"
    MERGE = "merge"
    ASSESS = "assess"  # decides on a reviser's changes, or fills a score sheet
    UNDO = "undo"
    REDO = "redo"


class Translation(NamedTuple):
    """A target that a person is answerable for."""

    target: Text
    status: Status
    origin: Origin


class Version(NamedTuple):
    """A segment's translation as an edit left it."""

    time: float  # in seconds since 1970
    kind: EditKind
    translation: Translation | None  # None: left to the machine


class Reshaping(NamedTuple):
    """Segments that take the place of others. They have their keys for numbers, and no targets."""

    at: int  # the number of the first
    old: tuple[Segment, ...]
    new: tuple[Segment, ...]


Translations = tuple[tuple[int, Translation | None], ...]  # by segment; None removes
Assessments = tuple[tuple[int, tuple[str, str]], ...]  # by segment, a topic and its value in JSON


@record
class Edit:
    kind: EditKind
    translations: Translations = ()
    given: tuple[Answer, ...] = ()
    withdrawn: tuple[Answer, ...] = ()
    skipped: tuple[str, ...] = ()  # the questions' source phrases
    unskipped: tuple[str, ...] = ()
    takes_back: bool = False  # what it skips had been settled by the memory
    commented: tuple[Comment, ...] = ()
    uncommented: tuple[Comment, ...] = ()
    noted: tuple[tuple[int, Note], ...] = ()  # by segment
    unnoted: tuple[tuple[int, Note], ...] = ()
    unlocked: tuple[int, ...] = ()
    relocked: tuple[int, ...] = ()
    exempted: tuple[int, ...] = ()
    unexempted: tuple[int, ...] = ()
    reshaping: Reshaping | None = None
    assessed: Assessments = ()
    unassessed: Assessments = ()

    @property
    def touched(self) -> set[int]:
        """The segments whose target, notes, lock or exemption it changes."""
        said = *self.noted, *self.unnoted, *self.assessed, *self.unassessed
        paired = (segment for segment, _ in (*self.translations, *said))
        return {*paired, *self.unlocked, *self.relocked, *self.exempted, *self.unexempted}

    def inverse(self, found: Translations) -> "Edit":
        """What undoes it, given the translations that it found."""
        shape = self.reshaping
        return Edit(
            EditKind.UNDO,
            found,
            given=self.withdrawn,
            withdrawn=self.given,
            skipped=self.unskipped,
            unskipped=self.skipped,
            takes_back=self.takes_back,
            commented=self.uncommented,
            uncommented=self.commented,
            noted=self.unnoted,
            unnoted=self.noted,
            unlocked=self.relocked,
            relocked=self.unlocked,
            exempted=self.unexempted,
            unexempted=self.exempted,
            assessed=self.unassessed,
            unassessed=self.assessed,
            reshaping=shape and Reshaping(shape.at, shape.new, shape.old),
        )
