"""The first rows of a table, with what each column is taken to mean, to be corrected."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from assistant.model.term import Entry, TermStatus
from assistant.model.term_table import SIDES, TERM_ROLES, Column, Layout, Preview, Role
from assistant.workflow import term_exchange
from assistant_ui.library.fields import language_picker, picker, titled
from assistant_ui.termbases.wording import role_names, shortened, status_names
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Line, column, refill, row, scrolling, tooltip
from assistant_ui.wording import language_name

_SAMPLE_ROWS = 6
_CARD_WIDTH = 196
_HEADER_CHOICES = 12
_LONGEST_HEADER, _LONGEST_SUMMARY = 44, 240  # characters


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, preview: Preview) -> None:
        super().__init__(parent, self.tr("What do the columns hold?"), 1080)
        self._preview = preview
        self.cards: list[_Card] = []
        self.header = picker(self.tr("Header"), self._header_choices())
        self.header.setCurrentIndex(self.header.findData(preview.layout.header_row))
        titles = self.tr("Source language"), self.tr("Target language")
        self.languages = {
            side: language_picker(title, chosen=preview.detected.get(side, ""))
            for side, title in zip(SIDES, titles, strict=True)
        }
        self._sides = {side: titled(control) for side, control in self.languages.items()}
        self._cards = row(gap=8, margins=(0, 0, 0, 4))
        self._area = scrolling(row(self._cards, STRETCH, gap=0))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.outcome = Note("info")
        self._import = self.add_accept(self.tr("Import"))
        self.add_cancel()
        choices = row(titled(self.header), *self._sides.values(), STRETCH, gap=12)
        self.header.setFixedWidth(2 * _CARD_WIDTH + 8)
        for control in self.languages.values():
            control.setFixedWidth(_CARD_WIDTH)
            control.currentIndexChanged.connect(self._check)
        self.lay_out(Line(path.name, "muted"), choices, self._area, self.outcome)
        self.header.currentIndexChanged.connect(
            lambda _: self._show(term_exchange.guess_again(preview, self.header.currentData()))
        )
        self._show(preview.layout)
        unnamed = [self.languages[side] for side in preview.layout.unnamed_sides]
        [*unnamed, self._import][0].setFocus()

    def chosen(self) -> Layout:
        return Layout(self.header.currentData(), tuple(card.column for card in self.cards))

    def sides(self) -> tuple[str | None, str | None]:
        unnamed = self.chosen().unnamed_sides
        source, target = (self.languages[s].currentData() if s in unnamed else None for s in SIDES)
        return source, target

    def _header_choices(self) -> list[tuple[str, object]]:
        rows = self._preview.rows[: max(_HEADER_CHOICES, self._preview.layout.header_row + 1)]
        lines = (" ".join(" · ".join(filter(None, cells)).split()) for cells in rows)
        named = [
            (self.tr("Row {}: {}").format(at + 1, shortened(line, _LONGEST_HEADER)), at)
            for at, line in enumerate(lines)
            if line
        ]
        return [(self.tr("None: the first row is an entry"), -1), *named]

    def _show(self, layout: Layout) -> None:
        rows = self._preview.rows
        header = rows[layout.header_row] if layout.header_row >= 0 else []
        sample = [cells for cells in rows[layout.header_row + 1 :] if any(cells)][:_SAMPLE_ROWS]
        tags = [each.language for each in layout.columns if each.language not in SIDES]
        self.cards = [
            _Card(at, guess, ["".join(cells[at : at + 1]) for cells in (header, *sample)], tags)
            for at, guess in enumerate(layout.columns)
        ]
        refill(self._cards, *self.cards)
        before: QWidget = self.languages[SIDES[1]]
        for card in self.cards:
            card.changed.connect(self._check)
            QWidget.setTabOrder(before, card.role)
            QWidget.setTabOrder(card.role, before := card.language)
        if self.cards:
            self._area.setFixedHeight(self.cards[0].sizeHint().height() + 18)
        self._check()

    def _check(self) -> None:
        layout, sides = self.chosen(), self.sides()
        for side, control in self._sides.items():
            control.setVisible(side in layout.unnamed_sides)
        owners = [each.language for each in layout.columns if each.role in TERM_ROLES]
        problem = ""
        if not owners:
            problem = self.tr("Choose “Terms” for at least one column.")
        elif not all(owners):
            problem = self.tr("Choose a language for each column of terms.")
        elif sum(map(bool, sides)) < len(layout.unnamed_sides):
            problem = self.tr("The file does not name its languages. Choose them above.")
        self._import.setEnabled(not problem)
        if problem:
            self.outcome.say(problem, "caution")
        elif entry := term_exchange.first_entry(self._preview, layout, *sides):
            self.outcome.say(self.tr("First entry: {}").format(self._summary(entry)), "info")
        else:
            self.outcome.say(self.tr("None of the first rows gives an entry."), "caution")

    def _summary(self, entry: Entry) -> str:
        terms = []
        for term in entry.terms:
            status = term.status is not TermStatus.PREFERRED and status_names()[term.status].lower()
            remarks = ", ".join(filter(None, (language_name(term.language), status or "")))
            terms.append(f"“{term.text}” ({remarks})")
        return shortened(" · ".join(terms), _LONGEST_SUMMARY)


class _Card(QFrame):
    changed = Signal()

    def __init__(self, at: int, guess: Column, cells: Sequence[str], tags: Sequence[str]) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setFixedWidth(_CARD_WIDTH)
        heading, *sample = (" ".join(text.split()) for text in cells)
        heading = heading or self.tr("Column {}").format(at + 1)
        self._name = guess.name or heading
        roles = role_names()
        self.role = picker(
            self.tr("What “{}” holds").format(heading), ((n, r) for r, n in roles.items())
        )
        self.role.setCurrentIndex([*roles].index(guess.role))
        self.language = language_picker(self.tr("Language of “{}”").format(heading), tags)
        titles = self.tr("Whole entry"), self.tr("Source language"), self.tr("Target language")
        for place, (title, owner) in enumerate(zip(titles, ("", *SIDES), strict=True)):
            self.language.insertItem(place, title, owner)
        self.language.setCurrentIndex(self.language.findData(guess.language))
        lines = [Line(text, "muted") for text in sample]
        for line in lines:
            line.setToolTip(tooltip(line.text()))
        top = Line(heading, face=font(strong=True))
        self.setLayout(column(top, self.role, self.language, 2, *lines, gap=6, margins=10))
        self.role.currentIndexChanged.connect(self.changed)
        self.language.currentIndexChanged.connect(self.changed)

    @property
    def column(self) -> Column:
        return Column(Role(self.role.currentData()), self.language.currentData(), self._name)
