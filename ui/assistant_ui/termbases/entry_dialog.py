"""The editor of an entry: its terms above, and the details of the concept or of one term below."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QStackedWidget, QTabBar, QWidget

from assistant.model.errors import ForewordError
from assistant.model.term import Entry, Term, TermStatus
from assistant_ui.library.actions import action, action_button
from assistant_ui.termbases.details import ConceptForm, CustomFields, TermForm
from assistant_ui.termbases.term_row import TermRow
from assistant_ui.termbases.wording import shortened
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, column, frame, literal, row, scrolling

_MOST_IN_VIEW = 5  # terms
_GAP = 6
_DETAILS_HEIGHT = 196
_LONGEST_TAB = 36


class EntryDialog(Dialog):
    """A term that is left empty is dropped. If `store` refuses, it stays open and says why."""

    def __init__(
        self,
        entry: Entry,
        parent: QWidget,
        *,
        store: Callable[[Entry], object] = lambda entry: None,
        languages: Sequence[str] = (),
        is_read_only: bool = False,
    ) -> None:
        is_new = not any(term.text for term in entry.terms)
        super().__init__(parent, self.tr("New entry") if is_new else self.tr("Entry"), 800)
        self._entry, self._store = entry, store
        self._languages = [*dict.fromkeys([*languages, *(t.language for t in entry.terms)])]
        self.rows: list[TermRow] = []
        self._list = column(STRETCH, gap=_GAP)
        self._area = scrolling(self._list)
        self.concept, self.term = ConceptForm(), TermForm()
        self.concept_fields = CustomFields(self.tr("Of the concept"))
        self.term_fields = CustomFields(self.tr("Of the term"))
        self.tabs, details = self._details()
        add = action_button(action(self, self.tr("Add a term"), self._add_synonym, "Ins"), "link")
        self._problem = Note("bad")
        if is_read_only:
            usual = self.add_cancel(self.tr("Close"), default=True)
            self._problem.say(self.tr("This termbase is read-only, so no change is kept."), "info")
        else:
            usual = self.add_accept(self.tr("Add") if is_new else self.tr("Apply"))
            self.add_cancel()
        terms = column(self._area, row(add, STRETCH), gap=4)
        self.lay_out(terms, row(self.tabs, STRETCH), details, self._problem)
        usual.setDefault(False)  # anew, now that the dialog has it, or Enter would press a link
        usual.setDefault(True)
        given = sorted(entry.terms, key=lambda term: self._languages.index(term.language))
        for term in given or [Term("", "")]:
            self._add_row(term, len(self.rows))
        self._go_to(next((each for each in self.rows if not each.term.text), self.rows[0]))

    def entry(self) -> Entry:
        return self._entry._replace(terms=tuple(each.term for each in self.rows if each.term.text))

    def accept(self) -> None:
        if focused := QApplication.focusWidget():
            focused.clearFocus()  # so that a cell that is being typed in counts
        entry = self.entry()
        try:
            if not entry.terms:
                raise ForewordError(self.tr("An entry needs at least one term."))
            if not all(term.language for term in entry.terms):
                raise ForewordError(self.tr("Choose a language for each term."))
            self._store(entry)
        except ForewordError as error:
            self._problem.say(str(error), "bad")
            self._current.text.setFocus()
        else:
            super().accept()

    def _details(self) -> tuple[QTabBar, QWidget]:
        tabs, pages = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        tabs.setAccessibleName(self.tr("Details"))
        custom = frame("", row(self.concept_fields, self.term_fields, gap=12))
        titles = self.tr("Concept"), "", self.tr("Custom fields")
        for title, page in zip(titles, (self.concept, self.term, custom), strict=True):
            tabs.addTab(title)
            pages.addWidget(page)
        pages.setFixedHeight(_DETAILS_HEIGHT)
        tabs.currentChanged.connect(pages.setCurrentIndex)
        action(self, "", lambda: tabs.setCurrentIndex((tabs.currentIndex() + 1) % 3), "Ctrl+Tab")
        for form in (self.concept, self.concept_fields):
            form.show_values(self._entry)
            form.edited.connect(self._change_concept)
        for own in (self.term, self.term_fields):
            own.edited.connect(lambda name, value: self._current.change(name, value))
        return tabs, pages

    def _change_concept(self, name: str, value: object) -> None:
        self._entry = self._entry._replace(**{name: value})  # type: ignore[arg-type]

    def _add_row(self, term: Term, at: int) -> TermRow:
        added = TermRow(term, self._languages)
        added.entered.connect(lambda: self._follow(added))
        added.text.textChanged.connect(self._name_tab)
        added.language.currentIndexChanged.connect(lambda _: self._promote(added))
        added.removed.connect(lambda: self._remove(added))
        before: QWidget = self.rows[at - 1].remove if at else self._area
        self.rows.insert(at, added)
        self._list.insertWidget(at, added)
        for control in added.controls:
            QWidget.setTabOrder(before, control)
            before = control
        self._fit_rows()
        return added

    def _add_synonym(self) -> None:
        language = self._current.term.language
        has_one = any(term.language == language for term in self.entry().terms)
        term = Term(language, "", TermStatus.ADMITTED if has_one else TermStatus.PREFERRED)
        self._go_to(self._add_row(term, self.rows.index(self._current) + 1))

    def _promote(self, moved: TermRow) -> None:
        """A synonym that turns out to be its language's only term."""
        is_alone = sum(each.term.language == moved.term.language for each in self.rows) == 1
        if is_alone and moved.term.status is TermStatus.ADMITTED:
            moved.status.setCurrentIndex(0)

    def _remove(self, gone: TermRow) -> None:
        at = self.rows.index(gone)
        if len(self.rows) == 1:
            self._add_row(Term(gone.term.language, ""), 1)
        self.rows.remove(gone)
        self._go_to(self.rows[min(at, len(self.rows) - 1)])
        gone.hide()
        gone.deleteLater()
        self._fit_rows()

    def _fit_rows(self) -> None:
        each = self.rows[0].sizeHint().height() + _GAP
        self._area.setFixedHeight(each * min(len(self.rows), _MOST_IN_VIEW) - _GAP)

    def _go_to(self, wanted: TermRow) -> None:
        self._follow(wanted)
        wanted.text.setFocus()
        QTimer.singleShot(0, wanted, lambda: self._area.ensureWidgetVisible(wanted, 0, 0))

    def _follow(self, current: TermRow) -> None:
        self._current = current
        self.term.show_values(current.term)
        self.term_fields.show_values(current.term)
        self._name_tab()

    def _name_tab(self) -> None:
        text = shortened(self._current.term.text, _LONGEST_TAB)
        title = self.tr("Term “{}”").format(literal(text)) if text else self.tr("Term")
        self.tabs.setTabText(1, title)
