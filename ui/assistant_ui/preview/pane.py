"""The preview. It sets only the segments around the one in view, and none while it is hidden."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from assistant.workflow import preview
from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.preview.shapes import ShapeReader
from assistant_ui.preview.sheet import Sheet
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font
from assistant_ui.translate.editor import Editor

_REACH = 40  # segments on either side
_DELAY_MS = 40  # the editor is painted first
_MEASURE = 70  # the widest text, in points of the font's size


class PreviewPane(QTextEdit):
    jumped = Signal(int)

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(self.tr("Preview"))
        self.setMinimumWidth(280)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setPlaceholderText(self.tr("The translation will show here as a formatted document."))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._job = live.job
        self._editor: Editor | None = None
        self._number = 1
        self._shown = range(0)
        self._sheet: Sheet | None = None  # None while it has to be set anew
        self._stale: set[int] = set()
        self._must_reveal = self._is_scrolling = False
        self._reader = ShapeReader(self, self._job)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._update)
        self._reader.read.connect(self._discard)
        live.changed.connect(self._notice)
        options().changed.connect(self._discard)
        self.verticalScrollBar().valueChanged.connect(self._extend)
        self.verticalScrollBar().sliderReleased.connect(self._extend)

    def watch(self, editor: Editor) -> None:
        """Shows its text as it is typed, before that is stored."""
        self._editor = editor
        editor.typed.connect(self._note_typing)

    def follow(self, number: int) -> None:
        self._must_reveal |= number != self._number
        self._number = number
        self._update_soon()

    def close_down(self) -> None:
        self._timer.stop()
        self._reader.stop()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._discard()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.close_down()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._discard()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._is_scrolling = True
        super().resizeEvent(event)
        self._set_margins(self.document())
        self._is_scrolling, self._must_reveal = False, True
        self._update_soon()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._jump(event.position().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._jump(self.viewport().rect().center())
        else:
            super().keyPressEvent(event)

    def _jump(self, point: QPoint) -> None:
        if number := self._number_at(point):
            self.jumped.emit(number)

    def _number_at(self, point: QPoint) -> int | None:
        position = self.cursorForPosition(point).position()
        return self._sheet.number_at(position) if self._sheet else None

    def _note_typing(self) -> None:
        self._stale.add(self._number)
        self._must_reveal = True
        self._update_soon()

    def _notice(self, change: Change) -> None:
        if change.reshaped:
            self._discard()
        elif self.isVisible() and (touched := change.segments.intersection(self._shown)):
            self._stale |= touched
            self._update_soon()

    def _discard(self) -> None:
        self._sheet, self._must_reveal = None, True
        self._update_soon()

    def _update_soon(self) -> None:
        if self.isVisible() and self._job.segments and not self._timer.isActive():
            self._timer.start()

    def _update(self) -> None:
        number = self._number = min(self._number, len(self._job.segments))
        near = self._around(number, _REACH // 3)
        is_in_reach = near[0] in self._shown and near[-1] in self._shown
        if not self._sheet or (self._must_reveal and not is_in_reach):
            self._set(number)
        assert self._sheet
        self._is_scrolling = True
        for segment in map(self._job.segment, self._stale.intersection(self._shown)):
            editor = self._editor if segment.number == number else None
            is_typed = editor and editor.has_unstored_typing
            self._sheet.rewrite(segment, editor.text() if editor and is_typed else segment.target)
        self._stale.clear()
        self._mark()
        self._is_scrolling = False

    def _around(self, number: int, reach: int) -> range:
        return range(max(number - reach, 1), min(number + reach, len(self._job.segments)) + 1)

    def _set(self, middle: int) -> None:
        job, self._is_scrolling = self._job, True
        self._reader.want(job.file_of(middle))
        self._shown, self._stale = self._around(middle, _REACH), {self._number}
        document = self.document()
        document.clear()
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(reading_font())
        document.setIndentWidth(2.8 * reading_font().pointSizeF())
        self._set_margins(document)
        paragraphs = preview.paragraphs(job, self._shown, self._reader.shapes)
        self._sheet = Sheet(document, paragraphs, job.languages, names_files=len(job.files) > 1)
        document.documentLayout().documentSize()  # or the scroll bar would lag behind

    def _set_margins(self, document: QTextDocument) -> None:
        page = document.rootFrame().frameFormat()
        side = max((self.viewport().width() - _MEASURE * reading_font().pointSizeF()) / 2, 16)
        page.setMargin(10)
        page.setLeftMargin(side)
        page.setRightMargin(side)
        document.rootFrame().setFrameFormat(page)

    def _mark(self) -> None:
        cursor = self._sheet and self._sheet.selection(self._number)
        if not cursor:
            self.setExtraSelections([])
            return
        marked = QTextEdit.ExtraSelection()
        marked.cursor = cursor
        marked.format.setBackground(colour("accent_soft"))
        self.setExtraSelections([marked])
        top, bottom, height = (
            self._top(self._number),
            self.cursorRect(cursor).bottom(),
            self.viewport().height(),
        )
        if self._must_reveal and (top < 0 or bottom > height):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + top - max((height - bottom + top) // 3, 0))
        self._must_reveal = False

    def _top(self, number: int) -> int:
        cursor = self._sheet and self._sheet.selection(number)
        assert cursor
        cursor.setPosition(cursor.selectionStart())
        return self.cursorRect(cursor).top()

    def _extend(self) -> None:
        """Scrolling to an end brings what lies beyond it, and the text in view stays still."""
        bar, shown = self.verticalScrollBar(), self._shown
        if self._is_scrolling or bar.isSliderDown() or not self._sheet:
            return
        if bar.value() == bar.minimum() and shown[0] > 1:
            edge = shown[0]
        elif bar.value() == bar.maximum() and shown[-1] < len(self._job.segments):
            edge = shown[-1]
        else:
            return
        top, self._must_reveal = self._top(edge), False
        self._set(edge)
        bar.setValue(bar.value() + self._top(edge) - top)
        self._update()
