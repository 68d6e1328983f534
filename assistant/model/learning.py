"""What a confirmed segment teaches, and how that reaches an engine."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assistant.model.draft import Draft, Link
from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.text import Span

GAP = " … "  # between the two parts of a phrase


@dataclass(frozen=True, slots=True)
class Lesson:
    key: str  # names the segment among all projects
    source: str
    draft: Draft | None  # what the translator was offered
    final: str
    links: tuple[Link, ...] | None = None  # of the final text, where a person has drawn them


class Scope(NamedTuple):
    """Where a project's lessons go, and whose it reads."""

    memory: str | None = DEFAULT_MEMORY  # None if it keeps them to itself
    memories: tuple[str, ...] | None = None  # None for all
    project: Path | None = None  # its own lie beside this file, or else last while it is open


class Correction(NamedTuple):
    """A phrase of one lesson that the translator rendered otherwise than the draft."""

    source: str
    drafted: str
    target: str
    spans: tuple[Span, ...]  # of the target's parts in the final text
    is_doubtful: bool = False  # it looks like a slip of the fingers


@dataclass(frozen=True, slots=True)
class Rule:
    id: str  # stays the same when its target is edited
    source: str
    drafted: str
    target: str
    count: int  # of the segments in which it was a correction
    is_confident: bool  # it was edited, or two segments and most of the latest bear it out
    is_edited: bool = False


class Example(NamedTuple):
    """A translation by a person, which resembles a sentence that is to be drafted."""

    source: str
    target: str
    links: tuple[Link, ...]
    age: int | None = None  # in lessons; None for a unit of a memory
    corrected: tuple[Span, ...] = ()  # in the target
    barred: tuple[Span, ...] = ()  # what must not be taken from the target
