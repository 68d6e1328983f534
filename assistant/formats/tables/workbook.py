"""Tables in Excel files. Cells are patched in place, since openpyxl drops what it cannot model."""

import io
import warnings
import zipfile
from copy import copy
from datetime import datetime
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.formats.package import (
    EXCEL,
    Element,
    Package,
    namespace,
    relationships_part,
)
from assistant.formats.spreadsheet.cells import fill, numbered
from assistant.formats.tables.columns import FindHeader, no_header
from assistant.formats.tables.sheets import Changes
from assistant.model.errors import InputError

MAX_CELLS = 10_000_000  # with the empty ones before a row's last

_XML_PARTS = (".xml", ".rels")


class WorkbookSheet:
    """The first sheet that has a header, visible ones before hidden ones."""

    def __init__(self, name: str, data: bytes, find: FindHeader, *, is_import: bool) -> None:
        self._package = Package(name, data, EXCEL)
        # The parts are held to our limits before openpyxl sees them.
        if is_import:
            _check_in_passing(name, data, self._package)
        else:
            for part in self._package.parts:
                if part.endswith(_XML_PARTS):
                    self._package.xml(part)
            self._package.verify()
        try:
            sheets = _read(name, data)
        except InputError:
            raise
        except Exception as error:  # openpyxl raises whatever the damage happens to cause
            raise self._package.damaged() from error
        headed = [(title, header) for title, rows in sheets.items() if (header := find(rows))]
        if not headed:
            raise no_header(name)
        self._title, self.header = min(headed, key=lambda sheet: sheet[1].row < 0)
        self.rows = sheets[self._title]
        self.faults: dict[int, str] = {}
        self.left_out = [
            title for title, rows in sheets.items() if title != self._title and any(map(any, rows))
        ]

    def write(self, column: int, changes: Changes) -> bytes:
        if not changes:
            return self._package.save()
        part = self._sheet_part()
        sheet = self._package.xml(part)
        formulas: list[Element] = []
        for index, row in numbered(sheet, "row"):
            if index in changes:
                cell = _cell(row, index, column)
                formulas += cell.iterchildren("{*}f")
                fill(cell, changes[index])
        if self.header.row in changes:
            _widen_like_left(sheet, column)
        if formulas:
            self._forget(formulas, sheet)
        for dimension in sheet.iterchildren("{*}dimension"):
            width = max(column + 1, *map(len, self.rows))
            dimension.set("ref", f"A1:{get_column_letter(width)}{len(self.rows)}")
        self._package.mark_changed(part)
        return self._package.save()

    def _sheet_part(self) -> str:
        main = self._package.main_part()
        sheets = self._package.xml(main).iter("{*}sheet")
        for sheet, part in self._package.referred_to(main, sheets):
            if sheet.get("name") == self._title:
                return part
        raise self._package.damaged()

    def _forget(self, formulas: list[Element], sheet: Element) -> None:
        """Excel calls a file damaged if anything still refers to a formula that is gone."""
        shared = {formula.get("si") for formula in formulas if formula.get("ref")} - {None}
        for cell in sheet.iter("{*}c"):
            cell[:] = [child for child in cell if child.get("si") not in shared]
        main = self._package.main_part()
        for link in self._package.relationships(main):
            if link.kind == "calcChain":  # a cache, which Excel rebuilds
                self._package.remove(link.part)
                for listing in (relationships_part(main), "[content_types].xml"):
                    root = self._package.xml(listing)
                    root[:] = [
                        entry
                        for entry in root
                        if entry.get("Id") != link.id
                        and entry.get("PartName", "").lower() != f"/{link.part}"
                    ]
                    self._package.mark_changed(listing)


class _NoDoctype:
    """A parser's target that builds nothing."""

    def doctype(self, *_: object) -> None:
        raise ValueError("It is forbidden here, and all that entities need.")

    def close(self) -> None:
        pass


def _check_in_passing(name: str, data: bytes, package: Package) -> None:
    """For a workbook that is only read: its trees would take many times the room of its cells."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = [part for part in archive.infolist() if part.filename.lower().endswith(_XML_PARTS)]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise too_large(name)
    target: Any = _NoDoctype()
    parser = etree.XMLParser(resolve_entities=False, no_network=True, target=target)
    try:
        for part in parts:
            etree.parse(archive.open(part), parser)
    except Exception as error:  # whatever the damage happens to cause
        raise package.damaged() from error


def _read(name: str, data: bytes) -> dict[str, list[list[str]]]:
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not save
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            sheet.reset_dimensions()  # some programs misstate them
            sheets[sheet.title] = rows = []
            for row in sheet.values:
                cells += len(row) or 1
                if cells > MAX_CELLS:
                    raise InputError(
                        f"{name} spans over {MAX_CELLS:,} cells, which is too many to open. "
                        "Copy the columns to translate into a new workbook, or split it."
                    )
                rows.append(["" if value is None else _shown(value) for value in row])
    return sheets


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime():
            return str(value).removesuffix(" 00:00:00")
    return unescape(str(value))


def _cell(row: Element, row_index: int, column: int) -> Element:
    """The cell in that column. A new one looks like the cell to its left."""
    cells = dict(numbered(row, "c"))
    if column in cells:
        return cells[column]
    cell = row.makeelement(
        namespace(row) + "c", r=f"{get_column_letter(column + 1)}{row_index + 1}"
    )
    left = [other for index, other in cells.items() if index < column]
    if left and (style := left[-1].get("s")):
        cell.set("s", style)
    row.insert(len(left), cell)
    row.attrib.pop("spans", "")
    return cell


def _widen_like_left(sheet: Element, column: int) -> None:
    """A new column is as wide as the one before it, unless it has a width of its own."""
    ranges = list(sheet.iterfind("{*}cols/{*}col"))
    if all(int(other.get("min", 0)) != column + 1 for other in ranges):
        for left in ranges:
            if left.get("max") == str(column) and left.get("hidden") not in ("1", "true"):
                left.addnext(new := copy(left))
                new.attrib.update({"min": str(column + 1), "max": str(column + 1)})
