"""What a translator should know of a workbook."""

import re
from collections.abc import Iterator

from assistant.formats.office import notices
from assistant.formats.package import Package
from assistant.formats.spreadsheet.cells import Book
from assistant.model.document import Notice, NoticeKind

_LEFT_OUT = notices.EMBEDDED | {
    "pivotTable": "the fields of pivot tables, which need a refresh in Excel",
    "ctrlProp": "the labels of buttons and other form controls",
}
_USUAL_TITLE = re.compile(r"(Sheet|Chart|Feuil|Tabelle|Hoja|Лист)? ?\d+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_WORD = re.compile(r"[^\W\d_]{2}")


def find_notices(name: str, package: Package, book: Book, offered: set[str]) -> Iterator[Notice]:
    if hidden := [f'"{sheet.title}"' for sheet in book.sheets if sheet.is_hidden]:
        yield Notice(
            NoticeKind.HIDDEN_TEXT,
            f"{name} has hidden sheets ({notices.some_of(hidden)}). They stay hidden, and only "
            "text that they share with visible cells is translated.",
        )
    parts = [sheet.part for sheet in book.sheets]
    if package.related(parts, {"comments": "", "threadedComment": ""}):
        yield Notice(NoticeKind.COMMENTS, f"{name} has comments. They are translated with it.")
    if package.related([book.main], {"revisionHeaders": ""}):
        yield Notice(
            NoticeKind.TRACKED_CHANGES,
            f"{name} has tracked changes. Their history stays in the file, untranslated.",
        )

    shown = [sheet for sheet in book.sheets if not sheet.is_hidden]
    left_out = list(package.related(parts, _LEFT_OUT).values())
    if not all(_USUAL_TITLE.fullmatch(sheet.title) for sheet in shown):
        left_out.append("the names of sheets, which formulas and links depend on")
    quoted = {
        text: None
        for sheet in book.sheets
        for formula in sheet.root.iter("{*}f", "{*}formula", "{*}formula1")
        for text in _QUOTED.findall(formula.text or "")
        if _WORD.search(text)
    }
    if quoted:
        left_out.append("text inside formulas, and the choices of drop-down lists")
    yield from notices.left_out(name, left_out)
    if compared := [f'"{text}"' for text in quoted if text.lower() in offered]:
        yield Notice(
            NoticeKind.LEFT_OUT,
            f"Formulas in {name} may look for {notices.some_of(compared)} in cells. "
            "Translating those cells can change their results.",
        )
