"""The shapes of paragraphs among HTML's elements, which Markdown's parser names too."""

import re

from assistant.model.shape import BULLET, Shape

_HEADING = re.compile("h[1-6]")


class Nesting:
    """Is told of each element's start and end, in order. End tags may be left out."""

    def __init__(self) -> None:
        self._level, self._marker = 0, ""
        self._lists: list[int | None] = []  # the next number in each; None for bullets
        self._tables = 0  # that are open
        self._table = self._row = self._column = self._next_column = 0
        self._is_in_cell = False

    def start(self, name: str, first: str = "", span: str = "") -> None:
        """With a list's first number, or the columns that a cell spans, as written."""
        if _HEADING.fullmatch(name):
            self._level = int(name[1])
        elif name in ("ul", "ol"):
            self._lists.append(_number(first) if name == "ol" else None)
        elif name == "li" and self._lists:
            number = self._lists[-1]
            self._marker = BULLET if number is None else f"{number}."
            self._lists[-1] = None if number is None else number + 1
        elif name == "table":
            self._table += not self._tables
            self._tables += 1
        elif name == "tr" and self._tables == 1:
            self._row, self._next_column = self._row + 1, 0
        elif name in ("td", "th") and self._tables == 1:
            self._column, self._is_in_cell = self._next_column, True
            self._next_column += _number(span)

    def end(self, name: str) -> None:
        if _HEADING.fullmatch(name):
            self._level = 0
        elif name in ("ul", "ol") and self._lists:
            self._lists.pop()
            self._marker = ""
        elif name == "table" and self._tables:
            self._tables -= 1
            self._is_in_cell &= self._tables > 0

    def paragraph(self) -> Shape:
        """Only the first paragraph of an item has its marker."""
        marker, self._marker = self._marker, ""
        cell = (self._table, self._row, self._column) if self._is_in_cell else None
        return Shape(self._level, len(self._lists), marker, cell)


def _number(written: str) -> int:
    return int(written) if written.isdecimal() and len(written) < 10 else 1
