"""The look of the window, and what the editor does by itself."""

from collections.abc import Mapping

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from assistant_ui.options import FONT_SIZES, options
from assistant_ui.theme.switching import Appearance
from assistant_ui.widgets.parts import STRETCH, caption, column, label, titled


class GeneralSettings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        languages = {"": tr("As the system"), "en": "English", "fr": "Français"}
        appearances = {
            Appearance.SYSTEM.value: tr("As the system"),
            Appearance.LIGHT.value: tr("Light"),
            Appearance.DARK.value: tr("Dark"),
        }
        sizes = {size: tr("{}%").format(size) for size in FONT_SIZES}
        self.choices: dict[str, QComboBox] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        offered: list[tuple[str, str, Mapping[str, str] | Mapping[int, str]]] = [
            ("language", tr("Language of the window"), languages),
            ("appearance", tr("Colours"), appearances),
            ("font_size", tr("Size of the text"), sizes),
        ]
        for place, (option, name, values) in enumerate(offered):
            self.choices[option] = _choice(values, getattr(options(), option))
            grid.addLayout(titled(name, self.choices[option]), 0, place)
            grid.setColumnStretch(place, 1)
        restart = label(tone="muted", wrap=True)
        self.choices["language"].currentIndexChanged.connect(
            lambda: restart.setText(tr("The language changes when Foreword next starts."))
        )

        self.switches: dict[str, QCheckBox] = {}
        switches = column(gap=12)
        for option, (name, about) in self._switches().items():
            self.switches[option] = box = QCheckBox(name)
            box.setChecked(getattr(options(), option))
            box.setAccessibleDescription(about)
            detail = column(label(about, "muted", wrap=True), margins=(25, 0, 0, 0))
            switches.addLayout(column(box, detail, gap=1))
        self.setLayout(column(grid, restart, caption(tr("While you type")), switches, STRETCH))
        self.setFocusProxy(self.choices["language"])

    def apply(self) -> None:
        options().choose(
            **{option: choice.currentData() for option, choice in self.choices.items()},
            **{option: box.isChecked() for option, box in self.switches.items()},
        )

    def _switches(self) -> dict[str, tuple[str, str]]:
        tr = self.tr
        return {
            "predicts": (
                tr("Predict what follows"),
                tr("Grey text continues your sentence. Nothing is written until you take it."),
            ),
            "checks_spelling": (
                tr("Check spelling"),
                tr("Words that the dictionary lacks are underlined."),
            ),
            "smart_quotes": (
                tr("Use the language’s quotes and spaces"),
                tr("Straight quotes and plain spaces follow the project’s typography."),
            ),
            "shows_spaces": (
                tr("Show white space"),
                tr("Spaces, no-break spaces and line breaks each have a mark."),
            ),
            "propagates": (
                tr("Propagate to repetitions"),
                tr("Confirming a segment fills in those with the same source."),
            ),
        }


def _choice(names: Mapping[str, str] | Mapping[int, str], chosen: object) -> QComboBox:
    choice = QComboBox()
    for value, name in names.items():
        choice.addItem(name, value)
    choice.setCurrentIndex(max(choice.findData(chosen), 0))
    return choice
