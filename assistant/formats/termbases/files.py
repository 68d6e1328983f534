"""Reading and writing a termbase in whichever format a file's name says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from assistant.formats.listener import Listener
from assistant.formats.tables.columns import Languages, require_languages
from assistant.formats.termbases.table_writing import write_table
from assistant.formats.termbases.tables import TermTable
from assistant.formats.termbases.tbx import TbxReader, only_a_definition
from assistant.formats.termbases.tbx_writing import write_tbx
from assistant.model.errors import InputError
from assistant.model.term import Entry
from assistant.model.term_table import Layout, Preview

_XML = (".tbx", ".tbxm", ".xml", ".tbx.gz", ".xml.gz")
_TABLES = (".xlsx", ".csv", ".tsv", ".txt", ".tab", ".utf8", ".csv.gz", ".tsv.gz", ".txt.gz")
READABLE = (*_XML, *_TABLES)
WRITABLE = (".tbx", ".xlsx", ".csv", ".tsv")


def is_table(path: Path) -> bool:
    return path.name.lower().endswith(_TABLES)


def read_entries(
    path: Path, listener: Listener, asked: Languages = (None, None), layout: Layout | None = None
) -> Iterator[Entry]:
    """In all its languages. Those asked for supply what a table leaves out, and must be there."""
    with _reading(path):
        if is_table(path):
            table = TermTable(path, asked)
            yield from table.entries(layout or table.layout(), listener)
            return
        if any(asked):  # usually settled by the first entry
            entries = TbxReader(path, Listener())
            require_languages(path.name, asked, (t.language for e in entries for t in e.terms))
        yield from TbxReader(path, listener)


def preview(
    path: Path, asked: Languages, header_row: int | None = None, headings: Sequence[str] = ()
) -> Preview:
    """How a table would be read. What is given stands in for what would be guessed."""
    with _reading(path):
        if not is_table(path):
            raise InputError(f"{path.name} is not a table, so it has no columns.")
        table = TermTable(path, asked)
        return table.preview(table.layout(header_row, headings))


def check_writable(name: str) -> None:
    if not name.lower().endswith(WRITABLE):
        raise InputError(
            f"A termbase cannot be written to {name}. End it in .tbx, .xlsx, .csv or .tsv."
        )


def write_entries(
    output: BinaryIO,
    name: str,
    entries: Callable[[], Iterable[Entry]],
    languages: Sequence[str],
    title: str,
) -> None:
    """A table has its languages in the order given."""
    if name.lower().endswith(".tbx"):
        write_tbx(output, entries(), title)
    else:
        write_table(output, name, entries, languages)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    name = path.name.lower()
    if name.endswith(".xdt"):
        raise only_a_definition(path.name)
    if not name.endswith(READABLE):
        how = "Export it as TBX, or save it as a table (.xlsx, .csv or .tsv)."
        if name.endswith((".sdltb", ".mdb")):
            how = "In MultiTerm, export it as XML, and import that."
        raise InputError(f"{path.name} is not a termbase that Foreword can read. {how}")
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
