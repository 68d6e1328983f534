"""What an engine is asked to obey, and what it proposes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Span


class ConstraintKind(StrEnum):
    ANSWER = "answer"
    LITERAL = "literal"  # a number, unit, symbol or address


@dataclass(frozen=True, slots=True)
class Constraint:
    """An answer or a literal, applied to one span of one segment."""

    span: Span
    targets: tuple[str, ...]  # any one of them meets it; the first is the plain form
    kind: ConstraintKind = ConstraintKind.ANSWER
    inflects: bool = False  # the targets may take the inflection that the sentence needs


class Link(NamedTuple):
    """A word of the draft, the source word it renders, and how sure the engine was (0 to 1)."""

    source: Span
    target: Span
    confidence: float


class Placement(NamedTuple):
    """Where a draft meets a constraint."""

    constraint: Constraint
    target: Span


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    links: tuple[Link, ...] = ()  # in the draft's order
    placements: tuple[Placement, ...] = ()
    omitted: tuple[Span, ...] = ()  # source words that the draft seems to leave out
    unknown: tuple[Span, ...] = ()  # source words that the engine has no whole pieces for

    @property
    def answered(self) -> tuple[Span, ...]:
        """The spans of the draft that stand there because of an answer."""
        return tuple(
            placement.target
            for placement in self.placements
            if placement.constraint.kind is ConstraintKind.ANSWER
        )
