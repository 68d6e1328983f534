"""Text into a QTextDocument and out again, with nothing changed on the way.

Offsets in a Text count code points and ignore tags. Positions in a document count UTF-16 units,
and one for each chip and for each mark that holds a chip in place.
"""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat, QTextOption

from assistant.model.text import Span, Text
from assistant.workflow.preferences import is_right_to_left
from assistant.workflow.writing import DIRECTION_MARKS, against_direction
from assistant_ui.text.chips import CHIP, chip_format, draw_chips_in, tag_of
from assistant_ui.theme.fonts import reading_font

# Qt would turn each of these into a paragraph break, and forget which it was.
_BREAK = re.compile("([\n\r\u2028\u2029\ufdd0\ufdd1])")
_LINE_BREAK = "\u2028"
_SPECIAL = re.compile(f"([{CHIP}{_LINE_BREAK}{DIRECTION_MARKS}])")
_STANDS_FOR = QTextFormat.Property.UserProperty.value + 10
_HOLDS_CHIP = _STANDS_FOR + 1


def direction(language: str) -> Qt.LayoutDirection:
    if is_right_to_left(language):
        return Qt.LayoutDirection.RightToLeft
    return Qt.LayoutDirection.LeftToRight


def prepare(document: QTextDocument, language: str) -> None:
    option = QTextOption()
    option.setTextDirection(direction(language))
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    document.setDefaultTextOption(option)
    document.setDefaultFont(reading_font(language))
    document.setDocumentMargin(1)
    document.setUndoRedoEnabled(False)  # the project's history is the only one
    draw_chips_in(document)


def insert(cursor: QTextCursor, text: Text) -> None:
    """Replaces the cursor's selection."""
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    start = 0
    for tag in text.tags:
        _insert_plain(cursor, text.plain[start : tag.offset])
        cursor.insertText(CHIP, chip_format(tag))
        start = tag.offset
    _insert_plain(cursor, text.plain[start:])
    cursor.endEditBlock()


def selected(cursor: QTextCursor) -> Text:
    probe = QTextCursor(cursor)
    position = cursor.selectionStart()
    plain, tags = "", []
    for piece in _SPECIAL.split(cursor.selectedText()):  # toPlainText would lose no-break spaces
        position += _units(piece)
        if _SPECIAL.fullmatch(piece):
            probe.setPosition(position)
            look = probe.charFormat()
            if piece == _LINE_BREAK:
                piece = chr(look.intProperty(_STANDS_FOR) or ord("\n"))
            elif piece == CHIP and (tag := tag_of(look, len(plain))):
                tags.append(tag)
                continue
            elif piece != CHIP and look.boolProperty(_HOLDS_CHIP):
                continue
            plain += piece
        else:
            plain += piece.replace("\u2029", "\n")
    return Text(plain, tuple(tags))


def stretch(document: QTextDocument, start: int = 0, end: int | None = None) -> QTextCursor:
    """A cursor that selects between two positions; by default, everything."""
    last = document.characterCount() - 1
    cursor = QTextCursor(document)
    cursor.setPosition(min(start, last))
    cursor.setPosition(last if end is None else min(end, last), QTextCursor.MoveMode.KeepAnchor)
    return cursor


def covering(document: QTextDocument, text: Text, span: Span) -> QTextCursor:
    """Selects a span of the document's text, without the chips at its edges."""
    start = _units(text.plain[: span.start]) + sum(t.offset <= span.start for t in text.tags)
    end = _units(text.plain[: span.end]) + sum(t.offset < span.end for t in text.tags)
    for mark in _holding_marks(document) if text.tags else ():
        start, end = start + (mark <= start), end + (mark < end)
    return stretch(document, start, max(start, end))


def chip(document: QTextDocument, index: int) -> QTextCursor:
    """Selects the chip of the text's tag with that index."""
    chips = (stretch(document, at, at + 1) for at in _positions(document, CHIP))
    return [each for each in chips if tag_of(each.charFormat())][index]


def hold_chips(document: QTextDocument, text: Text) -> None:
    """Keeps the tags of a Latin name in Arabic text, or the reverse, with the words they enclose.

    To Qt a chip has no direction, so it would go to the far end of the name, or cut a number in
    two. Unseen direction marks around it prevent that. They are no part of the text.
    """
    release_chips(document)
    is_mirrored = document.defaultTextOption().textDirection() is Qt.LayoutDirection.RightToLeft
    holding = QTextCharFormat()
    holding.setProperty(_HOLDS_CHIP, True)
    for index in reversed(against_direction(text, is_mirrored)):
        at = _units(text.plain[: text.tags[index].offset]) + index
        for side in (at + 1, at):
            stretch(document, side, side).insertText(DIRECTION_MARKS[is_mirrored], holding)


def release_chips(document: QTextDocument) -> None:
    for mark in reversed(_holding_marks(document)):
        stretch(document, mark, mark + 1).removeSelectedText()


def _holding_marks(document: QTextDocument) -> list[int]:
    marks = (stretch(document, at, at + 1) for at in _positions(document, DIRECTION_MARKS))
    return [mark.anchor() for mark in marks if mark.charFormat().boolProperty(_HOLDS_CHIP)]


def _positions(document: QTextDocument, characters: str) -> list[int]:
    raw = document.toRawText()
    return [_units(raw[: found.start()]) for found in re.finditer(f"[{characters}]", raw)]


def offset_at(document: QTextDocument, position: int) -> int:
    return len(selected(stretch(document, 0, position)).plain)


def _insert_plain(cursor: QTextCursor, plain: str) -> None:
    for piece in filter(None, _BREAK.split(plain)):
        piece_format = QTextCharFormat()
        if _BREAK.fullmatch(piece):
            piece_format.setProperty(_STANDS_FOR, ord(piece))
            piece = _LINE_BREAK
        cursor.insertText(piece, piece_format)


def _units(plain: str) -> int:
    return len(plain.encode("utf-16-le", "surrogatepass")) // 2
