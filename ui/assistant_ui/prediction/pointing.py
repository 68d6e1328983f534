"""Between a cell's words and places on the screen."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextCursor

from assistant.model.text import Span
from assistant_ui.text import documents
from assistant_ui.translate.editor import Cell


def cursor_before(cell: Cell, words: Span) -> QTextCursor:
    """Inside any tag that opens there."""
    cursor = documents.covering(cell.document(), cell.text(), words)
    cursor.setPosition(cursor.selectionStart())
    return cursor


def offset_under(cell: Cell, point: QPoint) -> int | None:
    """None beside the text, where a click only asks for the end of the line."""
    document = cell.document()
    position = document.documentLayout().hitTest(QPointF(point), Qt.HitTestAccuracy.ExactHit)
    return documents.offset_at(document, position) if position >= 0 else None
