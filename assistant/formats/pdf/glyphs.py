"""The letters on a page, and the order of reading for those that are drawn in another."""

import re
import unicodedata
from bisect import bisect_right
from itertools import groupby, pairwise
from typing import NamedTuple

_NARROWEST_SPACE = 0.17  # in ems
_ALEFS = "\u0622\u0623\u0625\u0627"
_LAM = "\u0644"


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    raised: bool = False


class Run(NamedTuple):
    text: str
    style: Style


class Glyph(NamedTuple):
    """Distances are in points, from the top left of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    style: Style
    follows_space: bool
    is_apart: bool  # it is drawn by another operation than the glyph before it


def between(one: Style, other: Style) -> Style:
    """Of the space that parts two words: only what they have in common."""
    return Style(*(first and second for first, second in zip(one, other, strict=True)))


def _as_seen(glyphs: list[Glyph]) -> list[Glyph]:
    """From left to right: each letter with its marks, and a glyph for each space."""
    letters: list[Glyph] = []
    marks: list[Glyph] = []
    for _, same in groupby(glyphs, lambda glyph: (glyph.left, glyph.right)):  # a ligature's letters
        first, *others = same
        text = first.text + "".join(other.text for other in others)
        if text[0] in _ALEFS and text[1:] == _LAM:  # PDFium turns this ligature round
            text = text[::-1]
        is_mark = all(map(unicodedata.combining, text))
        (marks if is_mark else letters).append(first._replace(text=text, follows_space=False))
    letters.sort(key=lambda glyph: glyph.left + glyph.right)
    starts = [letter.left for letter in letters]
    for mark in marks if letters else ():
        index = max(bisect_right(starts, (mark.left + mark.right) / 2) - 1, 0)
        letters[index] = letters[index]._replace(text=letters[index].text + mark.text)
    seen = letters[:1] or marks
    for before, letter in pairwise(letters):
        if letter.left - before.right > _NARROWEST_SPACE * letter.size:
            seen.append(letter._replace(text=" ", style=between(before.style, letter.style)))
        seen.append(letter)
    return seen


def in_reading_order(glyphs: list[Glyph], leftwards: bool) -> list[Glyph]:
    """Numbers and Latin words read from the left even in a line that runs from the right."""
    seen = _as_seen(glyphs)
    is_arabic = any(unicodedata.bidirectional(glyph.text[0]) == "AL" for glyph in seen)
    kinds = "".join(_direction(glyph, is_arabic) for glyph in seen)
    against = r"L[LN .,]*[LN]|N(?:[.,]?N)*|L" if leftwards else r"R[R .,]*R"
    ordered = list(seen)
    for stretch in re.finditer(against, kinds):
        ordered[slice(*stretch.span())] = seen[slice(*stretch.span())][::-1]
    if not leftwards:
        return ordered
    ordered.reverse()
    # Programs differ on whether a bracket is stored as it looks. The space beside it tells.
    for index, glyph in enumerate(ordered):
        for pair in (pair for pair in ("()", "[]", "«»") if glyph.text in pair):
            before, after = (
                "".join(each.text for each in ordered[start:end]).strip()
                for start, end in ((max(index - 1, 0), index), (index + 1, index + 2))
            )
            opens = not before or after[:1].isalnum()
            ordered[index] = glyph._replace(text=pair[not opens])
    return ordered


def _direction(glyph: Glyph, is_arabic: bool) -> str:
    kind = unicodedata.bidirectional(glyph.text[0])
    if kind == "ES" and is_arabic:  # there, the two ends of "15-17" read from the right
        return " "
    kinds = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": ",", "ES": ",", "ET": "N"}
    return kinds.get(kind, " ")
