"""A tag is one object character, drawn as a chip that points at the text it encloses."""

from functools import cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QPolygonF,
    QPyTextObject,
    QTextCharFormat,
    QTextDocument,
    QTextFormat,
)

from assistant.model.text import Tag, TagKind
from assistant.workflow.writing import DIRECTION_MARKS
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font
from assistant_ui.translation import named

CHIP = "\ufffc"
_OBJECT_TYPE = QTextFormat.ObjectTypes.UserObject.value + 1
_ID, _KIND, _LABEL = (QTextFormat.Property.UserProperty.value + n for n in (1, 2, 3))
_POINT = 4.0  # the width of the pointed end
_LONGEST_LABEL = 18


def chip_format(tag: Tag) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setObjectType(_OBJECT_TYPE)
    made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
    made.setProperty(_ID, tag.id)
    made.setProperty(_KIND, tag.kind.value)
    made.setProperty(_LABEL, tag.label)
    return made


def tag_of(chip: QTextFormat, offset: int = 0) -> Tag | None:
    if chip.objectType() != _OBJECT_TYPE:
        return None
    kind = TagKind(chip.stringProperty(_KIND))
    return Tag(chip.intProperty(_ID), kind, offset, chip.stringProperty(_LABEL))


def draw_chips_in(document: QTextDocument) -> None:
    document.documentLayout().registerHandler(_OBJECT_TYPE, _painter())


class _ChipPainter(QPyTextObject):
    def intrinsicSize(self, document: QTextDocument, position: int, chip: QTextFormat) -> QSizeF:
        tag = tag_of(chip)
        assert tag
        width = QFontMetricsF(_font()).horizontalAdvance(_wording(tag)) + 12
        height = QFontMetricsF(document.defaultFont()).height() - 1
        return QSizeF(width if tag.kind is TagKind.OBJECT else width + _POINT / 2, height)

    def drawObject(
        self,
        painter: QPainter,
        place: QRectF | QRect,
        document: QTextDocument,
        position: int,
        chip: QTextFormat,
    ) -> None:
        tag = tag_of(chip)
        assert tag
        is_mirrored = document.defaultTextOption().textDirection() is Qt.LayoutDirection.RightToLeft
        if document.characterAt(position - 1) == DIRECTION_MARKS[is_mirrored]:
            is_mirrored = not is_mirrored  # it stands in words that run the other way
        rect = QRectF(place)
        body = rect.adjusted(3, 3, -3, -3)
        right = left = 0.0
        if tag.kind is not TagKind.OBJECT:
            points_right = (tag.kind is TagKind.OPEN) != is_mirrored
            right, left = (_POINT, 0.0) if points_right else (0.0, _POINT)
        inner, middle = body.adjusted(left, 0, -right, 0), body.center().y()
        outline = [inner.topLeft(), inner.topRight(), QPointF(body.right(), middle)]
        outline += [inner.bottomRight(), inner.bottomLeft(), QPointF(body.left(), middle)]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounding = QPen(colour("chip_soft"), 4)
        rounding.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(rounding)
        painter.setBrush(colour("chip_soft"))
        painter.drawPolygon(QPolygonF(outline))
        painter.setFont(_font())
        painter.setPen(colour("chip"))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        words = rect.adjusted(left / 2, 0, -right / 2, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, _wording(tag))
        painter.restore()


def _font() -> QFont:
    small = reading_font()
    small.setPointSizeF(small.pointSizeF() * 0.73)
    return small


def _wording(tag: Tag) -> str:
    return (
        str(tag.id)
        if tag.kind is TagKind.CLOSE
        else f"{tag.id} {named(tag.label)[:_LONGEST_LABEL]}"
    )


@cache
def _painter() -> _ChipPainter:
    return _ChipPainter()
