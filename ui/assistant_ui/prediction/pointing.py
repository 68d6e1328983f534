"""Which character of a cell the mouse is on."""

from PySide6.QtCore import QPoint, QPointF, Qt

from assistant_ui.text import documents
from assistant_ui.translate.editor import Cell


def offset_under(cell: Cell, point: QPoint) -> int | None:
    """None beside the text, where a click only asks for the end of the line."""
    document = cell.document()
    position = document.documentLayout().hitTest(QPointF(point), Qt.HitTestAccuracy.ExactHit)
    return documents.offset_at(document, position) if position >= 0 else None
