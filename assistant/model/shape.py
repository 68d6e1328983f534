"""How a paragraph stands on the page, as far as a preview shows it."""

from typing import NamedTuple


class Shape(NamedTuple):
    level: int = 0  # of a heading, from 1
    depth: int = 0  # within lists, from 1
    marker: str = ""  # a bullet or a number
    cell: tuple[int, int, int] | None = None  # table, row and column; of the outermost table


BULLET = "•"
