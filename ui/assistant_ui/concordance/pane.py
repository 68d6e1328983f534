"""The concordancer: a search bar, the phrase's translations, and its hits."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QDeadlineTimer, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from assistant.model.concordance import Filters, Hit, Results
from assistant.model.document import LanguagePair
from assistant.workflow.concordance import PAGE, Stock
from assistant_ui.concordance.bar import SearchBar
from assistant_ui.concordance.dialogs import DocumentDialog
from assistant_ui.concordance.fragments import Fragments
from assistant_ui.concordance.hits import HitTable
from assistant_ui.concordance.translations import Translations
from assistant_ui.concordance.wording import Wording
from assistant_ui.concordance.work import Lane, Learner
from assistant_ui.sharing.hits import RemoteHits, open_hit
from assistant_ui.theme.fonts import small_font
from assistant_ui.translation import said
from assistant_ui.widgets.parts import column, frame, label, row

_COUNTED = 1000  # hits that are read unasked, for the counts
_STEP = 190
_ROWS_AHEAD = 20
_MOST_SIFTED = 5000  # hits read unasked to fill the view with a rare translation
_LEARNING_PAUSE_MS = 120_000  # each confirmed segment is news, but not worth a process


class ConcordancePane(QWidget):
    inserted = Signal(str)

    def __init__(
        self,
        languages: LanguagePair,
        parent: QWidget | None = None,
        *,
        inserts: bool = True,
        servers: Callable[[], Sequence[str]] = tuple,
        enclosed: Path | None = None,
    ) -> None:
        """`inserts`: there is a segment that a translation can go into.
        `servers`: those whose archive may be searched at the moment."""
        super().__init__(parent)
        self.setAccessibleName(self.tr("Concordance"))
        self.results: Results | None = None
        self._own: Results | None = None  # the library's part of them
        self._remote = RemoteHits(self, servers)
        self._wording, self._stock = Wording(self, servers, inserts=inserts), Stock(0, (), ())
        self._searching, self._reading, self._stocking = (Lane(self, enclosed) for _ in range(3))
        self._learner, self._next_learning = Learner(self), QDeadlineTimer(0)

        self.bar = SearchBar(languages)
        self.translations = Translations()
        self.table = HitTable(self.tr("Hits"), shortens=True)
        self.fragments = Fragments(enclosed)
        self._query, self._in_target = self.bar.query, False
        self._status = label(tone="muted", face=small_font())
        self._message = label(tone="muted", wrap=True)
        self._lay_out()
        self._add_actions(inserts)

        self.bar.changed.connect(self.refresh)
        self.bar.left.connect(self._enter_hits)
        self.translations.changed.connect(self._sift)
        self.table.fitted.connect(self._read_on)
        self.table.opened.connect(self._open)
        self._remote.came.connect(self._join)
        self.fragments.chosen.connect(self.search)
        self._learner.progressed.connect(self._describe)
        self._learner.learned.connect(self._use_learning)
        for lane in (self._searching, self._reading, self._stocking):
            lane.failed.connect(self._fail)

    @property
    def is_busy(self) -> bool:
        parts = (self._searching, self._reading, self._stocking, self._learner, self.fragments)
        return self.bar.is_waiting or any(part.is_busy for part in (*parts, self._remote))

    def set_languages(self, languages: LanguagePair) -> None:
        if languages != self.bar.languages:
            self.bar.set_languages(languages)
            self.refresh()

    def set_memories(self, names: Sequence[str] | None) -> None:
        memories = None if names is None else tuple(names)
        if memories != self.bar.memories:
            self.bar.set_memories(memories)
            self.refresh()

    def search(self, phrase: str, in_target: bool = False) -> None:
        self.bar.fill(phrase, in_target)

    def show_fragments(self, source: str) -> None:
        self.fragments.show()
        self.fragments.look_up(source, self.bar.languages, Filters(self.bar.memories))
        if self._next_learning.hasExpired():
            self._next_learning.setRemainingTime(_LEARNING_PAUSE_MS)
            self._learner.check([self.bar.languages])

    def refresh(self) -> None:
        """Searches again, as after a change to the library."""
        query, in_target = self.bar.query, self.bar.in_target

        def begin(results: Results) -> None:
            self._query, self._in_target, self._own = query, in_target, results
            self.translations.chosen = self.results = None
            self._join()
            self._learner.check(query.pairs)

        self._take_stock()
        self._own = None
        self._remote.drop()
        if query.phrase:
            if query.filters.memories == self.bar.memories:  # or one memory is chosen
                self._remote.search(query)
            self._searching.ask(lambda concordancer: concordancer.search(query, loose=True), begin)
        else:
            self._searching.drop()
            self._say(self._wording.invitation(self._stock, self.bar.languages))

    def close_down(self) -> None:
        for part in (self._searching, self._reading, self._stocking, self._learner):
            part.close()
        self._remote.drop()
        self.fragments.close_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._take_stock()

    def _lay_out(self) -> None:
        self._counts = frame("", row(self.translations, self._status, margins=(4, 0, 4, 0)))
        self._counts.hide()
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._message.setMargin(16)
        self._body = QStackedWidget()
        self._body.addWidget(self._message)
        self._body.addWidget(self.table)
        self.table.horizontalHeader().hide()
        top = frame("bar", column(self.bar, self._counts, gap=3, margins=(8, 6, 8, 4)))
        main = column(top, self._body, gap=0)
        main.setStretchFactor(self._body, 1)
        self.setLayout(row(main, self.fragments, gap=0))
        self.fragments.hide()
        self.setFocusProxy(self.bar)

    def _add_actions(self, inserts: bool) -> None:
        opening = QAction(self.tr("Open in its &document\tEnter"), self)
        opening.triggered.connect(self.table.open_current)
        inserting = QAction(self.tr("&Insert the translation"), self, visible=inserts)
        inserting.setShortcuts(QKeySequence.listFromString("Shift+Return; Shift+Enter"))
        inserting.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        inserting.triggered.connect(self._insert)
        self.addAction(inserting)
        self.table.addActions([opening, inserting])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _take_stock(self) -> None:
        def offer(stock: Stock) -> None:
            self._stock = stock
            self.bar.offer(stock)
            if not self.bar.query.phrase or not (stock.units or self.results):
                self._say(self._wording.invitation(stock, asked[0]))

        asked = self.bar.languages, self.bar.memories
        self._stocking.ask(lambda concordancer: concordancer.stock(*asked), offer)

    def _join(self) -> None:
        """The archive's hits follow the library's first page, unless the user is reading on."""
        if not (own := self._own):
            return
        is_read = bool(self.results) and self._is_read
        self._remote.place = len(own.hits) if is_read else min(len(own.hits), PAGE)
        if is_read:
            self._add(own)
        else:
            self.results = self._remote.beside(own, self._query)
            self.translations.list(self.results.translations)
            self._sift()

    @property
    def _is_read(self) -> bool:
        return bool(self.table.verticalScrollBar().value()) or self.table.currentIndex().row() > 0

    def _wanted(self) -> Sequence[Hit]:
        hits, chosen = self.results.hits if self.results else (), self.translations.chosen
        return [hit for hit in hits if hit.unit in chosen.units] if chosen else hits

    def _sift(self) -> None:
        if not self.results or not self.results.hits:
            nothing = self._wording.nothing(self._query, self._stock, self.bar.is_filtered)
            self._say(self._wording.noting(nothing, "\n", self._remote))
            return
        self._body.setCurrentWidget(self.table)
        self._counts.show()
        self.table.list(self._wanted(), self._query, self._in_target)
        self._describe()
        self._read_on()

    def _read_on(self) -> None:
        if not self._own or self._own.is_complete or self._searching.is_busy:
            return
        read, bar = len(self._own.hits), self.table.verticalScrollBar()
        is_near_end = self.table.rows_in_view().stop + _ROWS_AHEAD > len(self.table.hits)
        is_pulled = read < _MOST_SIFTED or 0 < bar.value() == bar.maximum()
        if read < _COUNTED or (is_near_end and is_pulled):
            self._searching.ask(lambda concordancer: concordancer.more(_STEP), self._add)

    def _add(self, own: Results) -> None:
        self._own, self.results = own, self._remote.beside(own, self._query)
        self.translations.list(self.results.translations)
        self.table.extend(self._wanted())
        self._describe()
        self._read_on()

    def _describe(self) -> None:
        if self.results:
            count = self._wording.count(self.results, self._learner.percent)
            self._status.setText(self._wording.noting(count, " · ", self._remote))

    def _say(self, message: str) -> None:
        self.results = None
        self.table.list((), self._query, self._in_target)
        self._counts.hide()
        self._message.setText(said(message))
        self._body.setCurrentWidget(self._message)

    def _fail(self, message: str) -> None:
        self._own = None
        self._say(message)

    def _use_learning(self) -> None:
        self.fragments.refresh()
        if self.results and not self._is_read and not self.translations.chosen:
            self.refresh()

    def _enter_hits(self) -> None:
        if self.table.hits:
            self.table.setFocus()
            self.table.go_to(max(self.table.currentIndex().row(), 0))
        elif self.fragments.entries.isVisible():
            self.fragments.entries.setFocus()

    def _open(self, hit: Hit) -> None:
        query, in_target = self._query, self._in_target
        if hit.server:
            open_hit(self, hit, query, in_target)
            return
        if hit.unit < 0:
            from assistant_ui.references.reader import open_reference  # rarely needed

            open_reference(
                self, -hit.unit, words=[hit.lines[0].marked or ""], languages=query.columns
            )
            return
        self._reading.ask(
            lambda concordancer: concordancer.in_document(query, hit),
            lambda units: DocumentDialog(self, hit, units, query, in_target).open(),
        )

    def _insert(self) -> None:
        """That of the fragment or hit under the cursor, in the target language."""
        entries, hit = self.fragments.entries, self.table.current
        if entries.hasFocus() and entries.entries:
            text: str | None = entries.entries[max(entries.currentRow(), 0)].detail
        else:
            text = hit.lines[not self._in_target].marked if hit else None
        if text:
            self.inserted.emit(text)
