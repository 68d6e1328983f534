"""Paragraphs set in a text document, with the place of each segment."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTableFormat,
)

from assistant.model.document import LanguagePair
from assistant.model.segment import Segment
from assistant.model.text import Text
from assistant.workflow import preview
from assistant.workflow.preview import Paragraph
from assistant_ui.preview.looks import run_format
from assistant_ui.text import documents
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font
from assistant_ui.translation import named
from assistant_ui.wording import capitalised

_HEADING_SCALES = {1: 1.45, 2: 1.25, 3: 1.1}
_MARGINAL = ("footnote", "endnote", "header", "footer", "caption", "alternative text", "notes")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_SMALL = 0.88


class Sheet:
    def __init__(
        self,
        document: QTextDocument,
        paragraphs: Iterable[Paragraph],
        languages: LanguagePair,
        *,
        names_files: bool,
    ) -> None:
        self._document, self._languages = document, languages
        self._size = reading_font().pointSizeF()
        self._places: dict[int, tuple[int, int]] = {}  # by segment number, in reading order
        self._bases: dict[int, QTextCharFormat] = {}
        self._is_fresh = True  # the cursor's block is still empty
        self._cursor = cursor = QTextCursor(document)
        cursor.beginEditBlock()
        for file, in_file in groupby(paragraphs, lambda p: p.file):
            members = list(in_file)
            if names_files and members[0].segments[0].number == file.numbers.start:
                self._caption(file.name)
            for (table, aside), alike in groupby(members, _kind):
                if aside:
                    self._caption(capitalised(named(aside)))
                if table is None:
                    for paragraph in alike:
                        self._paragraph(paragraph)
                else:
                    self._table(list(alike))
        cursor.endEditBlock()

    def selection(self, number: int) -> QTextCursor | None:
        place = self._places.get(number)
        return documents.stretch(self._document, *place) if place else None

    def number_at(self, position: int) -> int | None:
        return next((n for n, (_, end) in self._places.items() if position <= end), None)

    def rewrite(self, segment: Segment, target: Text | None) -> None:
        """One segment alone, which is quick enough for every key."""
        if not (cursor := self.selection(segment.number)):
            return
        start, end = self._places[segment.number]
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        self._write(cursor, segment, target)
        cursor.endEditBlock()
        growth = cursor.position() - end
        for number, (left, right) in self._places.items():
            if number > segment.number:
                self._places[number] = left + growth, right + growth
        self._places[segment.number] = start, end + growth

    def _caption(self, words: str) -> None:
        block, look = QTextBlockFormat(), self._base(0.8, is_bold=True)
        block.setTopMargin(1.4 * self._size)
        block.setBottomMargin(0.3 * self._size)
        look.setForeground(colour("muted"))
        self._begin(block)
        self._cursor.insertText(words, look)

    def _paragraph(self, paragraph: Paragraph) -> None:
        level, depth, marker, cell = paragraph.shape
        block, cursor = QTextBlockFormat(), self._cursor
        block.setLayoutDirection(documents.direction(self._languages.target))
        block.setTopMargin(self._size * (1.1 if level and not cell else 0))
        block.setBottomMargin(self._size * (0.1 if cell else 0.35 if depth else 0.7))
        marker += "\u2002" * bool(marker)
        if depth and not level:
            block.setIndent(min(depth, 6))
            hanging = QFontMetricsF(reading_font()).horizontalAdvance(marker)
            block.setTextIndent(-min(hanging, self._document.indentWidth()))
        self._begin(block)
        scale = _SMALL if paragraph.context in _MARGINAL else _HEADING_SCALES.get(level, 1)
        base = self._base(scale, is_bold=bool(level))
        cursor.insertText(marker, base)
        for before, segment in pairwise([None, *paragraph.segments]):
            assert segment
            if before:
                cursor.insertText(preview.gap(before, segment, self._languages.target), base)
            start, self._bases[segment.number] = cursor.position(), base
            self._write(cursor, segment, segment.target)
            self._places[segment.number] = start, cursor.position()

    def _table(self, paragraphs: Sequence[Paragraph]) -> None:
        """Rows and columns with no text in this stretch are left out."""
        cells = [p.shape.cell[1:] for p in paragraphs if p.shape.cell]
        # A new row begins wherever the order would go back, as on a workbook's next sheet.
        rows = [0]
        for last, cell in pairwise(cells):
            rows.append(rows[-1] + (cell[0] != last[0] or cell[1] < last[1]))
        columns = sorted({column for _, column in cells})
        look = QTextTableFormat()
        look.setBorderCollapse(True)
        look.setBorder(1)
        look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
        look.setTopMargin(0.6 * self._size)
        look.setBottomMargin(self._size)
        look.setBorderBrush(colour("outline"))
        look.setCellPadding(0.4 * self._size)
        look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table = self._cursor.insertTable(rows[-1] + 1, len(columns), look)
        placed = zip(rows, (columns.index(column) for _, column in cells), paragraphs, strict=True)
        for (row, column), members in groupby(placed, lambda each: each[:2]):
            self._cursor, self._is_fresh = table.cellAt(row, column).firstCursorPosition(), True
            for *_, paragraph in members:
                self._paragraph(paragraph)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._is_fresh = True

    def _begin(self, block: QTextBlockFormat) -> None:
        if self._is_fresh:
            self._cursor.setBlockFormat(block)
        else:
            self._cursor.insertBlock(block, QTextCharFormat())
        self._is_fresh = False

    def _base(self, scale: float, *, is_bold: bool) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setFontPointSize(scale * self._size)
        look.setFontWeight(QFont.Weight.DemiBold if is_bold else QFont.Weight.Normal)
        return look

    def _write(self, cursor: QTextCursor, segment: Segment, target: Text | None) -> None:
        is_source = target is None or target.is_empty
        # Or the full stop of an English source would stand at its start in an Arabic paragraph.
        is_apart = is_source and len(set(map(documents.direction, self._languages))) > 1
        cursor.insertText(_ISOLATE * is_apart)
        for words, looks in preview.runs(segment.source if is_source else target or Text("")):
            look = run_format(self._bases[segment.number], looks, is_source)
            cursor.insertText("\u2028".join(f"{words}.".splitlines())[:-1], look)
        cursor.insertText(_END_ISOLATE * is_apart)


def _kind(paragraph: Paragraph) -> tuple[int | None, str]:
    """Its table, and its context if it is not in the running text."""
    cell, context = paragraph.shape.cell, paragraph.context
    return cell[0] if cell else None, "" if context in ("heading", "table") else context
