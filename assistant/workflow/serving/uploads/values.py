"""What passes between the server and the helper that works on an upload."""

from enum import StrEnum
from typing import NamedTuple

from assistant.model.document import LanguagePair, Notice
from assistant.model.question import Question
from assistant.model.segment import Origin
from assistant.model.text import Span

ENDINGS = (".docx", ".txt", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
MOST_MEGABYTES = 20
MOST_CHARACTERS = 500_000  # about 80,000 words
MOST_SEGMENTS = 20_000
MOST_QUESTIONS = 10


class Sent(NamedTuple):
    name: str | None  # None for pasted text, which is in UTF-8
    data: bytes
    source: str | None  # None to detect it
    target: str


class Reach(NamedTuple):
    """What the token may read of the library."""

    memories: tuple[str, ...]
    termbases: tuple[str, ...]
    references: bool


class Opened(NamedTuple):
    image: bytes  # of its project, which is never on a disk
    languages: LanguagePair
    characters: int


class Context(NamedTuple):
    text: str
    span: Span


class Card(NamedTuple):
    question: Question
    contexts: list[Context]  # of the first few occurrences
    difference: str  # of a quotation from its original


class Flag(StrEnum):
    UNTRANSLATED = "untranslated"
    BREAKS_ANSWER = "breaks an answer"  # an exact match, or the file's own translation
    BREAKS_TERM = "breaks a term"
    INCOMPLETE = "incomplete"


class Row(NamedTuple):
    source: str
    target: str
    origin: Origin
    answered: list[Span]  # in the target
    flags: list[Flag]


class Translated(NamedTuple):
    name: str
    data: bytes
    rows: list[Row]
    notices: tuple[Notice, ...]


class Reached(NamedTuple):
    """So many segments of so many."""

    done: int
    total: int
