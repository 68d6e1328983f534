"""TMX 1.1 to 1.4, streamed."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from assistant.formats import markup
from assistant.formats.listener import Listener
from assistant.formats.markup import BrokenRecord
from assistant.formats.memories.tmx_unit import read_unit, write_unit
from assistant.formats.package import Element
from assistant.formats.records import RecordReader
from assistant.language.languages import same_language
from assistant.model.errors import InputError
from assistant.model.memory import Unit


def read_tmx(path: Path, listener: Listener) -> Iterator[Unit]:
    return iter(_Reader(path, listener))


def write_tmx(output: BinaryIO, units: Iterable[Unit], header: str, source: str | None) -> None:
    """A header that came with the units is written as it was."""
    from importlib.metadata import version  # slow to load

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


class _Reader(RecordReader[Unit]):
    root, record, part = "tmx", "tu", "tuv"
    nouns = "unit", "units"
    _source_language = ""

    def _read(self, element: Element) -> Unit:
        return read_unit(element, self._source_language)

    def _refusal(self, opening: str) -> InputError:
        return InputError(f"{self._path.name} is not a TMX file. Export the memory again as TMX.")

    def _read_header(self, opening: str) -> None:
        _, start, rest = opening.partition("<header")
        if start:
            try:
                header = self._parse(start + rest.partition("<body")[0])
                self._source_language = header.get("srclang", "")
                self._listener.header(markup.serialised(header))
            except BrokenRecord as fault:
                self._report(f"{fault} It is left out.")
