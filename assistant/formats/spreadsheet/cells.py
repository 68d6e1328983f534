"""A workbook's sheets, and the text of their cells."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from assistant.formats.office.looks import is_true
from assistant.formats.package import XML_SPACE, Element, Package, child, namespace

COLUMNS = 16_384

_PLACE = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d+)")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Worksheet(NamedTuple):
    title: str
    part: str
    root: Element
    is_hidden: bool


class Book:
    def __init__(self, package: Package) -> None:
        self.main = main = package.main_part("workbook")
        entries = package.referred_to(main, package.xml(main).iterfind("{*}sheets/{*}sheet"))
        self.sheets = [
            Worksheet(
                entry.get("name", ""),
                part,
                package.xml(part),
                entry.get("state", "visible") != "visible",
            )
            for entry, part in entries
        ]
        self.strings_part = next(iter(package.related([main], {"sharedStrings": ""})), "")
        shared = package.xml(self.strings_part).iterchildren("{*}si") if self.strings_part else ()
        self._shared = {str(index): string for index, string in enumerate(shared)}

    def string(self, cell: Element) -> Element | None:
        """What holds the text that was typed into it. A number or a formula has none."""
        kind = cell.get("t")
        if kind not in ("s", "inlineStr") or child(cell, "f") is not None:
            return None
        if kind == "inlineStr":
            return child(cell, "is")
        return self._shared.get(cell.findtext("{*}v", "").strip())

    def text(self, cell: Element) -> str:
        string = self.string(cell)
        if string is None:
            return cell.findtext("{*}v", "")
        texts = (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t"))
        return unescaped("".join(text.text or "" for text in texts))


def numbered(parent: Element, name: str) -> Iterator[tuple[int, Element]]:
    """Rows or cells with their index. One that does not state it follows the one before."""
    index = -1
    for element in list(parent.iter(namespace(parent) + name)):
        if stated := element.get("r"):
            index = int(stated) - 1 if name == "row" else _column(stated.rstrip("0123456789"))
        else:
            index += 1
        yield index, element


def place(reference: str) -> tuple[int, int]:
    """The row and column of "B7", from 0."""
    if not (found := _PLACE.fullmatch(reference)):
        raise ValueError(reference)
    return int(found[2]) - 1, _column(found[1])


def cells(sheet: Element, tables: Iterable[Element]) -> Iterator[tuple[Element, bool]]:
    """Each with whether its row or column is hidden."""
    hidden_columns: set[int] = set()
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if is_true(columns.get("hidden")):
            first, last = int(columns.get("min", 1)), min(int(columns.get("max", 1)), COLUMNS)
            hidden_columns.update(range(max(first, 1) - 1, last))
    # The rows that a filter hides come back with a click, so they are translated.
    filtered = []
    for found in (child(parent, "autoFilter") for parent in (sheet, *tables)):
        if found is not None and child(found, "filterColumn") is not None:
            corners = found.get("ref", "A1").split(":")
            filtered.append(range(place(corners[0])[0], place(corners[-1])[0] + 1))
    for index, row in numbered(sheet, "row"):
        is_hidden = is_true(row.get("hidden")) and not any(index in rows for rows in filtered)
        for column, cell in numbered(row, "c"):
            yield cell, is_hidden or column in hidden_columns


def fill(cell: Element, text: str) -> None:
    """An inline string is text whatever it starts with."""
    cell[:] = []
    cell.attrib.pop("t", "")
    if text:
        cell.set("t", "inlineStr")
        cell.append(string := cell.makeelement(namespace(cell) + "is"))
        add_text(string, text)


def add_text(parent: Element, text: str) -> None:
    parent.append(element := parent.makeelement(namespace(parent) + "t", {XML_SPACE: "preserve"}))
    element.text = escaped(text)


def unescaped(text: str) -> str:
    """Excel writes a character that XML cannot hold as "_x000D_"."""
    if "_x" not in text:
        return text
    units = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escaped(text: str, also: str = "") -> str:
    special = f"[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff{also}]|_(?=x[0-9A-Fa-f]{{4}}_)"
    return re.sub(special, lambda found: f"_x{ord(found[0]):04X}_", text)


@cache
def _column(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError(letters)
    return sum((int(letter, 36) - 9) * 26**power for power, letter in enumerate(letters[::-1])) - 1
