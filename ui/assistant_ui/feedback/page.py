"""The Library's page for feedback: the queue of entries, and the piles of items."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QStackedWidget, QTabBar, QWidget

from assistant.model.document import LanguagePair
from assistant.model.feedback import Pile, StoredFeedback
from assistant.model.term import DEFAULT_TERMBASE
from assistant.workflow import termbases
from assistant.workflow.extraction.review import warm_up
from assistant.workflow.feedback import queue
from assistant.workflow.feedback.queue import MOST_LISTED, Queue
from assistant_ui.commands import Commands
from assistant_ui.extraction.board import Board
from assistant_ui.feedback.card import EntryCard
from assistant_ui.feedback.intake import Intake
from assistant_ui.feedback.piles import PileView
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.activity import Activity
from assistant_ui.library.shelf import dropped_files, menu_button
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, Line, column, frame, row
from assistant_ui.wording import figure, pair_name

_PILES = None, Pile.USEFUL, Pile.FILTERED, Pile.REMARKS  # by tab; the first is the queue


class _Found(NamedTuple):
    counts: dict[LanguagePair, dict[Pile, int]]
    termbases: list[str]
    languages: LanguagePair | None = None
    shown: Queue | list[StoredFeedback] | None = None


class FeedbackPage(QWidget):
    changed = Signal()  # a termbase has

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        tr = self.tr
        self.view: Board | PileView | None = None
        self._counts: dict[LanguagePair, dict[Pile, int]] = {}
        self.activity, self._work = Activity(), Latest(self)
        self.intake = Intake(self, self.activity)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("Feedback"))
        for at in range(len(_PILES)):
            self.tabs.addTab("")
            action(self, "", partial(self.tabs.setCurrentIndex, at), f"Ctrl+{at + 1}")
        self.pair, self.termbase = QComboBox(), QComboBox()
        for box, name in ((self.pair, tr("Languages")), (self.termbase, tr("Add to termbase"))):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(220)
        self._import = action(self, tr("Import…"), self.intake.choose, "Ctrl+I")
        more = QMenu(self)
        more.addAction(tr("Filter again, with what was learned"), self.intake.filter_again)
        more.addMenu(self.intake.removals)
        self._more, self._limit = menu_button(tr("More"), more), Line(tone="muted")
        into = QLabel(tr("Add to &termbase"))
        into.setBuddy(self.termbase)
        self._into = frame("", row(into, self.termbase))
        self._empty, self._faces = Empty(), QStackedWidget()
        self._faces.addWidget(frame("card", column(self._empty)))
        top = row(self.tabs, STRETCH, self.pair, action_button(self._import), self._more)
        foot = row(self._limit, self._into)
        foot.setStretch(0, 1)
        self.setLayout(column(top, self.activity, self._faces, foot, gap=10, margins=14))
        self.setAcceptDrops(True)
        self._work.failed.connect(self.activity.fail)
        self.activity.started.connect(self._enable)
        for signal in (self.tabs.currentChanged, self.pair.activated, self.activity.ended):
            signal.connect(self.refresh)
        self._count({})

    def close_down(self) -> None:
        self.intake.close()
        self._work.close()

    def refresh(self) -> None:
        self._enable()
        pile = _PILES[self.tabs.currentIndex()]
        self._work.run(partial(_find, self._languages, pile), partial(self._present, pile))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._work.drop()
            self._clear()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if (paths := dropped_files(event.mimeData())) and not self.activity.is_busy:
            event.acceptProposedAction()
            self.intake.take(paths[0])

    @property
    def _languages(self) -> LanguagePair | None:
        return [*self._counts][self.pair.currentIndex()] if self._counts else None

    def _enable(self) -> None:
        self._import.setEnabled(not self.activity.is_busy)
        self._more.setEnabled(bool(self._counts) and not self.activity.is_busy)

    def _clear(self) -> None:
        if self.view:
            for each in self.view.actions():
                self.window().removeAction(each)
            self._faces.removeWidget(self.view)
            self.view.deleteLater()
            self.view = None

    def _present(self, pile: Pile | None, found: _Found) -> None:
        self._clear()
        self._count(found.counts, found.languages)
        chosen = self.termbase.currentText() or DEFAULT_TERMBASE
        self.termbase.clear()
        self.termbase.addItems(found.termbases or [DEFAULT_TERMBASE])
        self.termbase.setCurrentText(chosen)
        shown, size = found.shown, 0
        if isinstance(shown, Queue) and shown.proposals:
            size = len(shown.proposals) - len(shown.decisions)
            self.view = Board(shown, self.termbase.currentText, EntryCard(shown))
            self.view.decided.connect(self._note_decision)
            self.window().addActions(self.view.actions())  # so that the fields leave Ctrl+Z to it
        elif isinstance(shown, list) and shown and pile:
            size, self.view = len(shown), PileView(pile, shown)
            self.view.decided.connect(lambda: self._work.run(queue.counts, self._count))
        limit = self.tr("Only the first {} are listed.").format(figure(size))
        self._limit.setText(limit if size >= MOST_LISTED else "")
        self._into.setVisible(isinstance(self.view, Board))
        if self.view:
            self.view.failed.connect(self.activity.fail)
            self._faces.setCurrentIndex(self._faces.addWidget(self.view))
            if not self.tabs.hasFocus():
                self.view.setFocus()
        else:
            self._empty.say("note", *self._when_empty(pile))
            if not self.tabs.hasFocus():
                self.tabs.setFocus()

    def _note_decision(self, has_changed_termbase: bool) -> None:
        if has_changed_termbase:
            self.changed.emit()

    def _count(
        self, counts: dict[LanguagePair, dict[Pile, int]], languages: LanguagePair | None = None
    ) -> None:
        languages, self._counts = languages or self._languages, counts
        self.pair.clear()
        self.pair.addItems([*map(pair_name, counts)])
        self.pair.setCurrentText(pair_name(languages) if languages else "")
        self.pair.setVisible(bool(counts))
        own = counts.get(languages, {}) if languages else {}
        names = self.tr("Passed ({})"), self.tr("Filtered out ({})"), self.tr("Remarks ({})")
        self.tabs.setTabText(0, self.tr("Entries"))
        for at, (name, pile) in enumerate(zip(names, Pile, strict=True), 1):
            self.tabs.setTabText(at, name.format(figure(own.get(pile, 0))))
        self._enable()

    def _when_empty(self, pile: Pile | None) -> tuple[str, str]:
        tr = self.tr
        if not self._counts:
            return tr("There is no feedback yet"), tr(
                "Import a table with the columns “source” and “translation”, and “rating”, "
                "“comment” or “correction”. Useful corrections yield entries for a termbase."
            )
        return tr("Nothing is here"), {
            None: tr("Entries come from the corrections that pass the filter, or that you rescue."),
            Pile.USEFUL: tr("Corrections that pass the filter are listed here."),
            Pile.FILTERED: tr("Corrections that look useless are listed here, to be rescued."),
            Pile.REMARKS: tr("Ratings and comments that correct nothing are listed here."),
        }[pile]


def _find(languages: LanguagePair | None, pile: Pile | None) -> _Found:
    counts = queue.counts()
    names = [termbase.name for termbase in termbases.all_termbases() if not termbase.read_only]
    languages = languages if languages in counts else next(iter(counts), None)
    if not languages:
        return _Found(counts, names)
    warm_up(languages)
    shown = queue.pile(languages, pile) if pile else queue.queue(languages)
    return _Found(counts, names, languages, shown)
