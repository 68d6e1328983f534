"""TMX 1.1 to 1.4, streamed. Units are cut out before parsing, so a broken one harms no other."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from itertools import chain, pairwise
from pathlib import Path
from typing import BinaryIO, TextIO

from assistant.formats.memories import markup
from assistant.formats.memories.listener import Listener
from assistant.formats.memories.markup import BrokenUnit
from assistant.formats.memories.tmx_unit import read_unit, write_unit
from assistant.formats.package import Element
from assistant.language.languages import same_language
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit

MAX_UNIT_CHARACTERS = 10_000_000

_CHUNK = 2**16
_DECLARATION_BYTES = 400
_CUT_SHORT = "<?cut-short?>"  # ends the last piece of a file that lacks its end tags
# Comments and CDATA may hold what looks like a unit. One that is open may close in the next chunk,
# and is broken if another opens first.
_OPAQUE = (
    r"!--(?:[^-]++|-(?!-))*+(?:-->{0})"
    r"|!\[CDATA\[(?:[^<\]]++|<(?!!\[CDATA\[)|\](?!\]>))*+(?:\]\]>{0})"
)
_SO_FAR, _WHOLE = _OPAQUE.format(r"|-*\Z"), _OPAQUE.format("")
_STARTS_SO_FAR = re.compile(rf"<(?:(tu)[\s>/]|{_SO_FAR})")
_STARTS_AT_LAST = re.compile(rf"<(?:(tu)[\s>/]|{_WHOLE})")
_ENDS = re.compile(rf"<(?:(/tu\s*>)|{_WHOLE})")
_COMMENT = re.compile(rf"<(?=!--)(?:{_WHOLE})")
_ROOT = re.compile(r"<tmx[\s>]")
_PREFIX = re.compile(r"""\sxmlns:([\w.-]+)\s*=\s*("[^"<&]+"|'[^'<&]+')""")

codecs.register_error("undecoded", lambda error: (markup.UNDECODED, getattr(error, "end", 0)))


def read_tmx(path: Path, listener: Listener) -> Iterator[Unit]:
    size = path.stat().st_size
    with path.open("rb") as raw:
        reader = _Reader(path.name, listener)
        try:
            for pieces in _cut(path.name, _as_text(path.name, raw)):
                yield from reader.read(pieces)
                listener.progress(raw.tell(), size)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path.name} is damaged. Ask for a new copy of it.") from error


def write_tmx(output: BinaryIO, units: Iterable[Unit], header: str, source: str | None) -> None:
    """A header that came with the units is written as it was."""
    rest = iter(units)
    first = next(rest, None)
    tags = [variant.language for variant in first.variants] if first else []
    own = {
        "creationtool": "Foreword",
        "creationtoolversion": version("foreword"),
        "segtype": "sentence",
        "o-tmf": "Foreword",
        "adminlang": "en",
        "srclang": next((tag for tag in tags if same_language(tag, source or tag)), "*all*"),
        "datatype": "plaintext",
    }
    header = header or f"<header{markup.attributes(own)}/>"
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n{header}\n<body>\n'
    body = map(write_unit, chain([first] if first else [], rest))
    output.writelines(map(str.encode, chain([start], body, ["</body>\n</tmx>\n"])))


