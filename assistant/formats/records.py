"""XML files of many records, streamed. Each is cut out before parsing, so a fault stays in it."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Generic, TextIO, TypeVar

from assistant.formats import markup
from assistant.formats.listener import Listener
from assistant.formats.markup import BrokenRecord
from assistant.formats.package import Element
from assistant.model.errors import InputError
from assistant.model.memory import Problem

Record = TypeVar("Record")

MAX_RECORD_CHARACTERS = 10_000_000

_CHUNK = 2**16
_DECLARATION_BYTES = 400
_CUT_SHORT = "<?cut-short?>"  # ends the last piece of a file that lacks its end tags
# Comments and CDATA may hold what looks like a record. One that is open may close in the next
# chunk, and is broken if another opens first.
_OPAQUE = (
    r"!--(?:[^-]++|-(?!-))*+(?:-->{0})"
    r"|!\[CDATA\[(?:[^<\]]++|<(?!!\[CDATA\[)|\](?!\]>))*+(?:\]\]>{0})"
)
_SO_FAR, _WHOLE = _OPAQUE.format(r"|-*\Z"), _OPAQUE.format("")
_COMMENT = re.compile(rf"<(?=!--)(?:{_WHOLE})")
_PREFIX = re.compile(r"""\sxmlns:([\w.-]+)\s*=\s*("[^"<&]+"|'[^'<&]+')""")

codecs.register_error("undecoded", lambda error: (markup.UNDECODED, getattr(error, "end", 0)))


class RecordReader(Generic[Record]):
    """A format names its elements, each by a pattern, and reads one record."""

    root: str
    record: str
    part: str  # found only inside a record
    nouns: tuple[str, str]  # for one record, and for several

    def __init__(self, path: Path, listener: Listener) -> None:
        self._path, self._listener = path, listener
        self._number, self._line = 0, 0  # of the last record read; where the next piece starts
        self._prefixes = ""

    def __iter__(self) -> Iterator[Record]:
        name, size = self._path.name, self._path.stat().st_size
        with self._path.open("rb") as raw:
            try:
                for pieces in self._cut(_as_text(name, raw)):
                    yield from self._read_pieces(pieces)
                    self._listener.progress(raw.tell(), size)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise InputError(f"{name} is damaged. Ask for a new copy of it.") from error

    def _read(self, element: Element) -> Record:
        """Raises BrokenRecord."""
        raise NotImplementedError

    def _refusal(self, opening: str) -> InputError:
        """For a file without the root."""
        raise NotImplementedError

    def _read_header(self, opening: str) -> None:
        """Gets what comes before the first record, without comments."""

    def _read_pieces(self, pieces: list[str]) -> Iterator[Record]:
        if not self._line:
            self._read_opening(pieces.pop(0))
        elements: list[Element | None] = []
        with suppress(BrokenRecord):  # many at once is quicker, and nearly always works
            elements += markup.parse(self._wrapped("".join(pieces)))[0]
        if len(elements) != len(pieces):
            elements = [None] * len(pieces)
        for piece, element in zip(pieces, elements, strict=True):
            self._number += 1
            try:
                yield self._read(self._parse(self._trimmed(piece)) if element is None else element)
            except BrokenRecord as fault:
                self._report(str(fault), is_skipped=True)
            self._line += piece.count("\n")
        if pieces and pieces[-1].endswith(_CUT_SHORT):
            message = f"The file ends too early, so {self.nouns[1]} may be missing."
            self._listener.report(
                Problem(f"line {self._line}", f"{message} Ask for a new copy.", False)
            )

    def _read_opening(self, opening: str) -> None:
        bare = self._with_root(opening)
        prefixes = dict(_PREFIX.findall(bare))
        self._prefixes = "".join(f" xmlns:{name}={value}" for name, value in prefixes.items())
        self._line = 1 + opening.count("\n", 0, max(opening.find("<header"), 0))
        self._read_header(bare)
        self._line = 1 + opening.count("\n")
        if opening.endswith(_CUT_SHORT):
            raise InputError(
                f"{self._path.name} ends before its first {self.nouns[0]}, at line {self._line}. "
                "Ask for a new copy."
            )

    def _with_root(self, opening: str) -> str:
        if not re.search(rf"<(?:{self.root})[\s>/]", bare := _COMMENT.sub("", opening)):
            raise self._refusal(bare)
        return bare

    def _trimmed(self, piece: str) -> str:
        """After the last record come the file's end tags, and after them perhaps another file."""
        ends = re.finditer(rf"<(?:(/(?:{self.record})\s*>)|{_WHOLE})", piece)
        end = next((found.end() for found in ends if found.lastindex), len(piece))
        if re.search(rf"<(?:{self.part})[\s>]", _COMMENT.sub("", piece[end:])):
            tag = piece[piece.rfind("</", 0, end) + 2 : end]
            self._report(f"The {self.nouns[0]} after it lacks its <{tag}.", is_skipped=True)
        return piece[:end]

    def _parse(self, piece: str) -> Element:
        parsed, note = markup.parse_cleaned(self._wrapped(piece))
        if note:
            self._report(note)
        return parsed[0][0]

    def _wrapped(self, xml: str) -> str:
        return f"<body{self._prefixes}>{xml}</body>"

    def _report(self, message: str, *, is_skipped: bool = False) -> None:
        what = f"{self.nouns[0]} {self._number}" if self._number else "header"
        self._listener.report(Problem(f"{what}, line {self._line}", message, is_skipped))

    def _cut(self, text: TextIO) -> Iterator[list[str]]:
        """What comes before the first record, then each record with whatever follows it."""
        rest, is_opening = "", True
        while True:
            chunk = text.read(max(_CHUNK, len(rest)))
            rest += chunk
            opaque = _WHOLE if not chunk or len(rest) > MAX_RECORD_CHARACTERS else _SO_FAR
            found = re.finditer(rf"<(?:({self.record})[\s>/]|{opaque})", rest)
            starts = [start.start() for start in found if start.lastindex]
            bounds = [0, *starts] if is_opening else starts
            if pieces := [rest[start:end] for start, end in pairwise(bounds)]:
                yield pieces
                rest, is_opening = rest[bounds[-1] :], False
            if not chunk:
                is_whole = re.search(rf"</(?:{self.root})\b|<(?:{self.root})\s*/>", rest)
                yield [rest if is_whole else rest + _CUT_SHORT]
                return
            if len(rest) > MAX_RECORD_CHARACTERS:
                if is_opening:
                    self._with_root(rest)
                raise InputError(
                    f"{self._path.name} has one {self.nouns[0]} or header of over "
                    f"{MAX_RECORD_CHARACTERS:,} characters, at line {self._line or 1}. "
                    "Remove it in the program that made the file."
                )


def _as_text(name: str, raw: io.BufferedReader) -> TextIO:
    """XML states its encoding in its first bytes, and is otherwise in UTF-8."""
    import chardet

    stream = gzip.GzipFile(fileobj=raw) if name.lower().endswith(".gz") else raw
    start = stream.read(_DECLARATION_BYTES)
    stream.seek(0)
    start = start[: start.find(b">") // 4 * 4 + 4] or start  # the text itself would only mislead
    found = chardet.detect(start, prefer_superset=False, compat_names=False)["encoding"]
    return io.TextIOWrapper(stream, "utf-8" if found in (None, "ascii") else found, "undecoded")
