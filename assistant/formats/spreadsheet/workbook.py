"""A workbook to translate, sheet by sheet.

Text that stands in many cells is offered once, so that lookups and counts go on finding it.
"""

from collections.abc import Iterator, Mapping

from assistant.formats.office.drawings import Caption, drawing_parts, drawing_passages
from assistant.formats.office.passages import OfficeFile, Passage, once_each
from assistant.formats.office.shapes import Shapes
from assistant.formats.package import EXCEL, Element, child, local_name, namespace
from assistant.formats.spreadsheet.cells import Book, Worksheet, cells
from assistant.formats.spreadsheet.column_names import keep_in_step
from assistant.formats.spreadsheet.notices import find_notices
from assistant.formats.spreadsheet.strings import HeaderSection, Message, RichString
from assistant.model.document import Document, Notice, NoticeKind
from assistant.model.text import Text

_MESSAGES = ("promptTitle", "prompt", "errorTitle", "error", "tooltip")
_BEFORE_VIEWS = ("sheetPr", "dimension")


class Workbook(OfficeFile):
    def __init__(self, document: Document) -> None:
        super().__init__(document, EXCEL)
        self._book = book = Book(self._package)
        self._read: set[Element | str] = set()  # strings and parts, which are written only once
        self._has_hidden_text = False
        passages: list[Passage] = []
        for sheet in book.sheets:
            if not sheet.is_hidden:
                try:
                    passages += self._sheet(sheet)
                except ValueError as error:  # a row, column or range that has no such name
                    raise self._package.damaged(f'the sheet "{sheet.title}"') from error
        self._offer(once_each(passages, across_contexts=True))

        offered = {block.text.plain.lower() for block in self.blocks}
        self.notices = list(find_notices(document.name, self._package, book, offered))
        if self._has_hidden_text:
            message = (
                f"{document.name} has text in hidden rows, columns or shapes. It stays hidden, and "
                "is translated only where a visible cell shares it."
            )
            self.notices.insert(0, Notice(NoticeKind.HIDDEN_TEXT, message))
        self._package.verify()

    def _sheet(self, sheet: Worksheet) -> Iterator[Passage]:
        tables = map(self._package.xml, self._package.related([sheet.part], {"table": ""}))
        for cell, is_hidden in cells(sheet.root, tables):
            if (string := self._book.string(cell)) is None:
                continue
            if is_hidden:
                self._has_hidden_text = True
            elif self._is_new(string):
                part = self._book.strings_part if cell.get("t") == "s" else sheet.part
                yield Passage.of(cell.get("r", ""), part, RichString(string))
        yield from self._comments(sheet)
        yield from self._drawings(sheet)
        for element in sheet.root.iter("{*}dataValidation", "{*}hyperlink"):
            for attribute in filter(element.get, _MESSAGES):
                yield Passage.of("message", sheet.part, Message(element, attribute))
        for line in sheet.root.iterfind("{*}headerFooter/*"):
            context = "header" if local_name(line).endswith("Header") else "footer"
            for section in HeaderSection.all_of(line):
                yield Passage.of(context, sheet.part, section)

    def _comments(self, sheet: Worksheet) -> Iterator[Passage]:
        kinds = {"comments": "", "threadedComment": ""}
        for part in filter(self._is_new, self._package.related([sheet.part], kinds)):
            root = self._package.xml(part)
            authors = {str(id): each.text or "" for id, each in enumerate(root.iter("{*}author"))}
            for text in root.iter("{*}text"):
                comment = text.getparent()
                assert comment is not None
                author = authors.get(comment.get("authorId", ""), "")
                if local_name(comment) == "threadedComment":
                    # A mention of a person is a place in the text, counted in characters.
                    if child(comment, "mentions") is None:
                        yield Passage.of("comment", part, Caption(text))
                elif not author.startswith("tc="):  # a thread's copy, for older programs
                    yield Passage.of("comment", part, RichString(text, author))

    def _drawings(self, sheet: Worksheet) -> Iterator[Passage]:
        package = self._package
        for part in filter(self._is_new, package.related([sheet.part], {"drawing": ""})):
            shapes = Shapes(part, package.xml(part), "text box")
            self._has_hidden_text |= shapes.has_hidden_text
            yield from shapes.passages
            drawings = drawing_parts(package, [part])
            new = {other: kind for other, kind in drawings.items() if self._is_new(other)}
            yield from drawing_passages(package, new)

    def _is_new(self, holder: Element | str) -> bool:
        is_new = holder not in self._read
        self._read.add(holder)
        return is_new

    def _finish(self, changed: list[str], targets: Mapping[int, Text]) -> None:
        package, book = self._package, self._book
        try:
            keep_in_step(package, book)
        except ValueError as error:
            raise package.damaged("the range of a table") from error
        # A formula's last result may quote a cell that has been translated since.
        if any(sheet.root.find(".//{*}c[@t='str']") is not None for sheet in book.sheets):
            for calculation in package.xml(book.main).iterchildren("{*}calcPr"):
                calculation.set("fullCalcOnLoad", "1")
                package.mark_changed(book.main)
        if (direction := self._new_direction(targets)) is not None:
            for sheet in book.sheets:
                if not sheet.is_hidden and local_name(sheet.root) == "worksheet":
                    _set_direction(sheet.root, direction)
                    package.mark_changed(sheet.part)


def _set_direction(sheet: Element, right_to_left: bool) -> None:
    """Right to left, column A is at the right."""
    if child(sheet, "sheetViews") is None:
        views = sheet.makeelement(namespace(sheet) + "sheetViews")
        views.append(sheet.makeelement(namespace(sheet) + "sheetView", workbookViewId="0"))
        sheet.insert(sum(local_name(each) in _BEFORE_VIEWS for each in sheet), views)
    for view in sheet.iterfind("{*}sheetViews/{*}sheetView"):
        view.set("rightToLeft", str(int(right_to_left)))
