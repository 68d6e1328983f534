"""Excel calls a file damaged unless a table's columns are named as its header cells read."""

import re
from collections.abc import Iterator
from itertools import count

from assistant.formats.package import Element, Package, child
from assistant.formats.spreadsheet.cells import Book, escaped, fill, numbered, place, unescaped
from assistant.formats.spreadsheet.strings import SHORT_LENGTH, within_limit

_FORMULAS = (
    "{*}f", "{*}formula", "{*}formula1", "{*}formula2", "{*}definedName",
    "{*}calculatedColumnFormula", "{*}totalsRowFormula",
)  # fmt: skip
_NAME = r"(?:'.|[^\[\]'])*"  # an apostrophe escapes the next character
_COLUMN = re.compile(rf"\[({_NAME})\]", re.DOTALL)
# Text in quotation marks and a quoted sheet name are matched only to be passed over.
_REFERENCE = re.compile(
    rf""""[^"]*"|'[^']*'|(?<![\w.\\])([\w.\\]*+)(\[(?:'.|[^\[\]']|\[{_NAME}\])*+\])""", re.DOTALL
)

Renamed = dict[str, dict[str, str]]  # by table and old name, both in lower case


def keep_in_step(package: Package, book: Book) -> None:
    renamed: Renamed = {}
    tables = {}
    for sheet in book.sheets:
        parts = package.related([sheet.part], {"table": ""})
        rows = dict(numbered(sheet.root, "row")) if parts else {}
        for part in parts:
            table = package.xml(part)
            tables[part] = name = table.get("displayName", "").lower()
            names, has_filled = _rename_columns(table, rows, book)
            if names:
                renamed[name] = names
            if _relabel_totals(table, rows, book) or names:
                package.mark_changed(part)
            if has_filled:
                package.mark_changed(sheet.part)
    if renamed:
        for part in (book.main, *(sheet.part for sheet in book.sheets), *tables):
            for formula in package.xml(part).iter(*_FORMULAS):
                if "[" in (old := formula.text or ""):
                    formula.text = _rewritten(old, renamed, tables.get(part, ""))
                    if formula.text != old:
                        package.mark_changed(part)


def _rename_columns(
    table: Element, rows: dict[int, Element], book: Book
) -> tuple[dict[str, str], bool]:
    """The new names, and whether a cell had to change because two translations were alike."""
    names: dict[str, str] = {}
    has_filled = False
    if table.get("headerRowCount") == "0":
        return names, has_filled
    taken: set[str] = set()
    for column, cell in _columns(table, rows, 0):
        old = unescaped(column.get("name", ""))
        text = old if cell is None or book.string(cell) is None else book.text(cell) or old
        choices = (f"{text}{number}" if number > 1 else text for number in count(1))
        name = next(choice for choice in choices if choice.lower() not in taken)
        taken.add(name.lower())
        if name != text and cell is not None:
            fill(cell, name)
            has_filled = True
        if name != old:
            within_limit(name, SHORT_LENGTH, "table's column name")
            column.set("name", escaped(name, "\n\t"))
            names[old.lower()] = name
    return names, has_filled


def _relabel_totals(table: Element, rows: dict[int, Element], book: Book) -> bool:
    changed = False
    if table.get("totalsRowCount", "0") != "0":
        for column, cell in _columns(table, rows, -1):
            if cell is not None and column.get("totalsRowLabel") and child(cell, "f") is None:
                label = escaped(book.text(cell), "\n\t")
                changed |= label != column.get("totalsRowLabel")
                column.set("totalsRowLabel", label)
    return changed


def _columns(
    table: Element, rows: dict[int, Element], edge: int
) -> Iterator[tuple[Element, Element | None]]:
    """Each column, with its cell in the table's first or last row."""
    corners = [place(corner) for corner in table.get("ref", "").split(":")]
    row = rows.get(corners[edge][0])
    cells = {} if row is None else dict(numbered(row, "c"))
    for index, column in enumerate(table.iterfind("{*}tableColumns/{*}tableColumn"), corners[0][1]):
        yield column, cells.get(index)


def _rewritten(formula: str, renamed: Renamed, own_table: str) -> str:
    def reference(found: re.Match[str]) -> str:
        names = renamed.get(found[1].lower() or own_table) if found[2] else None
        if not names:
            return found[0]

        def column(bracket: re.Match[str]) -> str:
            new = names.get(re.sub(r"(?s)'(.)", r"\1", bracket[1]).lower())
            if new is None or bracket[1].startswith("#"):  # such as [#Headers]
                return bracket[0]
            return "[" + re.sub(r"[\[\]#'@]", r"'\g<0>", new) + "]"

        return found[1] + _COLUMN.sub(column, found[2])

    return _REFERENCE.sub(reference, formula)
