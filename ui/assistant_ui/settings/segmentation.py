"""Where sentences end: the user's abbreviations, and rules from an SRX file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow import preferences, segmentation
from assistant.workflow.segmentation import SrxFile
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, column, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import language_name

_LONGEST_TRIAL = 1000  # characters


class SegmentationSettings(QWidget):
    def __init__(self, language: str) -> None:
        super().__init__()
        chosen = segmentation.current(is_mending=True)
        self._chosen, self._shown = chosen, language
        self.language = QComboBox(maxVisibleItems=14)
        self.language.setAccessibleName(self.tr("Source language"))
        tags = {*preferences.common_languages(), *chosen.abbreviations, language}
        for tag in sorted(tags, key=language_name):
            self.language.addItem(language_name(tag), tag)
        self.language.setCurrentIndex(self.language.findData(language))
        self.abbreviations = self._box(self.tr("Your abbreviations, one a line"), 96)
        self.abbreviations.setPlaceholderText(self.tr("No sentence ends after these: approx."))
        self.abbreviations.setPlainText("\n".join(chosen.listed(language)))
        self._rules = Line()
        load = button(self.tr("Load an SRX file…"), self._browse)
        self._unload = button(self.tr("Use Foreword’s own"), lambda: self._use(None))
        self.trial = QLineEdit(maxLength=_LONGEST_TRIAL)
        self.trial.setAccessibleName(self.tr("Try it on a text"))
        try_it = button(self.tr("Split"), self._try)
        self.segments = self._box(self.tr("Its segments"), 76)
        self.segments.setReadOnly(True)
        self.segments.setPlaceholderText(self.tr("Its segments appear here."))
        self._problem = Note("bad")

        scope = self.tr("For documents opened from now on. Projects keep their segments.")
        rules = row(self._rules, self._unload, load)
        rules.setStretchFactor(self._rules, 1)
        page = column(
            label(scope, "muted", wrap=True),
            column(caption(self.language.accessibleName()), self.language, gap=4),
            column(caption(self.abbreviations.accessibleName()), self.abbreviations, gap=4),
            column(caption(self.tr("Rules, for all languages")), rules, gap=4),
            column(
                caption(self.trial.accessibleName()), row(self.trial, try_it), self.segments, gap=4
            ),
            self._problem,
            STRETCH,
            gap=12,
        )
        self.setLayout(page)
        self._use(chosen.srx)
        self.language.currentIndexChanged.connect(self._change_language)
        self.setFocusProxy(self.abbreviations)

    def apply(self) -> None:
        typed = self.abbreviations.toPlainText().splitlines()
        segmentation.save(self._chosen.with_abbreviations(self._shown, typed))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.trial.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._try()
        else:
            super().keyPressEvent(event)

    def _box(self, name: str, height: int) -> QPlainTextEdit:
        box = QPlainTextEdit(tabChangesFocus=True)
        box.setAccessibleName(name)
        box.setProperty("kind", "field")
        box.setFixedHeight(height)
        return box

    def _take_abbreviations(self) -> bool:
        try:
            typed = self.abbreviations.toPlainText().splitlines()
            self._chosen = self._chosen.with_abbreviations(self._shown, typed)
        except ForewordError as error:
            self._fail(error)
            return False
        self._problem.say("")
        return True

    def _change_language(self) -> None:
        if self.language.currentData() == self._shown:
            return
        if self._take_abbreviations():
            self._shown = self.language.currentData()
            self.abbreviations.setPlainText("\n".join(self._chosen.listed(self._shown)))
        else:
            self.language.setCurrentIndex(self.language.findData(self._shown))

    def _browse(self) -> None:
        kinds = self.tr("Segmentation rules") + " (*.srx *.xml)"
        choose_path(self, self.tr("Load an SRX file"), self._load, kinds=kinds)

    def _load(self, path: Path) -> None:
        heading = self.tr("Checking the rules")
        Waiting(
            self,
            heading,
            path.name,
            lambda _: segmentation.read_srx(path)[0],
            self._use,
            self._fail,
        )

    def _use(self, srx: SrxFile | None) -> None:
        self._chosen = replace(self._chosen, srx=srx)
        self._rules.setText(srx.name if srx else self.tr("Foreword’s own"))
        self._unload.setVisible(srx is not None)
        self._problem.say("")
        self.segments.clear()

    def _try(self) -> None:
        if self._take_abbreviations():
            chosen, text, language = self._chosen, self.trial.text(), self._shown
            heading = self.tr("Splitting")
            Waiting(
                self,
                heading,
                text,
                lambda _: chosen.sentences(text, language),
                self._show,
                self._fail,
            )

    def _show(self, sentences: list[str]) -> None:
        self.segments.setPlainText("\n".join(f"{n}. {text}" for n, text in enumerate(sentences, 1)))

    def _fail(self, error: ForewordError) -> None:
        self._problem.say(str(error))
