"""Reading and writing a memory in whichever format a file's name says."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, cast

from assistant.formats.documents import BILINGUAL, CATALOGUES
from assistant.formats.listener import Listener
from assistant.formats.memories.bilingual import read_bilingual
from assistant.formats.memories.tables import read_table, write_table
from assistant.formats.memories.tmx import read_tmx, write_tmx
from assistant.formats.memories.trados import read_trados
from assistant.formats.tables.columns import require_languages
from assistant.formats.tables.writing import MAX_WORKBOOK_ROWS
from assistant.language.languages import parse_language
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit

_TMX = (".tmx", ".tmx.gz")
WRITABLE = (*_TMX, ".xlsx", ".csv", ".tsv", ".csv.gz", ".tsv.gz")
READABLE = (*WRITABLE, ".txt", ".txt.gz", ".sdltm", *BILINGUAL, *CATALOGUES)


def read_units(
    path: Path,
    report: Callable[[Problem], None],
    *,
    source: str | None = None,
    target: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    header: Callable[[str], None] = lambda native: None,
) -> Iterator[Unit]:
    """In all its languages. Those given supply what a table leaves out, and must be in the file."""
    asked = source and parse_language(source), target and parse_language(target)
    listener, name = Listener(report, progress, header), path.name.lower()
    try:
        if not name.endswith(READABLE):
            raise InputError(
                f"{path.name} is not a memory that Foreword can read. "
                "Export it as TMX, or save it as a table (.xlsx, .csv or .tsv)."
            )
        if name.endswith((*_TMX, ".sdltm")):
            read = read_trados if name.endswith(".sdltm") else read_tmx
            if any(asked):  # usually settled by the first unit
                units = read(path, Listener())
                require_languages(
                    path.name, asked, (v.language for unit in units for v in unit.variants)
                )
            yield from read(path, listener)
        elif name.endswith((*BILINGUAL, *CATALOGUES)):
            yield from read_bilingual(path, listener, asked)
        else:
            yield from read_table(path, listener, asked)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def check_writable(name: str, count: int) -> None:
    if not name.lower().endswith(WRITABLE):
        raise InputError(
            f"A memory cannot be written to {name}. End it in .tmx, .xlsx, .csv or .tsv."
        )
    if name.lower().endswith(".xlsx") and count >= MAX_WORKBOOK_ROWS:
        raise InputError(
            f"{name} cannot hold {count:,} units: Excel takes {MAX_WORKBOOK_ROWS:,} rows. "
            "Export to .tmx or .tsv."
        )


def write_units(
    output: BinaryIO,
    name: str,
    units: Iterable[Unit],
    languages: Sequence[str],
    header: str = "",
    source: str | None = None,
) -> None:
    """A table gets a column for each language. A TMX gets the header, or names the source."""
    with ExitStack() as stack:
        if name.lower().endswith(".gz"):
            zipped = gzip.GzipFile("", "wb", 6, output, mtime=0)
            output = cast(BinaryIO, stack.enter_context(zipped))
        if name.lower().endswith(_TMX):
            write_tmx(output, units, header, source)
        else:
            write_table(output, name, units, languages)
