"""Rebuilds a PDF's paragraphs from its lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.pdf.breaks import LEADER, SENTENCE_END, UNSPACED_SIGN, lines_by_paragraph
from assistant.formats.pdf.glyphs import Run, between
from assistant.formats.pdf.lines import Line
from assistant.formats.pdf.margins import take_running_lines
from assistant.formats.pdf.pages import Page, read_pages
from assistant.language.detection import detect_language
from assistant.language.frequencies import RARE, zipf
from assistant.language.lemmas import is_known
from assistant.model.errors import InputError

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-\u2010]$")
_UNREADABLE = re.compile("[\x00-\x1f\ufffd\ue000-\uf8ff]")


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

        self.paragraphs = list(
            map(self._paragraph, lines_by_paragraph(pages, reads_leftwards(text)))
        )
        self.paragraphs += [self._paragraph([line], "header") for line in headers]
        self.paragraphs += [self._paragraph([line], "footer") for line in footers]

    def _paragraph(self, lines: Sequence[Line], context: str = "") -> Paragraph:
        runs = list(lines[0].runs)
        for line, following in pairwise(lines):
            end, start = line.text, following.text
            if end.endswith("\u00ad") or self._is_broken(end, start):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            elif not (
                re.search(r"\S[-\u2010/]$", end) or UNSPACED_SIGN.match(end[-1:] + start[:1])
            ):
                runs.append(Run(" ", between(runs[-1].style, following.runs[0].style)))
            runs += following.runs
        merged = [
            Run(LEADER.sub("\t", "".join(run.text for run in same)), style)
            for style, same in groupby(runs, lambda run: run.style)
        ]
        context = context or ("heading" if self._is_heading(lines) else "")
        return Paragraph(merged, lines[0].page + 1, lines[0].size, context)

    def _is_heading(self, lines: Sequence[Line]) -> bool:
        first = lines[0]
        if len(lines) > 3 or not _WORD.search(first.text):
            return False
        is_alone = len(lines) == 1 and not SENTENCE_END.search(first.text)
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
