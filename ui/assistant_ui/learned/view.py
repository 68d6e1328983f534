"""Rules beside their evidence, to edit, drop or make terms of."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.model.learning import GAP, Rule
from assistant.workflow.learning import learned
from assistant.workflow.learning.learned import MOST_RULES, Source
from assistant_ui.learned.dialogs import PromotionDialog, RuleDialog
from assistant_ui.learned.lists import EvidenceList, RuleList
from assistant_ui.library.actions import action, action_button
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import Line, Part, caption, column, frame, row, scrolling
from assistant_ui.wording import counted, figure

_TYPING_MS = 200


class LearnedView(QWidget):
    changed = Signal()

    def __init__(self, termbases: Callable[[], Sequence[str]], *choosers: Part) -> None:
        super().__init__()
        tr, self._termbases = self.tr, termbases
        self.source: Source | None = None
        self._listing, self._reading = Latest(self), Latest(self)
        self.list, self.evidence, self.note = RuleList(), EvidenceList(), Note("bad")
        self.search = QLineEdit(placeholderText=tr("Search the rules"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.dropped, self._count = QCheckBox(tr("Dropped rules")), Line(tone="muted")
        self._edit = action(self.list, tr("Edit…"), self._ask_for_target, "F2")
        self._drop = action(self.list, tr("Drop"), partial(self._do, learned.drop), "Del")
        self._restore = action(
            self.list, tr("Restore"), partial(self._do, learned.restore), "Ctrl+R"
        )
        self._promote = action(self.list, tr("Make it a term…"), self._ask_for_term, "Ins")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        shown = scrolling(column(self.evidence))
        shown.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons = row(*map(action_button, self.list.actions()), self._count)
        buttons.setStretchFactor(self._count, 1)
        left = column(frame("card", column(self.list, margins=6)), buttons)
        right = column(caption(tr("Evidence")), shown)
        both = row(left, right, gap=14)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        self._empty, self._faces = Empty(), QStackedWidget()
        self._faces.addWidget(self._empty)
        self._faces.addWidget(frame("", both))
        top = row(*choosers, self.search, self.dropped, gap=12)
        top.setStretchFactor(self.search, 1)
        self.setLayout(column(top, self.note, self._faces, gap=10))
        self.setFocusProxy(self.search)

        pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        pause.timeout.connect(self.refresh)
        self.search.textChanged.connect(lambda _: pause.start())
        action(self.search, "", self.list.setFocus, "Down")
        self.dropped.toggled.connect(self.refresh)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemActivated.connect(self._edit.trigger)
        for work in (self._listing, self._reading):
            work.failed.connect(partial(self.note.say, kind="bad"))

    def present(self, source: Source | None) -> None:
        self.source = source
        self.note.say("")
        self.refresh()

    def refresh(self) -> None:
        read = learned.dropped if self.dropped.isChecked() else learned.rules
        if self.source:
            self._listing.run(partial(read, self.source, self.search.text()), self._list)
        else:
            self._listing.drop()
            self._list([])

    def close_down(self) -> None:
        self._listing.close()
        self._reading.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:  # the evidence is marked in the theme's colours
            self._describe()

    def _list(self, rules: list[Rule]) -> None:
        tr = self.tr
        self.list.relist(rules)
        self._faces.setCurrentIndex(bool(rules))
        said = counted(len(rules), tr("{} rule"), tr("{} rules"))
        more = tr("The first {}. Search for others.").format(figure(MOST_RULES))
        self._count.setText(more if len(rules) == MOST_RULES else said)
        if self.search.text().strip():
            heading, detail = tr("No rule has these words"), tr("Search for a part of a phrase.")
        elif self.dropped.isChecked():
            heading, detail = (
                tr("No rule has been dropped"),
                tr("Any that is can be restored here."),
            )
        else:
            heading = tr("Nothing has been learned yet")
            detail = tr(
                "Correct a draft and confirm it. Each phrase that you changed is listed here, "
                "with the segments that it comes from."
            )
        self._empty.say("edited", heading, detail)
        self._describe()

    def _describe(self) -> None:
        rule, source = self.list.chosen, self.source
        stands = bool(rule and rule.count)
        self._edit.setEnabled(stands)
        self._drop.setEnabled(stands)
        self._restore.setEnabled(bool(rule and (rule.is_edited or not stands)))
        self._promote.setEnabled(bool(rule and stands and GAP not in rule.source + rule.target))
        if rule and source:
            show = partial(self.evidence.relist, languages=source.languages)
            self._reading.run(partial(learned.evidence, source, rule), show)

    def _do(self, operation: Callable[[Source, Rule], None]) -> None:
        if self.source and (rule := self.list.chosen):
            try:
                operation(self.source, rule)
            except ForewordError as error:
                self.note.say(str(error), "bad")
                return
            gone = self.tr("The rule for “{}” is now among the dropped rules.")
            self._tell(gone.format(rule.source) * (operation is learned.drop))

    def _ask_for_target(self) -> None:
        if self.source and (rule := self.list.chosen):
            dialog = RuleDialog(self, self.source, rule)
            dialog.accepted.connect(self._tell)
            dialog.open()

    def _ask_for_term(self) -> None:
        if not (self.source and (rule := self.list.chosen)):
            return
        try:
            dialog = PromotionDialog(self, self.source, rule, self._termbases())
        except ForewordError as error:
            self.note.say(str(error), "bad")
            return
        told = self.tr("“{}” is now a term, which outranks any rule.")
        dialog.accepted.connect(lambda: self._tell(told.format(dialog.words.text())))
        dialog.open()

    def _tell(self, news: str = "") -> None:
        self.note.say(news, "good")
        self.refresh()
        self.changed.emit()
