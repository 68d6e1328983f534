"""A grid of cells under a header, whichever kind of file holds it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from assistant.formats.tables.columns import Header, Languages
from assistant.model.document import Notice

Changes = Mapping[int, str]  # new text for one column, by row


class Sheet(Protocol):
    """Rows and columns count from 0, and empty rows count too."""

    @property
    def rows(self) -> Sequence[Sequence[str]]: ...

    @property
    def header(self) -> Header: ...

    @property
    def notices(self) -> Sequence[Notice]: ...

    def write(self, column: int, changes: Changes) -> bytes: ...


def open_sheet(name: str, data: bytes, languages: Languages) -> Sheet:
    if name.lower().endswith(".xlsx"):
        from assistant.formats.tables.workbook import WorkbookSheet

        return WorkbookSheet(name, data, languages)
    from assistant.formats.tables.delimited import DelimitedSheet

    return DelimitedSheet(name, data, languages)


def cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""
