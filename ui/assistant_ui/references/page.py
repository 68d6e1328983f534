"""The Library's page of reference documents."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabBar, QWidget

from assistant.model.reference import Reference
from assistant.workflow import preferences
from assistant.workflow.archive import archive
from assistant.workflow.archive.archive import Spread
from assistant_ui.commands import Commands
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.activity import Activity
from assistant_ui.library.shelf import dropped_files, menu_button
from assistant_ui.references.adding import Adding
from assistant_ui.references.editor import open_review
from assistant_ui.references.encoder import EncoderNote
from assistant_ui.references.listing import DocumentList
from assistant_ui.references.reader import Reader, facts_line
from assistant_ui.references.upkeep import Upkeep
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import Line, column, frame, row

_LIST_WIDTH = 300


class ReferencesPage(QWidget):
    changed = Signal()

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        tr = self.tr
        self.activity, self.documents, self.reader = Activity(), DocumentList(), Reader(3)
        self.adding, self.upkeep = Adding(self, self.activity), Upkeep(self, self.activity)
        self._opening = Latest(self)
        self._may_settle = True  # not after work that failed or was stopped
        self._name, self._facts = Line(face=font(1.5, strong=True)), Line(tone="muted")
        self._add_folder = action(self, tr("Add a folder…"), self.adding.pick_folder, "Ctrl+I")
        self._add_files = action(self, tr("Add files…"), self.adding.pick_files)
        self._align = action(self, tr("Align two files…"), self.adding.pick_pair)
        self._review = action(self, tr("Review…"), self._review_current, "Ctrl+R")
        action(self, tr("Filter"), self.documents.field.setFocus, "Ctrl+F")
        self._encoder = EncoderNote(self)
        self._encoder.hide()
        self.more = QMenu(self)
        self.more.aboutToShow.connect(self._fill_menu)
        self._lay_out()
        self.setAccessibleName(tr("References"))
        self.setAcceptDrops(True)

        self.documents.listed.connect(self._show)
        self.documents.moved.connect(self._open)
        self.reader.opened.connect(self._review.trigger)
        self.activity.started.connect(self._note_start)
        self.activity.ended.connect(self._note_change)
        self.adding.paired.connect(self._review_added)
        for lane in (self.documents.reading, self._opening):
            lane.failed.connect(self.activity.fail)

    def close_down(self) -> None:
        """Stops any adding; the archive stays whole."""
        self.activity.cancel()
        self._encoder.close_down()
        self.documents.reading.close()
        self._opening.close()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.documents.refresh()
            if not isinstance(self.window().focusWidget(), QTabBar):  # or arrows would stop here
                self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()  # even when busy, or the window would open the file

    def dropEvent(self, event: QDropEvent) -> None:
        if (paths := dropped_files(event.mimeData())) and not self.activity.is_busy:
            event.acceptProposedAction()
            self.adding.add(paths)

    def _lay_out(self) -> None:
        adding = QMenu(self)
        adding.addActions([self._add_folder, self._add_files, self._align])
        self._left = frame(
            "", column(menu_button(self.tr("Add documents"), adding), self.documents)
        )
        self._left.setFixedWidth(_LIST_WIDTH)
        self._left.hide()
        naming = column(self._name, self._facts, gap=2)
        self._more = menu_button(self.tr("More"), self.more)
        heading = row(
            naming, action_button(self._review, "primary"), self._more, margins=(18, 14, 18, 0)
        )
        heading.setStretchFactor(naming, 1)
        self._none_yet, self._no_match = Empty(), Empty()
        self._none_yet.say(
            "document",
            self.tr("The library has no reference documents yet"),
            self.tr(
                "Drop a folder of earlier documents here, in all their languages. They are paired "
                "and aligned, and you will see which passages of a new job were translated before."
            ),
        )
        self._no_match.say(
            "document",
            self.tr("No document passes the filter"),
            self.tr("Try fewer words, or show all documents."),
        )
        self._first = action_button(self._add_folder, "primary")
        for offer in (action_button(self._align), action_button(self._add_files), self._first):
            self._none_yet.offer(offer)
        self._document = frame("", column(heading, row(self.reader, margins=(4, 0, 4, 6)), gap=12))
        self._faces = QStackedWidget()
        for face in (self._none_yet, self._no_match, self._document):
            self._faces.addWidget(face)
        card = frame("card", column(self._faces))
        right = column(self.activity, self._encoder, card, gap=10)
        right.setStretchFactor(card, 1)
        self.setLayout(row(self._left, right, gap=14, margins=14))
        self.setFocusProxy(self._first)

    def _show(self) -> None:
        stock = self.documents.stock
        had_focus = self._first.hasFocus()
        self._left.setVisible(stock.documents > 0)
        self._encoder.setVisible(self.documents.wanted.doubtful)  # where it would have helped
        self.setFocusProxy(self.documents if stock.documents else self._first)
        if had_focus:
            self.setFocus()
        self._open()
        if stock.is_unsettled and self._may_settle and not self.activity.is_busy:
            self.upkeep.settle()

    def _open(self) -> None:
        def show(spread: Spread) -> None:
            self._name.setText(spread.reference.name)
            self._facts.setText(facts_line(spread.reference))
            self._faces.setCurrentWidget(self._document)
            own = filter(None, [preferences.target_language()])  # of more than fit, not left out
            self.reader.read(spread, [spread.reference.languages[0], *own])

        if reference := self.documents.current:
            self._opening.run(lambda: archive.spread(reference.id), show)
        else:
            self._opening.drop()
            self._faces.setCurrentIndex(self.documents.stock.documents > 0)
        self._enable()

    def _enable(self) -> None:
        is_free, reference = not self.activity.is_busy, self.documents.current
        for each in (self._add_folder, self._add_files, self._align, self._more):
            each.setEnabled(is_free)
        self._review.setEnabled(bool(reference and reference.versions[1:]))

    def _note_change(self) -> None:
        self.documents.refresh()
        self.changed.emit()

    def _note_start(self) -> None:
        self._may_settle = False
        self._enable()

    def _fill_menu(self) -> None:
        self.more.clear()
        self.reader.fill_menu(self.more.addMenu(self.tr("Languages and files")))
        if reference := self.documents.current:
            self.upkeep.fill(self.more, reference, self.documents.wanted, self._review_in)

    def _review_current(self) -> None:
        if reference := self.documents.current:
            self._review_in(reference, None)

    def _review_added(self, id: int) -> None:
        for reference in archive.read_references([id]):
            self._review_in(reference, None)

    def _review_in(self, reference: Reference, language: str | None) -> None:
        def closed() -> None:
            self._may_settle = True
            self.documents.refresh()

        open_review(self, reference, language, closed)
