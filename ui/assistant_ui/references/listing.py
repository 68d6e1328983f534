"""The archive's documents, newest first, read only as far as they are scrolled."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.model.reference import Reference
from assistant.workflow.archive import archive
from assistant.workflow.archive.archive import Stock, Wanted
from assistant_ui.library.fields import picker
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.parts import column
from assistant_ui.wording import counted, figure

_PAGE = 200
_PAUSE_MS = 200


class DocumentList(QWidget):
    listed = Signal()
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stock = Stock([], 0, 0, 0, False)
        self.reading = Latest(self)
        self._limit = _PAGE
        self.field = QLineEdit(placeholderText=self.tr("Name, symbol or title"))
        self.field.setAccessibleName(self.tr("Filter"))
        self.field.setClearButtonEnabled(True)
        self.field.setAcceptDrops(False)
        self.kind = picker(self.tr("Which documents"), [("", None)] * 3)
        self.entries = EntryList(self.tr("Reference documents"))
        self.setLayout(column(self.field, self.kind, self.entries))
        self.setFocusProxy(self.entries)

        pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        pause.timeout.connect(self._start_again)
        self.field.textChanged.connect(lambda _: pause.start())
        self.field.returnPressed.connect(self.entries.setFocus)
        self.kind.activated.connect(lambda _: self._start_again())
        self.entries.moved.connect(lambda _: self.moved.emit())
        self.entries.chosen.connect(lambda _: self.moved.emit())
        self.entries.verticalScrollBar().valueChanged.connect(self._read_on)

    @property
    def wanted(self) -> Wanted:
        kind = self.kind.currentIndex()
        return Wanted(self.field.text(), doubtful=kind == 1, lone=kind == 2)

    @property
    def current(self) -> Reference | None:
        row = self.entries.currentRow()
        return self.stock.references[row] if row >= 0 else None

    def refresh(self) -> None:
        wanted, limit = self.wanted, self._limit
        self.reading.run(lambda: archive.stock(wanted, limit), self._list)

    def _start_again(self) -> None:
        self._limit = _PAGE
        self.refresh()

    def _read_on(self, position: int) -> None:
        is_at_end = 0 < position == self.entries.verticalScrollBar().maximum()
        if is_at_end and len(self.stock.references) == self._limit:
            self._limit += _PAGE
            self.refresh()

    def _list(self, stock: Stock) -> None:
        """The cursor stays on its document, or else in its place."""
        before, row = self.current, max(self.entries.currentRow(), 0)
        self.stock, ids = stock, [reference.id for reference in stock.references]
        self.entries.list([*map(self._entry, stock.references)])
        row = ids.index(before.id) if before and before.id in ids else min(row, len(ids) - 1)
        if row != self.entries.currentRow():
            self.entries.setCurrentRow(row)
        kinds = (
            self.tr("All documents ({})").format(figure(stock.documents)),
            self.tr("To review ({})").format(figure(stock.doubtful)),
            self.tr("In one language ({})").format(figure(stock.lone)),
        )
        for at, text in enumerate(kinds):
            self.kind.setItemText(at, text)
        self.listed.emit()

    def _entry(self, reference: Reference) -> Entry:
        languages = " ".join(reference.languages).upper()
        detail = " · ".join(filter(None, (languages, reference.symbol or reference.title)))
        aside = counted(reference.doubts, self.tr("{} doubt"), self.tr("{} doubts"))
        tip = "\n".join(dict.fromkeys((reference.title, *(v.path for v in reference.versions))))
        return Entry(reference.id, reference.name, detail, aside * bool(reference.doubts), tip=tip)
