"""Grey text, painted over the grid. It is never part of the editor's document."""

from math import ceil

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QWidget

from assistant.workflow.predicting.suggestions import first_word
from assistant_ui.theme.colours import colour
from assistant_ui.translate.editor import Editor

_PADDING = QPoint(7, 4)  # of a card
_GAP = 3


class Overlay(QWidget):
    """At the end of the text it runs on from the cursor; elsewhere it is a card under the line.

    Right to left it is always a card, with the start of the word: letters join, and numbers turn.
    """

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.parentWidget())
        self.text = ""
        self._editor, self._begun, self._is_card = editor, "", False
        self._layout = QTextLayout()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        editor.installEventFilter(self)

    def offer(self, text: str, begun: str = "") -> None:
        """`begun` is what has been typed of its first word."""
        self.text, self._begun = text, begun
        if text:
            self._place()
            self.raise_()
        self.setVisible(bool(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize) and self.text:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ground = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            if self._is_card:
                painter.setPen(colour("outline"))
                painter.setBrush(colour("rail"))
                painter.drawRoundedRect(ground, 6, 6)
            elif (spare := self._editor.geometry().bottom() - self.y()) < self._foot() - _GAP:
                # It runs over the next row, and takes the ground of its own along.
                painter.setClipRect(0, spare + _GAP, self.width(), self.height())
                painter.setPen(colour("line"))
                painter.setBrush(colour("current"))
                painter.drawRoundedRect(ground, 6, 6)
                painter.setClipping(False)
            painter.setPen(colour("muted"))
            self._layout.draw(painter, QPointF(_PADDING))

    def _foot(self) -> int:
        return self.height() - _PADDING.y()

    def _place(self) -> None:
        editor = self._editor
        option = QTextOption(editor.document().defaultTextOption())
        is_leftward = option.textDirection() == Qt.LayoutDirection.RightToLeft
        self._is_card = is_leftward or not editor.textCursor().atEnd()
        view = editor.viewport()
        corner = view.mapTo(editor, QPoint()) + editor.pos()
        caret = editor.cursorRect().translated(corner)
        if self._is_card:
            self._place_card(option, caret, is_leftward)
        else:
            margin = int(editor.document().documentMargin())
            indent = caret.left() - corner.x() - margin + editor.cursorWidth() // 2
            self._lay_out(self.text, option, view.width() - 2 * margin, indent)
            line = self._layout.lineAt(0)
            top = QPoint(corner.x() + margin, caret.bottom() + 1 - ceil(line.height()))
            self._cover(top - _PADDING, view.width() - 2 * margin)
        self.update()

    def _place_card(self, option: QTextOption, caret: QRect, is_leftward: bool) -> None:
        editor, text = self._editor, (self._begun + self.text).strip()
        self._lay_out(text, option, editor.width())
        lines = map(self._layout.lineAt, range(self._layout.lineCount()))
        width = ceil(max(line.naturalTextWidth() for line in lines)) + 1
        self._lay_out(text, option, width, typed=len(self._begun.encode("utf-16-le")) // 2)
        begun = editor.fontMetrics().horizontalAdvance(self._begun)
        left = caret.left() + begun - width if is_leftward else caret.left() - begun
        left = max(editor.x(), min(left, editor.geometry().right() - width))
        self._cover(QPoint(left - _PADDING.x(), caret.bottom() + _GAP), width)
        if (view := self.parentWidget()) and self.geometry().bottom() > view.height():
            self.move(self.x(), caret.top() - _GAP - self.height())

    def _cover(self, corner: QPoint, width: int) -> None:
        height = ceil(self._layout.lineAt(self._layout.lineCount() - 1).rect().bottom())
        self.setGeometry(
            corner.x(), corner.y(), width + 2 * _PADDING.x(), height + 2 * _PADDING.y()
        )

    def _lay_out(
        self, text: str, option: QTextOption, width: int, indent: int = 0, typed: int = 0
    ) -> None:
        metrics, shown = self._editor.fontMetrics(), text.replace("\n", "\u2028")
        if indent and indent + metrics.horizontalAdvance(first_word(shown)) > width:
            shown = "\u2028" + shown.lstrip(" ")
        self._layout = layout = QTextLayout(shown, self._editor.font())
        layout.setTextOption(option)
        begun = QTextLayout.FormatRange()
        begun.start, begun.length, begun.format = 0, typed, QTextCharFormat()
        begun.format.setForeground(colour("text"))
        layout.setFormats([begun])
        layout.beginLayout()
        top = 0
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(width - indent)
            line.setPosition(QPointF(indent, top))
            top, indent = top + ceil(line.height()), 0
        layout.endLayout()
