"""Tells a table of sources and targets from a workbook that is to be translated in place."""

from collections.abc import Sequence

from assistant.formats.blocks import Format
from assistant.formats.package import EXCEL, Element, Package
from assistant.formats.spreadsheet.cells import Book, numbered
from assistant.formats.spreadsheet.workbook import Workbook
from assistant.formats.tables.columns import HEADER_ROWS, Languages, find_header
from assistant.formats.tables.table import Table
from assistant.model.document import Document


def table_or_workbook(document: Document) -> Format:
    return Table(document) if is_table(document) else Workbook(document)


def is_table(document: Document) -> bool:
    package = Package(document.name, document.data, EXCEL)
    book = Book(package)
    asked = document.source_language, document.target_language
    for sheet in book.sheets:
        try:
            if _has_header(_top_rows(book, sheet.root), asked):
                return True
        except ValueError as error:
            raise package.damaged(f'the sheet "{sheet.title}"') from error
    return False


def _top_rows(book: Book, sheet: Element) -> list[list[str]]:
    """Only the cells that are filled."""
    rows = []
    for index, row in numbered(sheet, "row"):
        if index >= HEADER_ROWS:
            break
        if texts := [
            text for cell in row.iterchildren("{*}c") if (text := book.text(cell).strip())
        ]:
            rows.append(texts)
    return rows


def _has_header(rows: Sequence[Sequence[str]], asked: Languages) -> bool:
    """Any sheet of data may list languages, or say what the source of its figures is."""
    header = find_header(rows, asked)
    if header and header.size == 1:  # a column headed "ID" is none of Indonesian
        header = find_header(rows, (None, None))
    if header is None:
        return False
    row, roles = rows[header.row], dict(header.roles)
    if header.size > 1 and ("source" in roles or header.size == len(row)):
        return True
    titles = rows[: header.row]
    if any(len(title) >= max(len(row), 2) for title in titles):
        return False  # it stands among the data
    if header.size > 1:
        return True
    if "source" in roles:
        return "source" in row or (len(row) <= 2 and not titles)
    return not titles or len(row) > 1
