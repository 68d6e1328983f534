"""A score sheet as it stands, with the key that marks each of its lines."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QLocale, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from assistant.model.scoring import Category, Fault, Grade, Score, Sheets
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.parts import Line, button, caption, column, label
from assistant_ui.wording import figure


def grade_names() -> dict[Grade, str]:
    return {
        Grade.RIGHT: QCoreApplication.translate("Scores", "No correction"),
        Grade.QUICK: QCoreApplication.translate("Scores", "1 or 2 errors"),
        Grade.SLOW: QCoreApplication.translate("Scores", "3 or more errors"),
        Grade.USELESS: QCoreApplication.translate("Scores", "Not worth correcting"),
    }


def category_names() -> dict[Category, str]:
    return {
        Category.TERM: QCoreApplication.translate("Scores", "Wrong term or meaning"),
        Category.SYNTAX: QCoreApplication.translate("Scores", "Wrong syntax"),
        Category.OMISSION: QCoreApplication.translate("Scores", "Omission"),
        Category.STRUCTURE: QCoreApplication.translate("Scores", "Structural error"),
        Category.SPELLING: QCoreApplication.translate("Scores", "Misspelling"),
        Category.PUNCTUATION: QCoreApplication.translate("Scores", "Punctuation"),
        Category.OTHER: QCoreApplication.translate("Scores", "Miscellaneous"),
    }


def amount(value: float) -> str:
    return figure(int(value)) if value == int(value) else QLocale().toString(value, "f", 2)


class Sheet(QFrame):
    chosen = Signal(int)  # a line, from 0

    def __init__(self, names: Sequence[str], headings: Sequence[str]) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        grid, self._cells = QGridLayout(), list[list[QLabel]]()
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(0, 1)
        for at, heading in enumerate(headings):
            side = Qt.AlignmentFlag.AlignRight if at else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(caption(heading), 0, at, side)
        for line, name in enumerate(names, 1):
            link = button(f"{name} ({line})", partial(self.chosen.emit, line - 1), "link")
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its digit does the same
            grid.addWidget(link, line, 0, Qt.AlignmentFlag.AlignLeft)
            self._cells.append([label() for _ in headings[1:]])
            for at, box in enumerate(self._cells[-1], 1):
                grid.addWidget(box, line, at, Qt.AlignmentFlag.AlignRight)
        self._outcome, self._basis = Line(face=font(1.15, strong=True)), Line(tone="muted")
        self.setLayout(column(grid, self._outcome, self._basis, gap=3, margins=(12, 8, 12, 8)))

    def fill(self, lines: Sequence[Sequence[str]], score: Score, basis: str) -> None:
        for boxes, line in zip(self._cells, lines, strict=True):
            for box, text in zip(boxes, line, strict=True):
                box.setText(text)
        self._basis.setText(basis)
        if score.percent is None:
            self._outcome.setText(self.tr("No score yet"))
            return
        text = {
            None: self.tr("{} ÷ {} = {}%"),
            True: self.tr("{} ÷ {} = {}%, which passes"),
            False: self.tr("{} ÷ {} = {}%, which fails"),
        }[score.passes]
        percent = QLocale().toString(score.percent, "f", 1)
        self._outcome.setText(text.format(amount(score.total), amount(score.out_of), percent))


class SimpleSheet(Sheet):
    def __init__(self) -> None:
        headings = (
            self.tr("Correction (key)"),
            self.tr("Sentences"),
            self.tr("Points each"),
            self.tr("Score"),
        )
        super().__init__(list(grade_names().values()), headings)

    def add_up(self, sheets: Sheets) -> None:
        pairs = ((sheets.grades[grade], sheets.scale.points[grade]) for grade in Grade)
        lines = [list(map(amount, (count, each, count * each))) for count, each in pairs]
        basis = self.tr("Reusable: {}%. Proposed from the edits, and not checked: {}.")
        said = basis.format(figure(sheets.reusable or 0), figure(sheets.proposed))
        self.fill(lines, sheets.simple, said * bool(sheets.graded))


class DetailedSheet(Sheet):
    def __init__(self) -> None:
        headings = self.tr("Error (key)"), self.tr("Minor"), self.tr("Serious"), self.tr("Score")
        super().__init__(list(category_names().values()), headings)

    def add_up(self, sheets: Sheets) -> None:
        def counted(fault: Fault) -> str:
            return f"{figure(sheets.faults[fault])} × {amount(sheets.scale.weights[fault])}"

        lines = [
            [counted(Fault(each, False)), counted(Fault(each, True)), amount(sheets.weighted(each))]
            for each in Category
        ]
        basis = self.tr("By source words; lower is better. Segments read: {}.")
        self.fill(lines, sheets.detailed, basis.format(figure(sheets.read)))
