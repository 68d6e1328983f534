"""A job on its way to someone who works offline, and the work on its way back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.model.analysis import Band
from assistant.model.document import LanguagePair, Notice
from assistant.model.draft import Proposal
from assistant.model.lifting import Lifted
from assistant.model.memory import Memory, Unit
from assistant.model.question import Answer, Comment, Question
from assistant.model.segment import Note, Segment
from assistant.model.term import Entry, Termbase
from assistant.model.text import Text
from assistant.model.typography import Typography

PACKAGE, RETURN = ".fwpackage", ".fwreturn"
PACKAGED = "packaged"  # the engine that splices answers into a package's drafts
IN_PACKAGE = "package"  # in the place of a server's name, for a passage that came in one
PROPOSED = "Proposed terms"  # the termbase that goes back


@dataclass(frozen=True, slots=True)
class Passages:
    source: str  # of the segment that has them
    lifted: tuple[Lifted, ...]


@dataclass(frozen=True, slots=True)
class Difficulty:
    """A classifier's arrays as lists. Its words are all the job's own."""

    view: str
    basis: tuple[int, ...]
    names: tuple[str, ...]
    blend: tuple[float, float, float]
    threshold: float
    roots: tuple[int, ...]
    nodes: tuple[tuple[int, float, int, int, float], ...]  # column, threshold, children, value
    weights: tuple[tuple[int, float], ...]
    ambiguity: tuple[tuple[int, float], ...]


@dataclass(frozen=True, slots=True)
class Enclosure:
    """The part of a library that bears on one project, which keeps it to itself."""

    memories: tuple[Memory, ...] = ()
    units: tuple[tuple[str, Unit], ...] = ()  # each after its memory's name, oldest first
    termbases: tuple[Termbase, ...] = ()
    entries: tuple[tuple[str, Entry], ...] = ()
    passages: tuple[Passages, ...] = ()
    proposals: dict[int, Proposal] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    settled: tuple[Answer, ...] = ()
    difficulty: tuple[Difficulty, ...] = ()
    model: str = ""  # that made the drafts; a remote engine is not named


@dataclass(frozen=True, slots=True)
class Assignment:
    """What is asked of whoever opens a package, and what they may do."""

    id: str
    project: str  # the identity of the sender's
    keys: tuple[int, ...]  # each segment's there
    bands: tuple[Band | None, ...]  # None for a segment that is not theirs to translate
    weights: dict[Band, int]
    sender: str = ""
    instructions: str = ""
    deadline: str = ""  # as 2024-05-31, or 2024-05-31T17:00+02:00
    part: int = 1
    parts: int = 1
    may_keep: bool = False  # the text may enter their library
    forbids_mt: bool = False
    ancestors: tuple[str, ...] = ()  # the identities of that project's earlier versions


@dataclass(frozen=True, slots=True)
class PackagedFile:
    name: str
    segments: int
    lines: bool = False
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class Package:
    assignment: Assignment
    name: str
    is_folder: bool
    languages: LanguagePair
    typography: Typography
    checks: tuple[str, ...]
    files: tuple[PackagedFile, ...]
    segments: tuple[Segment, ...]  # with the targets that people gave them
    answers: tuple[Answer, ...]
    comments: tuple[Comment, ...]
    enclosure: Enclosure
    model_files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Work:
    """What was done to one segment. It does not say where the words came from."""

    key: int  # in the sender's project
    source: str
    target: Text | None
    is_confirmed: bool
    earlier: tuple[str, ...] = ()  # fingerprints of it as it was packaged, and as returned before
    notes: tuple[Note, ...] = ()


class Count(NamedTuple):
    """A line of the word-count statement."""

    band: Band
    weight: int
    assigned: int
    confirmed: int


@dataclass(frozen=True, slots=True)
class Return:
    project: str
    name: str
    languages: LanguagePair
    part: int
    parts: int
    author: str
    message: str
    work: tuple[Work, ...]
    answers: tuple[Answer, ...]  # their occurrences go by the sender's keys
    comments: tuple[Comment, ...]
    terms: tuple[Entry, ...]
    statement: tuple[Count, ...]
    id: str = ""
    follows: tuple[str, ...] = ()  # the earlier returns from its project, which it replaces
    earlier_answers: tuple[str, ...] = ()  # fingerprints of those that were returned before


def weighted(statement: Iterable[Count]) -> float:
    """The confirmed words, as they are paid for."""
    return sum(count.confirmed * count.weight for count in statement) / 100
