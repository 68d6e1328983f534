"""Plain text: a block is a line, or several where a sentence was wrapped over them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from assistant.formats.blocks import Block, Label
from assistant.formats.encoding import TextFile, writable
from assistant.formats.pieces import Inline, Piece, to_pieces, to_text, unpad
from assistant.model.document import Document
from assistant.model.text import Span, Text

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_LINE_END = re.compile(r"\r\n|\r|\n")
_LIST_ITEM = re.compile(r"(?:[-*+•–—>#|]+|\(?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)])\s")
_FINISHED = re.compile(r"[.!?:;…。！？؟।۔][\"'”’»)\]]*$")
_USUAL_WIDTHS = range(40, 121)


class PlainText:
    notices = ()

    def __init__(self, document: Document) -> None:
        self.languages = document.source_language, document.target_language
        self._file = TextFile(document.name, document.data, self.languages)
        self._one_a_line = document.lines
        text = self._file.text
        lines = [Span(*line.span()) for line in _LINE.finditer(text)]
        self._paragraphs = (
            [[line] for line in lines] if document.lines else list(_paragraphs(text, lines))
        )
        self.blocks = [
            Block(_unwrapped(text, paragraph), splits=not document.lines)
            for paragraph in self._paragraphs
        ]

    def write(self, targets: Mapping[int, Text]) -> bytes:
        text = self._file.text
        first_end = _LINE_END.search(text)
        line_end = " " if self._one_a_line else first_end[0] if first_end else "\n"
        parts = []
        done = 0
        for index in sorted(targets):
            lines = self._paragraphs[index]
            wraps = [text[above.end : below.start] for above, below in pairwise(lines)]
            parts += [text[done : lines[0].start], _wrapped(targets[index], wraps, line_end)]
            done = lines[-1].end
        return self._file.save("".join(parts) + text[done:])


def _paragraphs(text: str, lines: Sequence[Span]) -> Iterator[list[Span]]:
    """Lines, grouped where it is plain to see that a sentence runs on."""
    unfinished = [
        (above, below)
        for above, below in pairwise(lines)
        if len(_LINE_END.findall(text, above.end, below.start)) == 1
        and not _FINISHED.search(above.of(text)[-8:])
        and not _LIST_ITEM.match(text, below.start)
        and "\t" not in above.of(text)
    ]
    wrapped = {
        above: below
        for above, below in unfinished
        if text[below.start].islower() and above.of(text).count(" ") >= 2
    }
    # Those show the file's width. A line that fills it runs on even before a capital or a digit.
    width = max((above.end - above.start for above in wrapped), default=0)
    if width in _USUAL_WIDTHS:
        for above, below in unfinished:
            length, next_word = above.end - above.start, below.of(text).split()[0]
            if width - len(next_word) <= length <= width + 10:
                wrapped[above] = below

    paragraph: list[Span] = []
    for line in lines:
        paragraph.append(line)
        if line not in wrapped:
            yield paragraph
            paragraph = []


def _unwrapped(text: str, lines: Sequence[Span]) -> Text:
    pieces = [Piece(lines[0].of(text))]
    for id, line in enumerate(lines[1:], 1):
        pieces += [Piece("", object=Inline(id, Label.UNSEEN)), Piece(" " + line.of(text))]
    return to_text(pieces)


def _wrapped(target: Text, wraps: Sequence[str], line_end: str) -> str:
    parts = []
    wrap = ""  # a short translation may bring several together, which must not leave a blank line
    for piece in unpad(to_pieces(target), range(len(wraps) + 1)):
        if piece.object:
            wrap = wraps[piece.object.id - 1]
        else:
            parts += [wrap, writable(piece.text).replace("\n", line_end)]
            wrap = ""
    return "".join(parts)
