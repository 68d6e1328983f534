"""Finds what is repeated at the top and bottom of pages, so that it interrupts no sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.formats.pdf.lines import Line
from assistant.formats.pdf.pages import Page

_MARGIN = 0.16  # of a page's height
_ROWS = 3
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = re.compile(rf"\d+|^{_ROMAN}$")
_PAGE_NUMBER = re.compile(rf"(?i)[-–—\s]*(page\s)?(\d+|{_ROMAN})(\s?(/|of)\s?\d+)?[-–—\s]*")


def take_running_lines(pages: Sequence[Page], *, at_top: bool) -> list[Line]:
    """Removes them from the pages, and gives one of each. Bare page numbers are dropped."""
    margins = [list(_margin(page, at_top)) for page in pages]
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in (line for rows in margins for row in rows for line in row):
        alike[_NUMBER.sub("#", line.text)].append(line)
    repeated = {line for lines in alike.values() for line in _recurring(lines, len(pages))}
    # A chapter's name changes, but it stands where a header or page number does on other pages.
    heights: dict[int, set[int]] = defaultdict(set)
    for line in repeated:
        heights[round(line.baseline)].add(line.page)

    found: dict[str, Line] = {}
    for page, rows in zip(pages, margins, strict=True):
        for row in rows:
            is_usual_row = len(heights[round(row[0].baseline)]) > max(2, len(pages) // 2)
            if not (is_usual_row or any(line in repeated for line in row)):
                break
            for line in row:
                page.lines.remove(line)
                if not _PAGE_NUMBER.fullmatch(line.text):
                    found.setdefault(_NUMBER.sub("#", line.text), line)
    return list(found.values())


def _recurring(lines: list[Line], pages: int) -> list[Line]:
    """Those at the same height as one on a page nearby, with no number but the page's changed."""
    if _PAGE_NUMBER.fullmatch(lines[0].text) and pages == 1:
        return []
    found = []
    for index, line in enumerate(lines):
        for other in lines[max(0, index - 4) : index]:
            apart = line.page - other.page
            numbers = zip(
                *(re.findall(r"\d{1,9}", each.text) for each in (line, other)), strict=False
            )
            counts_pages = all(int(one) - int(two) in (0, apart) for one, two in numbers)
            if 0 < apart <= 2 and abs(line.baseline - other.baseline) < 2 and counts_pages:
                found += [line, other]
    return found


def _margin(page: Page, at_top: bool) -> Iterator[list[Line]]:
    """Rows from the edge inwards, as far as white space sets them off from the rest."""
    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.baseline, reverse=not at_top):
        if rows and abs(line.baseline - rows[-1][0].baseline) < line.size / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    waiting = []
    for row, following in pairwise(rows[: _ROWS + 1]):
        line = row[0]
        if (line.baseline if at_top else page.height - line.baseline) > _MARGIN * page.height:
            return
        waiting.append(row)
        if abs(following[0].baseline - line.baseline) > 1.5 * line.size:
            yield from waiting
            waiting = []