class _Reader:
    def __init__(self, name: str, listener: Listener) -> None:
        self._name, self._listener = name, listener
        self._number, self._line = 0, 0  # of the last unit read; where the next piece starts
        self._prefixes = self._source_language = ""

    def read(self, pieces: list[str]) -> Iterator[Unit]:
        if not self._line:
            self._read_opening(pieces.pop(0))
        elements: list[Element | None] = []
        with suppress(BrokenUnit):  # many at once is quicker, and nearly always works
            elements += markup.parse(self._wrapped("".join(pieces)))[0]
        if len(elements) != len(pieces):
            elements = [None] * len(pieces)
        for piece, element in zip(pieces, elements, strict=True):
            self._number += 1
            try:
                tu = self._parse(self._trimmed(piece)) if element is None else element
                yield read_unit(tu, self._source_language)
            except BrokenUnit as fault:
                self._report(str(fault), is_skipped=True)
            self._line += piece.count("\n")
        if pieces and pieces[-1].endswith(_CUT_SHORT):
            message = "The file ends too early, so units may be missing. Ask for a new copy."
            self._listener.report(Problem(f"line {self._line}", message, False))

    def _read_opening(self, opening: str) -> None:
        bare = _COMMENT.sub("", opening)
        if not _ROOT.search(bare):
            raise _not_tmx(self._name)
        before, start, rest = bare.partition("<header")
        prefixes = dict(_PREFIX.findall(before))
        self._prefixes = "".join(f" xmlns:{name}={value}" for name, value in prefixes.items())
        self._line = 1 + opening.count("\n", 0, max(opening.find("<header"), 0))
        if start:
            try:
                header = self._parse(start + rest.partition("<body")[0])
                self._source_language = header.get("srclang", "")
                self._listener.header(markup.serialised(header))
            except BrokenUnit as fault:
                self._report(f"{fault} It is left out.")
        if opening.endswith(_CUT_SHORT):
            raise InputError(f"{self._name} ends before its first unit. Ask for a new copy.")
        self._line = 1 + opening.count("\n")

    def _trimmed(self, piece: str) -> str:
        """After the last unit come the file's end tags, and after them perhaps another file."""
        end = next((found.end() for found in _ENDS.finditer(piece) if found.lastindex), len(piece))
        if "<tuv" in _COMMENT.sub("", piece[end:]):
            self._report("The unit after it lacks its <tu>.", is_skipped=True)
        return piece[:end]

    def _parse(self, piece: str) -> Element:
        parsed, note = markup.parse_cleaned(self._wrapped(piece))
        if note:
            self._report(note)
        return parsed[0][0]

    def _wrapped(self, xml: str) -> str:
        return f"<body{self._prefixes}>{xml}</body>"

    def _report(self, message: str, *, is_skipped: bool = False) -> None:
        what = f"unit {self._number}" if self._number else "header"
        self._listener.report(Problem(f"{what}, line {self._line}", message, is_skipped))


def _as_text(name: str, raw: io.BufferedReader) -> TextIO:
    """XML states its encoding in its first bytes, and is otherwise in UTF-8."""
    import chardet

    stream = gzip.GzipFile(fileobj=raw) if name.lower().endswith(".gz") else raw
    start = stream.read(_DECLARATION_BYTES)
    stream.seek(0)
    start = start[: start.find(b">") // 4 * 4 + 4] or start  # the text itself would only mislead
    found = chardet.detect(start, prefer_superset=False, compat_names=False)["encoding"]
    return io.TextIOWrapper(stream, "utf-8" if found in (None, "ascii") else found, "undecoded")


def _cut(name: str, text: TextIO) -> Iterator[list[str]]:
    """What comes before the first unit, then each unit with whatever follows it."""
    rest, is_opening = "", True
    while True:
        chunk = text.read(max(_CHUNK, len(rest)))
        rest += chunk
        is_late = not chunk or len(rest) > MAX_UNIT_CHARACTERS
        pattern = _STARTS_AT_LAST if is_late else _STARTS_SO_FAR
        starts = [found.start() for found in pattern.finditer(rest) if found.lastindex]
        bounds = [0, *starts] if is_opening else starts
        if pieces := [rest[start:end] for start, end in pairwise(bounds)]:
            yield pieces
            rest, is_opening = rest[bounds[-1] :], False
        if not chunk:
            yield [rest if "</tmx" in rest else rest + _CUT_SHORT]
            return
        if len(rest) > MAX_UNIT_CHARACTERS:
            if is_opening and not _ROOT.search(rest):
                raise _not_tmx(name)
            raise InputError(
                f"{name} has a unit or header of over {MAX_UNIT_CHARACTERS:,} characters. "
                "Remove it in the program that made the file."
            )


def _not_tmx(name: str) -> InputError:
    return InputError(f"{name} is not a TMX file. Export the memory again as TMX.")
