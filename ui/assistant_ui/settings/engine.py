"""Chooses a project's engine, and the typography that its drafts are written with."""

from dataclasses import asdict, replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from assistant.model.package import PACKAGED
from assistant.model.remote import Objection
from assistant.model.typography import Typography
from assistant.workflow import preferences
from assistant.workflow.engines import consent
from assistant.workflow.support.organization import organization
from assistant_ui.engines.wording import named, objected, rule
from assistant_ui.live_job import LiveJob
from assistant_ui.support.locks import lock_note
from assistant_ui.theme.fonts import font
from assistant_ui.translation import said
from assistant_ui.widgets.parts import STRETCH, button, caption, column, frame, label, row
from assistant_ui.wording import language_word, pair_name

_QUOTES = (("“", "”"), ("«", "»"), ("„", "“"), ("„", "”"), ("»", "«"), ("‘", "’"), ('"', '"'))


class EngineSettings(QWidget):
    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live, job = live, live.job
        self.engine = QComboBox()
        self.engine.setAccessibleName(self.tr("Engine"))
        names = [model.name for model in preferences.models_for(job.languages)]
        titles = {remote.name: named(remote) for remote in preferences.remotes_for(job.languages)}
        if job.enclosed and job.enclosed.contents.proposals:
            titles[PACKAGED] = self.tr("The package’s drafts")
        for name in dict.fromkeys([*names, *titles, job.engine, preferences.NO_ENGINE]):
            is_none = name == preferences.NO_ENGINE
            self.engine.addItem(self.tr("No engine") if is_none else titles.get(name, name), name)
        self.engine.setEnabled(not job.sharing.forbids_mt)
        self.agrees = QCheckBox(self.tr("This project’s text may go to it"))
        self.engine.setCurrentIndex(self.engine.findData(job.engine))
        self._about_engine = label(tone="muted", wrap=True)
        self.adapts = QCheckBox(self.tr("Drafts learn from corrections and from the memories"))
        self.adapts.setChecked(job.sharing.adapts)

        self.choices: dict[str, QComboBox] = {}
        self._values: dict[str, list[Any]] = {}
        grid = QGridLayout()
        grid.setSpacing(12)
        for index, (field, (name, options)) in enumerate(self._fields().items()):
            self.choices[field], self._values[field] = self._choice(name, options), list(options)
            grid.addLayout(column(label(name), self.choices[field], gap=3), *divmod(index, 3))
            grid.setColumnStretch(index % 3, 1)
        self.example = label(face=font(1.2))
        self.example.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.example.setAccessibleDescription(self.tr("Example"))

        language = language_word(job.languages.target)
        usual = preferences.default_typography(job.languages.target)
        reset = button(self.tr("Use the usual"), lambda: self._set(usual), "link")
        reset.setAutoDefault(False)
        remark = self.tr("Remembered for {}. Drafts are redone; your own text stays as it is.")
        self._set(job.typography)
        self._describe()
        rules = organization()
        is_limited = not rules.fault and (rules.locks_engines or rules.models != ("*",))
        page = column(
            lock_note(self.tr("the engines that you can choose.") * is_limited),
            column(caption(self.tr("Engine")), self.engine, self._about_engine, self.agrees, gap=4),
            self.adapts,
            row(caption(self.tr("Typography of drafts")), STRETCH, reset),
            grid,
            frame("card", row(self.example, margins=10)),
            label(remark.format(language), "muted", wrap=True),
            STRETCH,
            gap=12,
        )
        self.setLayout(page)
        self._offer_consent()
        self.engine.currentIndexChanged.connect(self._offer_consent)
        for choice in (self.engine, *self.choices.values()):
            choice.currentIndexChanged.connect(self._describe)
        self.setFocusProxy(self.engine)
        self._first_shown = self.engine.currentData(), self._typography()
        self._first_adapts = job.sharing.adapts

    def _fields(self) -> dict[str, tuple[str, dict[Any, str]]]:
        spaces = {
            "": self.tr("No space"),
            "\u00a0": self.tr("No-break space"),
            "\u202f": self.tr("Narrow no-break"),
        }
        marks = {",": self.tr("Comma"), ".": self.tr("Point")}
        apostrophes = {"’": self.tr("Curly ’"), "'": self.tr("Straight '")}
        return {
            "quotes": (self.tr("Quotes"), {pair: "…".join(pair) for pair in _QUOTES}),
            "quote_space": (self.tr("Inside quotes"), spaces),
            "apostrophe": (self.tr("Apostrophe"), apostrophes),
            "colon_space": (self.tr("Before :"), spaces),
            "mark_space": (self.tr("Before ; ! ?"), spaces),
            "percent_space": (self.tr("Before %"), spaces),
            "group_separator": (self.tr("Between thousands"), {**marks, **spaces, "’": "’"}),
            "decimal_separator": (self.tr("Before decimals"), marks),
            "unit_space": (self.tr("Before a unit"), spaces),
        }

    def _choice(self, name: str, options: dict[Any, str]) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(name)
        choice.addItems(list(options.values()))
        return choice

    def _set(self, typography: Typography) -> None:
        for field, value in asdict(typography).items():
            if value not in self._values[field]:
                self._values[field].append(value)
                self.choices[field].addItem("".join(value))
            self.choices[field].setCurrentIndex(self._values[field].index(value))

    def _typography(self) -> Typography:
        chosen = {f: self._values[f][choice.currentIndex()] for f, choice in self.choices.items()}
        return Typography(**chosen)

    def _describe(self) -> None:
        t, languages = self._typography(), self._live.job.languages
        words = self.tr("it’s final").replace("’", t.apostrophe)
        self.example.setText(
            f"{t.quotes[0]}{t.quote_space}{words}{t.quote_space}{t.quotes[1]}{t.colon_space}: "
            f"12{t.group_separator}500{t.decimal_separator}75{t.unit_space}km{t.mark_space}; "
            f"15{t.percent_space}%{t.mark_space}!"
        )
        job, name = self._live.job, self.engine.currentData()
        if job.sharing.forbids_mt:
            about = self.tr("This project forbids machine translation: see Memories and termbases.")
        elif remote := preferences.remote_of(name):
            objection = consent.objection(job, name)
            is_barred = objection and objection is not Objection.UNASKED
            about = objected(remote, objection) if objection and is_barred else rule(remote)
        elif name == PACKAGED:
            about = self.tr("It needs no model: your answers are put into the drafts that came.")
        elif not consent.is_built_in(name):
            about = self.tr("This library has no engine of that name.")
        elif model := preferences.find_model(name):
            missing = self.tr("Needs a download of {} MB.").format(model.megabytes)
            missing = missing if model.megabytes else self.tr("Needs a download.")
            state = self.tr("Installed.") if model.is_installed else missing
            about = f"{said(model.description)} {state}"
        elif self.engine.currentData() != preferences.NO_ENGINE:
            about = self.tr("It does not translate: it is for trying a file’s round trip.")
        elif preferences.models_for(languages):
            about = self.tr("No questions are asked and no new drafts are made.")
        else:
            about = self.tr("There is no model for {}.").format(pair_name(languages))
        self._about_engine.setText(about)

    def _offer_consent(self) -> None:
        remote = preferences.remote_of(name := self.engine.currentData())
        objection = consent.objection(self._live.job, name)
        is_open = objection in (None, Objection.UNASKED)
        self._has_agreed = objection is None
        self.agrees.setChecked(self._has_agreed)
        self.agrees.setVisible(bool(remote and not remote.inside and is_open))

    def apply(self) -> None:
        """Only a change: a profile chosen in another section may have set both already."""
        remote, agrees = preferences.remote_of(self.engine.currentData()), self.agrees.isChecked()
        if remote and agrees != self._has_agreed:
            self._live.do(lambda: self._live.background.agree(remote, agrees=agrees))
        if (chosen := (self.engine.currentData(), self._typography())) != self._first_shown:
            self._live.do(lambda: self._live.background.choose(*chosen))
        if (adapts := self.adapts.isChecked()) != self._first_adapts:
            sharing = replace(self._live.job.sharing, adapts=adapts)
            self._live.do(lambda: self._live.background.share(sharing))
