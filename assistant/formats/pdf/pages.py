"""A PDF's lines of text, each with its place on the page."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from assistant.formats.pdf.glyphs import Glyph, Style
from assistant.formats.pdf.lines import Line, find_lines
from assistant.model.errors import InputError

MAX_PAGES = 10_000
MAX_CHARACTERS = 20_000_000

_LOCK = threading.Lock()  # PDFium cannot be called from two threads at once
_LINE_END_HYPHENS = "\x02\ufffe"  # what PDFium puts in their place
_BOLD = re.compile(rb"bold|black|heavy|demi|CMBX|SFBX|-Medi", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|oblique|CMTI|SFTI|CMSL|-It\b", re.IGNORECASE)


class Page(NamedTuple):
    width: float
    height: float
    lines: list[Line]  # in the order in which they are drawn
    has_images: bool


def read_pages(name: str, data: bytes) -> list[Page]:
    with _LOCK:
        try:
            with pypdfium2.PdfDocument(data) as document:
                return list(_pages(name, document))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError(
                    f"{name} is protected by a password. Ask for a copy without one, or for the "
                    "file that it was made from."
                ) from error
            raise InputError(f"{name} is damaged, or is not a PDF. Ask for a new copy.") from error


def _pages(name: str, document: Any) -> Iterator[Page]:
    allowance = MAX_CHARACTERS
    for number in range(len(document)):
        page = document[number]
        text = page.get_textpage()
        allowance -= text.count_chars()
        if allowance < 0 or len(document) > MAX_PAGES:
            raise InputError(
                f"{name} is too large to open: over {MAX_PAGES:,} pages or {MAX_CHARACTERS:,} "
                "characters. Split it into smaller files."
            )
        frame = _Frame(text, page.get_bbox())
        lines = find_lines(number, _glyphs(text.raw, text.count_chars(), frame))
        has_images = any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
        yield Page(frame.width, frame.height, lines, has_images)
        page.close()


class _Frame:
    """The page, turned so that most of its text is upright."""

    def __init__(self, text: Any, box: tuple[float, float, float, float]) -> None:
        count = text.count_chars()
        sample = range(0, count, count // 25 + 1)
        turns = Counter(_turns(text.raw, index) for index in sample)
        self.turns = max(turns, key=turns.__getitem__, default=0)
        self._across, self._down = [
            ((1, 0), (0, -1)), ((0, -1), (-1, 0)), ((-1, 0), (0, 1)), ((0, 1), (1, 0))
        ][self.turns]  # fmt: skip
        self._left = self._top = 0.0
        xs, ys = zip(self.point(*box[:2]), self.point(*box[2:]), strict=True)
        self._left, self._top = min(xs), min(ys)
        self.width, self.height = max(xs) - min(xs), max(ys) - min(ys)

    def point(self, x: float, y: float) -> tuple[float, float]:
        (a, b), (c, d) = self._across, self._down
        return a * x + b * y - self._left, c * x + d * y - self._top


def _turns(text: Any, index: int) -> int:
    """Quarter turns, clockwise."""
    return round(float(pdfium.FPDFText_GetCharAngle(text, index)) / (math.pi / 2)) % 4


def _glyphs(text: Any, count: int, frame: _Frame) -> Iterator[Glyph]:
    box, matrix, font = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.create_string_buffer(256)
    x, y = ctypes.c_double(), ctypes.c_double()
    follows_space, known = False, None
    for index in range(count):
        code = pdfium.FPDFText_GetUnicode(text, index)
        character = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if character.isspace() and character not in "\u00a0\u202f":
            follows_space = True
            continue
        # The characters of one drawing operation share their font and baseline.
        operation = ctypes.cast(pdfium.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value
        if is_apart := known is None or operation != known:
            known = operation
            pdfium.FPDFText_GetMatrix(text, index, matrix)
            scale = math.hypot(matrix.c, matrix.d)
            size = max(abs(pdfium.FPDFText_GetFontSize(text, index)) * scale, 1.0)
            font.value = b""
            pdfium.FPDFText_GetFontInfo(text, index, font, len(font), None)
            style = Style(bool(_BOLD.search(font.value)), bool(_ITALIC.search(font.value)))
            pdfium.FPDFText_GetCharOrigin(text, index, x, y)
            baseline = frame.point(x.value, y.value)[1]
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        one, other = frame.point(box.left, box.top)[0], frame.point(box.right, box.bottom)[0]
        character = "-" if character in _LINE_END_HYPHENS else character
        left, right = min(one, other), max(one, other)
        yield Glyph(character, left, right, baseline, size, style, follows_space, is_apart)
        follows_space = False
