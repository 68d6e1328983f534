"""Extracts in another process, and then lets the user go through the candidates."""

import threading
from collections.abc import Callable, Sequence
from typing import Self

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QStackedWidget, QWidget

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant.model.extraction import Extraction
from assistant.model.term import DEFAULT_TERMBASE
from assistant.workflow import library, term_adding
from assistant.workflow.errands import Errand
from assistant.workflow.extraction import extraction, sources
from assistant.workflow.extraction.review import Review, warm_up
from assistant.workflow.job import Job
from assistant_ui.extraction.board import Board
from assistant_ui.extraction.rejected import RejectedDialog
from assistant_ui.library.activity import Activity
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import Line, Part, button, column, row
from assistant_ui.wording import counted, figure, pair_name

_SIZE = QSize(1160, 640)
_SCREEN_MARGIN = QSize(40, 70)


class ExtractionDialog(QDialog):
    changed = Signal()  # a termbase has

    def __init__(
        self,
        parent: QWidget,
        name: str,
        pairs: Sequence[LanguagePair],
        start: Callable[[LanguagePair], Errand],
        confidential: bool = False,
    ) -> None:
        super().__init__(parent)
        self._pairs, self._start = pairs, start
        self._sample = ""
        self.board: Board | None = None
        heading = self.tr("Terms in {}").format(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Foreword")
        self.setAccessibleName(heading)
        self.resize(_SIZE.boundedTo(parent.screen().availableSize() - _SCREEN_MARGIN))

        self._summary = Line(tone="muted")
        self._languages, self.termbase = QComboBox(), QComboBox()
        self._languages.addItems([pair_name(pair) for pair in pairs])
        self._languages.activated.connect(lambda _: self._extract())
        self.activity, self._empty, self._faces = Activity(), Empty(), QStackedWidget()
        self._faces.addWidget(self._empty)
        self._again = button(self.tr("Extract again"), self._extract)
        self._empty.offer(self._again)
        self._rejected = button("", self._show_rejected, "link")
        self._rejected.setText(self.tr("&Rejected…"))
        self._rejected.setEnabled(bool(pairs))

        words = column(Line(heading, face=font(1.25, strong=True)), self._summary, gap=2)
        choices = _labelled(self.tr("&Languages"), self._languages) if len(pairs) > 1 else []
        choices += _labelled(self.tr("Add to &termbase"), self.termbase)
        head = row(words, self._rejected, 10, *choices, button(self.tr("Close"), self.reject))
        head.setStretch(0, 1)
        self.setLayout(column(head, self.activity, self._faces, gap=12, margins=16))
        self.activity.ended.connect(self._explain_stop)
        self.finished.connect(self.activity.cancel)
        self._list_termbases(confidential)
        self._extract()

    @classmethod
    def for_job(cls, job: Job, parent: QWidget) -> Self:
        job.insist_on_keeping()
        corpus = sources.of_job(job)
        return cls(
            parent,
            job.name,
            [job.languages],
            lambda _: extraction.start(corpus),
            job.sharing.confidential,
        )

    @classmethod
    def for_memory(cls, name: str, parent: QWidget) -> Self:
        pairs = sources.memory_pairs(name)
        is_confidential = library.holding(name).memory.confidential
        return cls(
            parent,
            name,
            pairs,
            lambda pair: extraction.start_on_memory(name, pair),
            is_confidential,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter belongs to the field or button in focus; there is no default button."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    @property
    def _pair(self) -> LanguagePair:
        return self._pairs[self._languages.currentIndex()]

    def _list_termbases(self, confidential: bool) -> None:
        try:
            names = term_adding.writable_among(None, confidential=confidential)
        except ForewordError:  # extraction will say what is wrong
            names = [DEFAULT_TERMBASE]
        self.termbase.addItems(names or [DEFAULT_TERMBASE] * (not confidential))
        self.termbase.setCurrentText(DEFAULT_TERMBASE)

    def _extract(self) -> None:
        self.activity.cancel()
        if self.board:
            self.board.deleteLater()
            self._faces.removeWidget(self.board)
            self.board = None
        self._summary.setText("")
        if not self._pairs:
            self._say(
                self.tr("Nothing to read"), self.tr("The memory needs units in two languages.")
            )
            return
        threading.Thread(target=warm_up, args=(self._pair,), daemon=True).start()
        doing = self.tr("Looking for terms and their translations…")
        self.activity.run(doing, lambda: self._start(self._pair), self._present, "")
        self._say(
            self.tr("Candidates will be listed here"),
            self.tr(
                "The phrases most like terms come first. A large memory takes a minute or two."
            ),
        )

    def _present(self, found: Extraction) -> None:
        self.activity.say("")
        if not found.candidates:
            detail = self.tr(
                "Terms that a termbase has, and those that you rejected, are left out."
            )
            self._say(self.tr("No new term was found"), detail)
            return
        sample = self.tr("from {} of {} segments").format(figure(found.read), figure(found.total))
        self._sample = sample if found.read < found.total else ""
        self.board = Board(Review(found), self.termbase.currentText)
        self.addActions(self.board.actions())  # so that the fields leave Ctrl+Z to it
        self.board.decided.connect(self._count)
        self.board.failed.connect(self.activity.fail)
        self._faces.addWidget(self.board)
        self._faces.setCurrentWidget(self.board)
        self.board.setFocus()
        self._count(False)

    def _count(self, has_changed: bool) -> None:
        assert self.board
        total, decisions = len(self.board.review.candidates), self.board.review.decisions
        accepted = sum(bool(decision.entry) for decision in decisions.values())
        parts = (
            counted(total, self.tr("{} candidate"), self.tr("{} candidates")),
            self._sample,
            self.tr("{} accepted").format(figure(accepted)),
            self.tr("{} rejected").format(figure(len(decisions) - accepted)),
        )
        self._summary.setText(" · ".join(filter(None, parts)))
        done = self.tr("That was the last candidate. Your decisions are stored.")
        self.activity.tell(done if len(decisions) == total else "", "good")
        if has_changed:
            self.changed.emit()

    def _show_rejected(self) -> None:
        try:
            dialog = RejectedDialog(self, self._pair.source)
        except ForewordError as error:
            self.activity.fail(str(error))
            return
        dialog.brought_back.connect(self._bring_back)
        dialog.open()

    def _bring_back(self, phrases: list[str]) -> None:
        """What was rejected before this list was made is not in it."""
        reopened = self.board.review.reopen(phrases) if self.board else []
        if len(reopened) < len(phrases):
            self._extract()
        elif self.board:
            for index in reopened:
                self.board.refresh(index)
            self._count(False)

    def _explain_stop(self) -> None:
        self._say(self.tr("Extraction has stopped"), self.tr("Nothing was changed."))
        self._again.show()

    def _say(self, heading: str, detail: str) -> None:
        self._empty.say("term", heading, detail)
        self._again.hide()


def _labelled(text: str, box: QComboBox) -> list[Part]:
    name = QLabel(text)
    name.setBuddy(box)
    box.setAccessibleName(text.replace("&", ""))
    box.setMinimumWidth(130)
    box.setMaximumWidth(220)
    return [name, box, 10]
