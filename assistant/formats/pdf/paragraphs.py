"""Rebuilds a PDF's paragraphs from its lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.pdf.layout import Box, in_order, same_size, stack
from assistant.formats.pdf.margins import take_running_lines
from assistant.formats.pdf.pages import Line, Page, Run, between, read_pages
from assistant.language.detection import detect_language
from assistant.language.frequencies import RARE, zipf
from assistant.language.lemmas import is_known
from assistant.language.scripts import UNSPACED
from assistant.model.errors import InputError

BULLETS = "•◦▪■●○‣∙·\ue000-\uf8ff"  # symbol fonts have theirs among the private characters

_SENTENCE_END = re.compile(r"[.!?:;…。！？؟۔।][\s\"'”’»)\]\d]*$")
_LIST_ITEM = re.compile(rf"[{BULLETS}]|([-–—*]|\(?(\d{{1,3}}|[a-z]|[ivx]+)[.)]|\[\d+\])\s")
_LEADER = re.compile(r"\s?(?:[.·…_]\s?){5,}+(?=\S{0,12}$)")  # in a table of contents
_UNSPACED = re.compile(f"[{UNSPACED}\u3001-\u303f\uff01-\uff60]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-\u2010]$")
_UNREADABLE = re.compile("[\x00-\x1f\ufffd\ue000-\uf8ff]")
_SHORTEST_FULL_LINE = 9  # in ems


class Paragraph(NamedTuple):
    runs: list[Run]
    page: int  # on which it starts, from 1
    size: float
    context: str = ""  # or "heading", "header", "footer"

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class PdfText:
    def __init__(self, name: str, data: bytes) -> None:
        self.pages = pages = read_pages(name, data)
        _refuse_without_text(name, pages)
        headers = take_running_lines(pages, at_top=True)
        footers = take_running_lines(pages, at_top=False)
        lines = [line for page in pages for line in page.lines]
        text = "\n".join(line.text for line in lines)
        self.language = detect_language(text[len(text) // 4 :][:20_000])
        self._words = Counter(_WORD.findall(text.lower()))
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
        self._size = sizes.most_common(1)[0][0]

        leading, leftwards = _usual_leading(pages), reads_leftwards(text)
        boxes: list[Box] = []
        for page in pages:
            parts = [part for box in stack(page.lines, leading) for part in _split(box)]
            boxes += in_order(parts, leftwards)
        self.paragraphs = [self._paragraph(group) for group in _grouped(boxes)]
        self.paragraphs += [self._paragraph([line], "header") for line in headers]
        self.paragraphs += [self._paragraph([line], "footer") for line in footers]

    def _paragraph(self, lines: Sequence[Line], context: str = "") -> Paragraph:
        runs = list(lines[0].runs)
        for line, following in pairwise(lines):
            end, start = line.text, following.text
            if end.endswith("\u00ad") or self._is_broken(end, start):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            elif not (re.search(r"\S[-\u2010/]$", end) or _UNSPACED.match(end[-1:] + start[:1])):
                runs.append(Run(" ", between(runs[-1].style, following.runs[0].style)))
            runs += following.runs
        merged = [
            Run(_LEADER.sub("\t", "".join(run.text for run in same)), style)
            for style, same in groupby(runs, lambda run: run.style)
        ]
        context = context or ("heading" if self._is_heading(lines) else "")
        return Paragraph(merged, lines[0].page + 1, lines[0].size, context)

    def _is_heading(self, lines: Sequence[Line]) -> bool:
        first = lines[0]
        if len(lines) > 3 or not _WORD.search(first.text):
            return False
        is_alone = len(lines) == 1 and not _SENTENCE_END.search(first.text)
        return first.size > 1.15 * self._size or (
            is_alone and first.is_bold and first.size > 0.95 * self._size
        )

    def _is_broken(self, end: str, start: str) -> bool:
        """Whether a hyphen is there only because the line ends. The text's own spelling decides."""
        head, tail = _BROKEN_WORD.search(end), _WORD.match(start)
        if not (head and tail) or (tail[0][0].isupper() and not head[1].isupper()):
            return False
        first, second = head[1], tail[0].partition("-")[0]
        whole, hyphenated = (self._words[f"{first}{mark}{second}".lower()] for mark in ("", "-"))
        if whole or hyphenated:
            return whole > hyphenated
        language = self.language or "und"
        if not all(len(part) > 1 and is_known(part, language) for part in (first, second)):
            return True
        # Dictionaries list "wellknown" too, but it is rare beside its parts.
        is_odd = zipf(first + second, language) <= RARE and min(len(first), len(second)) > 3
        return is_known(first + second, language) and not is_odd


def _refuse_without_text(name: str, pages: Sequence[Page]) -> None:
    text = "".join(line.text for page in pages for line in page.lines)
    if not text:
        raise InputError(
            f"{name} has no text, only pictures of it, as a scan does. Ask for the file that it "
            "was made from, or have its text recognised (OCR) first."
        )
    if 2 * len(_UNREADABLE.findall(text)) > len(text):
        raise InputError(
            f"The text of {name} cannot be read, for its fonts do not say which letters they draw. "
            "Ask for the file that it was made from, or have its text recognised (OCR) first."
        )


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
    if line.page > last.page or line.baseline < last.baseline - line.size:
        return is_full and (line.text[0].islower() or len(paragraph) > 1)
    is_below = line.left < last.right and line.baseline - last.baseline < 2.6 * line.size
    return is_full and is_below and line.text[0].islower()  # in text with wider leading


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
    if _LEADER.search(end):
        return False
    is_ended = bool(_SENTENCE_END.search(end))
    room = (box.right - box.left) - (line.right - line.left)
    if not reads_leftwards(end):
        room = box.right - line.right
    first_word = 1 if _UNSPACED.match(start) else len(start.partition(" ")[0]) + 1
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
        line.right - line.left > _SHORTEST_FULL_LINE * line.size
        and not _SENTENCE_END.search(line.text)
        and not _LEADER.search(line.text)
        and not _LIST_ITEM.match(following.text)
        and line.is_bold == following.is_bold
    )
