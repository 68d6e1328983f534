"""A grid of cells under a header, whichever kind of file holds it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.formats.tables.columns import FindHeader, Header, Languages, find_header

Changes = Mapping[int, str]  # new text for one column, by row

_FORMULA = re.compile(r"'*(?!-\d[\d\s.,%]*$)[=+\-@]")  # a negative number is none


class Sheet(Protocol):
    """Rows and columns count from 0, and empty rows count too."""

    @property
    def rows(self) -> Sequence[Sequence[str]]: ...

    @property
    def header(self) -> Header: ...

    @property
    def left_out(self) -> Sequence[str]:
        """The titles of a workbook's other sheets."""

    @property
    def faults(self) -> Mapping[int, str]:
        """What is wrong with each row that cannot be read, if the sheet was opened tolerantly."""

    def write(self, column: int, changes: Changes) -> bytes: ...


def open_sheet(name: str, data: bytes, languages: Languages, *, tolerant: bool = False) -> Sheet:
    find = partial(find_header, asked=languages)
    return find_sheet(name, data, find, languages, tolerant=tolerant)


def find_sheet(
    name: str, data: bytes, find: FindHeader, languages: Languages, *, tolerant: bool
) -> Sheet:
    if name.lower().endswith(".xlsx"):
        from assistant.formats.tables.workbook import WorkbookSheet

        return WorkbookSheet(name, data, find, is_import=tolerant)
    from assistant.formats.tables.delimited import DelimitedSheet

    return DelimitedSheet(name, data, find, tolerant, languages)


def read_whole(path: Path) -> bytes:
    if path.stat().st_size > MAX_UNPACKED_BYTES:
        raise too_large(path.name)
    return path.read_bytes()


def cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def guarded(text: str) -> str:
    """A spreadsheet runs a text file's cell as a formula, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text
