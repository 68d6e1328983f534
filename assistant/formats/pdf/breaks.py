"""Whether a line goes on from the one before it, or starts a paragraph."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.pdf.layout import Box, in_order, same_size, stack
from assistant.formats.pdf.lines import Line
from assistant.formats.pdf.pages import Page
from assistant.language.scripts import UNSPACED

BULLETS = "•◦▪■●○‣∙·\ue000-\uf8ff"  # symbol fonts have theirs among the private characters

SENTENCE_END = re.compile(r"[.!?:;…。！？؟۔।][\s\"'”’»)\]\d]*$")
_LIST_ITEM = re.compile(rf"[{BULLETS}]|([-–—*]|\(?(\d{{1,3}}|[a-z]|[ivx]+)[.)]|\[\d+\])\s")
LEADER = re.compile(r"\s?(?:[.·…_]\s?){5,}+(?=\S{0,12}$)")  # in a table of contents
UNSPACED_SIGN = re.compile(f"[{UNSPACED}\u3001-\u303f\uff01-\uff60]")
_SHORTEST_FULL_LINE = 9  # in ems


def lines_by_paragraph(pages: Sequence[Page], leftwards: bool) -> list[list[Line]]:
    leading = _usual_leading(pages)
    boxes: list[Box] = []
    for page in pages:
        parts = [part for box in stack(page.lines, leading) for part in _split(box)]
        boxes += in_order(parts, leftwards)
    return _grouped(boxes)


def _usual_leading(pages: Sequence[Page]) -> float:
    """In ems, as measured between the lines that plainly belong together."""
    distances = [
        distance
        for page in pages
        for line, following in pairwise(page.lines)
        if 0.9 < (distance := (following.baseline - line.baseline) / line.size) < 2.6
        and _runs_on(line, following)
        and not following.text[0].isupper()
    ]
    return max(median(distances), 1.15) if distances else 1.2


def _grouped(boxes: Sequence[Box]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for box in boxes:
        first = box.lines[0]
        # What was broken off may lie before the footnotes of the last page or column.
        earlier = (group for group in groups[:-12:-1] if group[-1].size > 0.94 * first.size)
        broken_off = next(earlier, None)
        if broken_off and _resumes(broken_off, first):
            broken_off += box.lines
        else:
            groups.append(box.lines)
    return groups


def _resumes(paragraph: Sequence[Line], line: Line) -> bool:
    last = paragraph[-1]
    if not (same_size(last, line) and _runs_on(last, line)):
        return False
    widest = max(each.right - each.left for each in (*paragraph[-3:], line))
    is_full = last.right - last.left > 0.75 * widest
    if not is_full:
        return False
    drop = (line.baseline - last.baseline) / line.size
    if line.page == last.page and drop > -1:  # in text with wider leading than usual
        return line.left < last.right and 0 < drop < (2.6 if line.text[0].islower() else 1.6)
    if line.text[0].islower():
        return True
    # The next cell of a table's row starts level with this one, and a row's first may be a label.
    is_level = line.page == paragraph[0].page and abs(line.baseline - paragraph[0].baseline) < 1
    is_label = _is_short(line) and not SENTENCE_END.search(line.text)
    return len(paragraph) > (12 if is_level else 0) and not is_label


def _is_short(line: Line) -> bool:
    return line.right - line.left <= _SHORTEST_FULL_LINE * line.size


def _split(box: Box) -> Iterator[Box]:
    """Into paragraphs."""
    lines = [box.lines[0]]
    for line, following in pairwise(box.lines):
        if not _continues(box, line, following):
            yield Box(lines, box.left, box.right)
            lines = []
        lines.append(following)
    yield Box(lines, box.left, box.right)


def _continues(box: Box, line: Line, following: Line) -> bool:
    end, start, em = line.text, following.text, line.size
    if LEADER.search(end):
        return False
    is_ended = bool(SENTENCE_END.search(end))
    room = (box.right - box.left) - (line.right - line.left)
    if not reads_leftwards(end):
        room = box.right - line.right
    first_word = 1 if UNSPACED_SIGN.match(start) else len(start.partition(" ")[0]) + 1
    is_full = room < (following.right - following.left) * first_word / len(start) + 1.5 * em
    if _LIST_ITEM.match(start) and (is_ended or not is_full or not start[0].isalnum()):
        return False
    if start[0].islower() and not is_ended:
        return True
    is_indented = following.left - line.left > 0.6 * em and not _LIST_ITEM.match(end)
    if is_ended and is_indented and line.left - box.left < 0.3 * em:
        return False
    is_wide = box.right - box.left > _SHORTEST_FULL_LINE * em
    return is_full and is_wide and line.is_bold == following.is_bold


def _runs_on(line: Line, following: Line) -> bool:
    return (
        not _is_short(line)
        and not SENTENCE_END.search(line.text)
        and not LEADER.search(line.text)
        and not _LIST_ITEM.match(following.text)
        and line.is_bold == following.is_bold
    )
