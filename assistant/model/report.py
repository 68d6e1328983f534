"""Something to read or print, whatever format it is then written in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Span


class Style(StrEnum):
    """Each has its own line as well as its own colour, so that it survives a grey printer."""

    PLAIN = "plain"
    STRONG = "strong"
    MUTED = "muted"
    DELETED = "deleted"
    ADDED = "added"
    MOVED = "moved"  # where it now stands
    MOVED_AWAY = "moved-away"  # where it stood
    HIGHLIGHTED = "highlighted"
    DOUBTFUL = "doubtful"  # highlighted, but not to be taken on trust


class Run(NamedTuple):
    text: str
    style: Style = Style.PLAIN
    link: str = ""  # a web or file address, or "#" and an anchor
    tip: str = ""  # shown over a link
    anchor: str = ""  # any name that nothing else has


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: Sequence[Run] = ()
    language: str = ""  # which gives its direction; empty for the report's own words
    level: int = 0  # of a heading, from 1 to 3
    anchor: str = ""

    @classmethod
    def of(
        cls, text: str, style: Style = Style.PLAIN, *, language: str = "", level: int = 0
    ) -> "Paragraph":
        return cls((Run(text, style),), language, level)


@dataclass(frozen=True, slots=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Paragraph | str]]
    widths: Sequence[int] = ()  # in proportion; equal unless given


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    blocks: Sequence[Paragraph | Table]
    is_wide: bool = False  # on a landscape page


def styled(text: str, marks: Iterable[tuple[Span, Run]], rest: Style = Style.PLAIN) -> list[Run]:
    """The text with each span in the look of its run. Spans are in order and do not overlap."""
    runs, done = list[Run](), 0
    for span, look in marks:
        runs += Run(text[done : span.start], rest), look._replace(text=span.of(text))
        done = span.end
    return [run for run in (*runs, Run(text[done:], rest)) if run.text]
