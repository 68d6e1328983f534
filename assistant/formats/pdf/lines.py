"""Puts the glyphs of a page together into lines, with their words in the order of reading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from assistant.formats.office.scripts import has_leftward_letters, reads_leftwards
from assistant.formats.pdf.glyphs import Glyph, Run, Style, between, in_reading_order

# Gaps in ems. One that is too wide for a space parts two cells or columns.
_WIDEST_SPACE = 0.9
_WIDEST_AFTER_NUMBER = 3.5  # of a heading or list item
_WIDEST_JUSTIFIED = 12
_NUMBER = re.compile(r"\W|\(?\w{1,3}[.)]|\d+(\.\d+)+\.?|\[\d+\]")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")


@dataclass(slots=True, eq=False)
class Line:
    """Or the part of one that is in one column."""

    page: int
    left: float
    right: float
    baseline: float
    size: float
    runs: list[Run] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_bold(self) -> bool:
        return {run.style.bold for run in self.runs if any(map(str.isalnum, run.text))} == {True}


@dataclass(slots=True, eq=False)
class _Row(Line):
    glyphs: list[Glyph] = field(default_factory=list)
    is_shuffled: bool = False  # it was not drawn in one go

    def gap(self, other: "Glyph | _Row") -> float:
        """In ems. There is no end to it if they are on different lines."""
        em = max(self.size, other.size)
        if abs(other.baseline - self.baseline) >= 0.6 * em:
            return float("inf")
        return max(other.left - self.right, self.left - other.right) / em

    def reaches(self, glyph: Glyph, widest_space: float) -> bool:
        if (gap := self.gap(glyph)) < (_WIDEST_SPACE if glyph.is_apart else widest_space):
            return True
        start = "".join(each.text for each in self.glyphs[:12])
        return gap < _WIDEST_AFTER_NUMBER and bool(_NUMBER.fullmatch(start))

    def widen(self, other: "Glyph | _Row") -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        if other.size > self.size:
            self.size, self.baseline = other.size, other.baseline


def find_lines(page: int, glyphs: Iterable[Glyph]) -> list[Line]:
    """In the order in which they are drawn."""
    rows: list[_Row] = []
    for row in _rows(page, glyphs, _WIDEST_JUSTIFIED):
        spaces = [
            (glyph.left - before.right) / glyph.size
            for before, glyph in pairwise(row.glyphs)
            if glyph.follows_space
        ]
        # Justification widens all the spaces of a line alike, and a table does not.
        widest = max(2 * min(spaces, default=0), 1.6)
        rows += _rows(page, row.glyphs, widest) if max(spaces, default=0) > widest else [row]
    return [_line(row) for row in _reunited(rows)]


def _rows(page: int, glyphs: Iterable[Glyph], widest_space: float) -> list[_Row]:
    rows: list[_Row] = []
    for glyph in glyphs:
        if not (rows and rows[-1].reaches(glyph, widest_space)):
            rows.append(_Row(page, glyph.left, glyph.right, glyph.baseline, glyph.size))
        rows[-1].glyphs.append(glyph)
        rows[-1].widen(glyph)
    return rows


def _reunited(rows: list[_Row]) -> list[_Row]:
    """Words in another font or direction may be drawn long after the rest of their line."""
    by_height: dict[int, _Row] = {}  # the rightmost so far
    taken = set()
    for row in sorted(rows, key=lambda row: row.left):
        height = round(row.baseline)
        near = (by_height.get(height + step) for step in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5))
        if whole := next((other for other in near if other and other.gap(row) < 0.5), None):
            whole.glyphs += row.glyphs
            whole.widen(row)
            whole.is_shuffled = True
            taken.add(row)
        else:
            by_height[height] = row
    return [row for row in rows if row not in taken]


def _line(row: _Row) -> Line:
    # Code and formulas are set smaller than their sentence, and an initial letter larger.
    settings = Counter((glyph.size, glyph.baseline) for glyph in row.glyphs)
    size, baseline = max(settings, key=lambda key: (settings[key] > 2, key[0], settings[key]))
    glyphs, text = row.glyphs, "".join(glyph.text for glyph in row.glyphs)
    is_shuffled = row.is_shuffled or any(b.right < a.left - size for a, b in pairwise(glyphs))
    if is_shuffled or has_leftward_letters(text):
        glyphs = in_reading_order(glyphs, reads_leftwards(text))
    runs: list[tuple[list[str], Style]] = []
    for glyph in glyphs:
        style = glyph.style
        if glyph.size < 0.9 * size and baseline - glyph.baseline > 0.15 * size:
            style = style._replace(raised=True)
        if glyph.follows_space and runs:
            runs.append(([" "], between(runs[-1][1], style)))
        if not runs or style != runs[-1][1]:
            runs.append(([], style))
        runs[-1][0].append(glyph.text)
    merged = [
        Run(_spelled("".join(text for texts, _ in same for text in texts)), style)
        for style, same in groupby(runs, lambda run: run[1])
    ]
    return Line(row.page, row.left, row.right, baseline, size, merged)


def _spelled(text: str) -> str:
    """With ligatures and the joined forms of Arabic as their letters."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return unicodedata.normalize("NFC", text)
