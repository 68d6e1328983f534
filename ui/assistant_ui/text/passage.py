"""Text that is laid out once and painted many times."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from assistant.model.text import Span, Text
from assistant_ui.text import documents
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.spaces import Spaces
from assistant_ui.theme.colours import colour


class Passage:
    def __init__(self, text: Text, language: str, highlights: Sequence[Highlight] = ()) -> None:
        self.text, self.highlights, self._language = text, highlights, language
        self._document = QTextDocument()
        documents.prepare(self._document, language)
        documents.insert(QTextCursor(self._document), text)
        if text.tags:
            documents.hold_chips(self._document, text)
        self._spaces: Spaces | None = None
        for highlight in highlights:
            cursor = documents.covering(self._document, text, highlight.span)
            cursor.mergeCharFormat(highlight.format)

    def excerpt(self, middle: int, length: int) -> "Passage":
        """About that many characters around an offset, cut between words, without tags."""
        plain = self.text.plain
        start = max(0, min(middle - length // 3, len(plain) - length))
        end = start + length
        if start:
            start = max(start, plain.find(" ", start, middle) + 1)
        if end < len(plain) and " " in plain[middle:end]:
            end = plain.rfind(" ", middle, end)
        lead, trail = "… " if start else "", " …" if end < len(plain) else ""
        kept = [
            replace(
                h,
                span=Span(max(h.span.start, start), min(h.span.end, end)).shifted(
                    len(lead) - start
                ),
            )
            for h in self.highlights
            if h.span.overlaps(Span(start, end))
        ]
        return Passage(Text(lead + plain[start:end] + trail), self._language, kept)

    def height(self, width: int) -> int:
        if self._document.textWidth() != width:
            self._document.setTextWidth(width)
            self._spaces = None
        return ceil(self._document.size().height())

    def paint(
        self, painter: QPainter, rect: QRect, tone: str = "text", *, shows_spaces: bool = False
    ) -> None:
        self.height(rect.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, colour(tone))
        context.palette = palette
        painter.save()
        painter.translate(rect.topLeft())
        self._document.documentLayout().draw(painter, context)
        if shows_spaces:
            self._spaces = self._spaces or Spaces(self._document)
            self._spaces.paint(painter)
        painter.restore()

    def offset_at(self, point: QPoint) -> int:
        """-1 beside the text."""
        position = self._document.documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return position if position < 0 else documents.offset_at(self._document, position)

    def tip_at(self, point: QPoint) -> str:
        offset = self.offset_at(point)
        return "\n".join(h.tip for h in self.highlights if h.span.start <= offset < h.span.end)


class PassageLabel(QWidget):
    def __init__(self, passage: Passage) -> None:
        super().__init__()
        self.passage = passage
        self.setAccessibleName(passage.text.plain)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def heightForWidth(self, width: int) -> int:
        return self.passage.height(width)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.passage.paint(painter, self.rect())
