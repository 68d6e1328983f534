"""Stacks a page's lines into boxes, and puts those in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.formats.pdf.lines import Line

_NARROWEST_COLUMN = 9  # in ems; what is narrower is a table's cell, or a list's number
_DEEPEST = 20


@dataclass(slots=True, eq=False)
class Box:
    """Lines of one size that follow each other with no extra space."""

    lines: list[Line]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.lines[0].baseline - 0.7 * self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline

    @property
    def is_prose(self) -> bool:
        return (
            len(self.lines) > 2 and self.right - self.left > _NARROWEST_COLUMN * self.lines[0].size
        )


def same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def stack(lines: Sequence[Line], leading: float) -> list[Box]:
    """The leading is the distance in ems between two lines of a paragraph."""
    boxes: list[Box] = []
    within_reach: list[Box] = []
    for line in _mended(lines):
        reach = (leading + 0.2) * line.size
        within_reach = [box for box in within_reach if line.baseline - box.bottom <= reach]
        above = [box for box in within_reach if box.left < line.right and line.left < box.right]
        last = above[0].lines[-1] if len(above) == 1 else None
        if last and same_size(last, line) and line.baseline - last.baseline > line.size / 2:
            box = above[0]
            box.lines.append(line)
            box.left, box.right = min(box.left, line.left), max(box.right, line.right)
        else:
            boxes.append(Box([line], line.left, line.right))
            within_reach = [box for box in within_reach if box not in above] + boxes[-1:]
    return boxes


def _mended(lines: Sequence[Line]) -> list[Line]:
    """From the top down. Justified text can have spaces as wide as the gap between two cells."""
    mended: list[Line] = []
    for line in lines:
        if len(mended) > 1 and _is_rest_of(mended[-1], line, mended[-2]):
            first = mended[-1]
            first.runs += [line.runs[0]._replace(text=" "), *line.runs]
            first.right = line.right
        else:
            mended.append(line)
    return sorted(mended, key=lambda line: (round(line.baseline), line.left))


def _is_rest_of(first: Line, rest: Line, above: Line) -> bool:
    return (
        abs(first.baseline - rest.baseline) < 1
        and 0 < first.baseline - above.baseline < 2.2 * first.size
        and above.left - 3 * first.size < first.left < first.right < rest.left
        and rest.right < above.right + 1
        and rest.left - first.right < 5 * first.size
    )


def in_order(boxes: Sequence[Box], leftwards: bool, depth: int = 0) -> Iterator[Box]:
    """Columns of prose are read one after the other, and anything else row by row."""
    for section in _sections(boxes):
        columns = _split(section, across=True)[:: -1 if leftwards else 1]
        if depth < _DEEPEST and _are_columns_of_prose(columns):
            for column in columns:
                yield from in_order(column, leftwards, depth + 1)
            continue
        for row in _split(section, across=False):
            for cell in _split(row, across=True)[:: -1 if leftwards else 1]:
                if depth < _DEEPEST and 1 < len(cell) < len(boxes):
                    yield from in_order(cell, leftwards, depth + 1)
                else:
                    yield from sorted(cell, key=lambda box: box.top)


def _are_columns_of_prose(columns: list[list[Box]]) -> bool:
    """The cells of a table start level with each other, row after row."""
    if len(columns) < 2 or not any(box.is_prose for box in columns[0]):
        return False
    first, second = ({round(box.top) for box in column} for column in columns[:2])
    return (
        len(first) < 2
        or len(second) < 2
        or len(first & second) < 0.8 * max(len(first), len(second))
    )


def _sections(boxes: Sequence[Box]) -> list[list[Box]]:
    """Rows stay together as long as a gutter runs down through all of them."""
    sections: list[list[Box]] = []
    for row in _split(boxes, across=False):
        last = sections[-1] if sections else []
        if len(_split(last, across=True)) > 1 and len(_split(last + row, across=True)) > 1:
            last += row
        else:
            sections.append(row)
    return sections


def _split(boxes: Sequence[Box], *, across: bool) -> list[list[Box]]:
    """At each gap that runs right through them: into columns, or else into rows."""
    extents = {box: (box.left, box.right) if across else (box.top, box.bottom) for box in boxes}
    groups: list[list[Box]] = []
    reached = -float("inf")
    for box in sorted(boxes, key=extents.__getitem__):
        start, end = extents[box]
        if start > reached:
            groups.append([])
        groups[-1].append(box)
        reached = max(reached, end)
    return groups
