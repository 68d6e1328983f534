"""The library beside the rail: all that a user keeps across jobs, and a concordancer."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import permutations
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabBar, QWidget

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant.workflow import library
from assistant.workflow.sharing.archives import archives
from assistant_ui.commands import Commands
from assistant_ui.concordance.pane import ConcordancePane
from assistant_ui.library.page import LibraryPage
from assistant_ui.sharing.keeper import Keeper
from assistant_ui.termbases.page import TermbasesPage
from assistant_ui.widgets.parts import STRETCH, column, cycle_by_keys, frame, row
from assistant_ui.widgets.rail import rail
from assistant_ui.wording import pair_name

if TYPE_CHECKING:
    from assistant_ui.engines.page import EnginesPage
    from assistant_ui.evaluation.page import EvaluationPage
    from assistant_ui.feedback.page import FeedbackPage
    from assistant_ui.learned.page import LearnedPage
    from assistant_ui.references.page import ReferencesPage
    from assistant_ui.sharing.page import SharingPage
    from assistant_ui.tokens.page import TokensPage

_Page = TypeVar(
    "_Page",
    "ReferencesPage",
    "EnginesPage",
    "EvaluationPage",
    "FeedbackPage",
    "LearnedPage",
    "SharingPage",
)
_CONCORDANCE = 2  # its tab
_MOST_LANGUAGES = 6  # of a memory, to pair up


class LibraryView(QWidget):
    def __init__(self, commands: Commands, keeper: Keeper) -> None:
        super().__init__()
        self.page, self.termbases = LibraryPage(), TermbasesPage()
        self.termbases.changed.connect(self.page.changed)  # one signal for the whole library
        self.page.added_terms.connect(self.termbases.note_change)
        self._commands, self._keeper = commands, keeper
        self.concordance = ConcordancePane(
            LanguagePair("en", "fr"), inserts=False, servers=archives
        )
        searching = frame("", row(frame("card", row(self.concordance, margins=6)), margins=14))
        self._closing = [page.close_down for page in (self.page, self.termbases, self.concordance)]
        self._pages: dict[str, Callable[[], QWidget]] = {  # the later ones are made when shown
            self.tr("Memories"): lambda: self.page,
            self.tr("Termbases"): lambda: self.termbases,
            self.tr("Concordance"): lambda: searching,
            self.tr("References"): lambda: self.references,
            self.tr("Learned"): lambda: self.learned,
            self.tr("Feedback"): lambda: self.feedback,
            self.tr("Engines"): lambda: self.engines,
            self.tr("Evaluation"): lambda: self.evaluation,
            self.tr("Sharing"): lambda: self.sharing,
            self.tr("Tokens"): lambda: self.tokens,
        }
        self.tabs = QTabBar(drawBase=False, expanding=False)
        for name in self._pages:
            self.tabs.addTab(name)
        self._pairs: list[LanguagePair] = []
        self._pair = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._pair.setAccessibleName(self.tr("Languages"))
        keeps_room = self._pair.sizePolicy()  # or the tabs would jump as it comes and goes
        keeps_room.setRetainSizeWhenHidden(True)
        self._pair.setSizePolicy(keeps_room)
        self._pair.hide()
        self._sections = QStackedWidget()
        for page in (self.page, self.termbases, searching):
            self._sections.addWidget(page)
        top = row(self.tabs, STRETCH, self._pair, margins=(14, 6, 14, 0))
        main = column(top, self._sections, gap=0)
        main.setStretchFactor(self._sections, 1)
        self.setLayout(row(rail(commands.steps, commands.beside_steps), main, gap=0))
        cycle_by_keys(self.tabs, self)
        self.tabs.currentChanged.connect(self._show)
        self._pair.activated.connect(
            lambda index: self.concordance.set_languages(self._pairs[index])
        )

    @cached_property
    def references(self) -> "ReferencesPage":
        from assistant_ui.references.page import ReferencesPage

        page = self._adopted(ReferencesPage(self._commands))
        page.changed.connect(self.page.changed)
        return page

    @cached_property
    def evaluation(self) -> "EvaluationPage":
        from assistant_ui.evaluation.page import EvaluationPage

        return self._adopted(EvaluationPage(self._commands))

    @cached_property
    def feedback(self) -> "FeedbackPage":
        from assistant_ui.feedback.page import FeedbackPage

        page = self._adopted(FeedbackPage(self._commands))
        page.changed.connect(self.termbases.note_change)
        return page

    @cached_property
    def learned(self) -> "LearnedPage":
        from assistant_ui.learned.page import LearnedPage

        page = self._adopted(LearnedPage())
        page.changed.connect(self.termbases.note_change)
        return page

    @cached_property
    def engines(self) -> "EnginesPage":
        from assistant_ui.engines.page import EnginesPage

        page = self._adopted(EnginesPage())
        page.changed.connect(self.page.changed)
        return page

    @cached_property
    def sharing(self) -> "SharingPage":
        from assistant_ui.sharing.page import SharingPage

        page = self._adopted(SharingPage(self._keeper))
        page.changed.connect(self.page.changed)
        return page

    def show_sharing(self) -> None:
        self.tabs.setCurrentIndex(list(self._pages).index(self.tr("Sharing")))

    @cached_property
    def tokens(self) -> "TokensPage":
        from assistant_ui.tokens.page import TokensPage

        self._sections.addWidget(page := TokensPage())
        return page

    def search(self) -> None:
        self.tabs.setCurrentIndex(_CONCORDANCE)
        self.concordance.setFocus()

    def close_down(self) -> None:
        for close in self._closing:
            close()

    def _adopted(self, page: _Page) -> _Page:
        self._sections.addWidget(page)
        self._closing.append(page.close_down)
        return page

    def _show(self, index: int) -> None:
        self._sections.setCurrentWidget(list(self._pages.values())[index]())
        if index == _CONCORDANCE:
            self._list_pairs()
        self._pair.setVisible(index == _CONCORDANCE and bool(self._pairs))

    def _list_pairs(self) -> None:
        with suppress(ForewordError):  # the memories' page says what is wrong
            held = (list(holding.languages)[:_MOST_LANGUAGES] for holding in library.holdings())
            pairs = (
                LanguagePair(*pair) for languages in held for pair in permutations(languages, 2)
            )
            self._pairs = list(dict.fromkeys(pairs))
        self._pair.clear()
        self._pair.addItems(list(map(pair_name, self._pairs)))
        if self._pairs:
            current = self.concordance.bar.languages
            self._pair.setCurrentIndex(self._pairs.index(current) if current in self._pairs else 0)
            self.concordance.set_languages(self._pairs[self._pair.currentIndex()])
        self.concordance.refresh()
