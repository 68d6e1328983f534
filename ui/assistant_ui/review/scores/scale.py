"""The weights and pass marks of the two sheets."""

from collections.abc import Callable

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from assistant.model.errors import ForewordError, InputError
from assistant.model.scoring import Fault, Scale
from assistant.workflow.job import Job
from assistant.workflow.scoring import scoring
from assistant_ui.review.scores.sheet import category_names, grade_names
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, caption, column, label, row


class ScaleDialog(Dialog):
    def __init__(self, parent: QWidget, job: Job, scale: Scale, done: Callable[[], object]) -> None:
        super().__init__(parent, self.tr("Weights and pass marks"), 760)
        tr = self.tr
        self._job, self.fields = job, dict[str, QLineEdit]()
        simple = {name: [str(grade)] for grade, name in grade_names().items()}
        detailed = {
            name: [scoring.fault_name(Fault(category, is_serious)) for is_serious in (False, True)]
            for category, name in category_names().items()
        }
        simple[tr("Passes from, in %")] = ["simple-pass"]
        detailed[tr("Passes up to, in %")] = ["detailed-pass"]
        sheets = row(
            column(self._grid(simple, tr("Simple sheet"), tr("Points")), STRETCH),
            self._grid(detailed, tr("Detailed sheet"), tr("Minor"), tr("Serious")),
            gap=36,
        )
        self.for_all = QCheckBox(tr("Use them in projects that have none of their own"))
        self._fault = Note("bad")
        self.add_accept(tr("Apply"))
        self.add_cancel()
        self.add_aside(tr("Restore the defaults"), lambda: self._fill(Scale()))
        self.lay_out(sheets, self.for_all, self._fault)
        self._fill(scale)
        self.accepted.connect(done)

    def accept(self) -> None:
        try:
            named = {name: self._number(name) for name in self.fields}
            scoring.set_scale(self._job, named, for_all=self.for_all.isChecked())
        except ForewordError as error:
            self._fault.say(str(error))
        else:
            super().accept()

    def _grid(self, lines: dict[str, list[str]], *headings: str) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setSpacing(6)
        for at, heading in enumerate(headings):
            grid.addWidget(caption(heading), 0, at)
        for line, (text, names) in enumerate(lines.items(), 1):
            grid.addWidget(label(text), line, 0)
            for at, name in enumerate(names, 1):
                self.fields[name] = field = QLineEdit(maxLength=6)
                field.setFixedWidth(72)
                field.setAccessibleName(f"{text}, {headings[at]}" if names[1:] else text)
                field.setPlaceholderText(self.tr("None") * name.endswith("-pass"))
                grid.addWidget(field, line, at)
        return grid

    def _fill(self, scale: Scale) -> None:
        for name, value in scoring.by_name(scale).items():
            self.fields[name].setText("" if value is None else QLocale().toString(float(value)))

    def _number(self, name: str) -> float | None:
        """No weight reaches a thousand, so a comma can only be a decimal one."""
        field = self.fields[name]
        text = field.text().replace(",", ".").replace("٫", ".").strip(" %")
        if not text and field.placeholderText():
            return None
        if text.replace(".", "", 1).isdecimal() and float(text) <= scoring.MOST_WEIGHT:
            return float(text)
        field.setFocus()
        problem = self.tr("“{}” must be a number from 0 to {}.")
        raise InputError(problem.format(field.accessibleName(), scoring.MOST_WEIGHT))
