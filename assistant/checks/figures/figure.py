"""A number, or one part of a date."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from assistant.model.text import Span


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TIME = "time"


class Weight(IntEnum):
    """How much it matters that the other side lacks a figure."""

    HINT = 0  # "a dozen", "first": it only accounts for digits on the other side
    WORD = 1  # "three", a month alone, the 19 of COVID-19: it may go, but not become another
    FIRM = 2


@dataclass(eq=False, slots=True)
class Figure:
    span: Span
    values: tuple[Hashable, ...]  # all that it may mean, the likeliest first
    kind: Kind = Kind.NUMBER
    weight: Weight = Weight.FIRM
    digits: str = ""  # as written, but in ASCII; empty for words
    month: int = 0  # of a day
    is_scaled: bool = False
    code: str = ""  # the letters of a name that it is part of, such as "COVID-"
