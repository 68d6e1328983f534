"""The shapes of paragraphs in XML: tables in any office format, and lists in all but Word's."""

from assistant.formats.package import Element, local_name
from assistant.model.shape import BULLET, Shape

_CELLS = ("{*}tc", "{*}table-cell")
_LIST_HOLDERS = ("body", "obj")  # the placeholders of a slide, whose paragraphs have bullets


class Outline:
    def __init__(self) -> None:
        self._numbers: dict[Element | None, int] = {}  # of tables and rows, as they come
        self._columns: dict[Element, int] = {}

    def shape(self, paragraph: Element | None) -> Shape:
        if paragraph is None:
            return Shape()
        is_heading = local_name(paragraph) == "h"
        level = whole(attribute(paragraph, "outline-level"), 1) if is_heading else 0
        return Shape(level, *_listed(paragraph), self._cell(paragraph))

    def _cell(self, paragraph: Element) -> tuple[int, int, int] | None:
        cells = list(paragraph.iterancestors(*_CELLS))
        row = next(cells[-1].iterancestors("{*}tr", "{*}table-row"), None) if cells else None
        if row is None or next(paragraph.iterancestors("{*}note"), None) is not None:
            return None
        if cells[-1] not in self._columns:
            column = 0
            for cell in row.iter(*_CELLS, "{*}covered-table-cell"):
                if next(cell.iterancestors(*_CELLS), None) is None:
                    self._columns[cell] = column
                    span = attribute(cell.find("{*}tcPr/{*}gridSpan"), "val")
                    column += whole(span or attribute(cell, "number-columns-repeated"), 1)
        table = next(row.iterancestors("{*}tbl", "{*}table"), None)
        first, second = (self._numbers.setdefault(e, len(self._numbers)) for e in (table, row))
        return first, second, self._columns[cells[-1]]


def attribute(element: Element | None, name: str) -> str:
    """In any namespace."""
    found = () if element is None else element.items()
    return next((value for key, value in found if key.rpartition("}")[2] == name), "")


def whole(written: str | None, otherwise: int = 0) -> int:
    return int(written) if written and written.isdecimal() and len(written) < 7 else otherwise


def _listed(paragraph: Element) -> tuple[int, str]:
    if items := list(paragraph.iterancestors("{*}list-item")):
        return len(items), BULLET if items[0][0] is paragraph else ""
    role = next((s.find("*/{*}nvPr/{*}ph") for s in paragraph.iterancestors("{*}sp")), None)
    is_outline = role is not None and role.get("type", "obj") in _LIST_HOLDERS
    signs = {local_name(sign) for sign in paragraph.iterfind("{*}pPr/*")}
    if signs & {"buChar", "buAutoNum"} or (is_outline and "buNone" not in signs):
        return whole(attribute(paragraph.find("{*}pPr"), "lvl")) + 1, BULLET
    return 0, ""
