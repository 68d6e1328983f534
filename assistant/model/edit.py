"""An edit is the one way to change a project. Its journal gives undo and history."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.question import Answer, Comment
from assistant.model.segment import Note, Origin, Status
from assistant.model.text import Text


class EditKind(StrEnum):
    IMPORT = "import"  # the targets that came with the document; not undone
    TYPE = "type"
    CONFIRM = "confirm"
    RELEASE = "release"  # hands segments back to the machine
    ANSWER = "answer"
    SKIP = "skip"
    REVISE = "revise"  # takes in a reviser's file
    REWRITE = "rewrite"  # many targets at once: a replacement, fixes, rejected revisions
    COMMENT = "comment"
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


@dataclass(frozen=True, slots=True)
class Edit:
    kind: EditKind
    translations: tuple[tuple[int, Translation | None], ...] = ()  # by segment; None removes
    given: tuple[Answer, ...] = ()
    withdrawn: tuple[Answer, ...] = ()
    skipped: tuple[str, ...] = ()  # the questions' source phrases
    unskipped: tuple[str, ...] = ()
    takes_back: bool = False  # what it skips had been settled by the memory
    commented: tuple[Comment, ...] = ()
    uncommented: tuple[Comment, ...] = ()
    noted: tuple[tuple[int, Note], ...] = ()  # by segment
    unnoted: tuple[tuple[int, Note], ...] = ()
    unlocked: tuple[int, ...] = ()  # segments that their file had locked
    relocked: tuple[int, ...] = ()
