"""The settings of spelling: a language's dictionaries and its personal list."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QPlainTextEdit, QWidget

from assistant.model.errors import InputError
from assistant.workflow import preferences, spelling
from assistant.workflow.spelling import Dictionary, Provider
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, button, caption, column, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import language_name


class _Lexicon(QObject):
    changed = Signal()  # a dictionary or a personal list


@cache
def lexicon() -> _Lexicon:
    return _Lexicon()


class Dictionaries(QWidget):
    """A dictionary is added or removed at once. The lists of words wait for `apply`."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._shown: list[Dictionary] = []
        self._edited: dict[str, list[str]] = {}  # personal lists, by base language
        self.languages, self.list = QComboBox(), QListWidget()
        self.list.setProperty("kind", "field")
        self.words = QPlainTextEdit(tabChangesFocus=True)
        self.languages.setAccessibleName(self.tr("Language"))
        self.list.setAccessibleName(self.tr("Dictionaries in use"))
        self.words.setAccessibleName(self.tr("Personal list"))
        self.list.setFixedHeight(84)
        self.words.setProperty("kind", "field")
        self.words.setPlaceholderText(self.tr("Words that are no mistakes, one on each line"))
        self._remove = button(self.tr("Remove"), self._remove_current)
        self._note = Note("bad")
        hint = self.tr("Hunspell files, or a LibreOffice or Firefox dictionary.")
        buttons = row(button(self.tr("Add a dictionary…"), self._choose), self._remove, STRETCH)
        self.setLayout(
            column(
                *(caption(self.tr("Language")), self.languages, 4),
                *(caption(self.tr("Dictionaries in use")), self.list, buttons),
                *(label(hint, "muted", wrap=True), self._note, 4),
                *(caption(self.tr("Personal list")), self.words),
                gap=6,
            )
        )
        for language in preferences.common_languages():
            self.languages.addItem(language_name(language), language)
        self.languages.currentIndexChanged.connect(self._show)
        self.list.currentRowChanged.connect(self._enable)
        self.words.textChanged.connect(self._note_words)
        self._turn_to(preferences.target_language() or "en")

    def apply(self) -> None:
        for language, words in self._edited.items():
            spelling.replace_words(language, words)
        if self._edited:
            self._edited = {}
            lexicon().changed.emit()

    @property
    def _language(self) -> str:
        return str(self.languages.currentData())

    def _turn_to(self, language: str) -> None:
        if self.languages.findData(language) < 0:
            self.languages.addItem(language_name(language), language)
        self.languages.setCurrentIndex(self.languages.findData(language))
        self._show()

    def _show(self) -> None:
        wordings = {
            Provider.USER: self.tr("{}, added by you"),
            Provider.SYSTEM: self.tr("{}, from the system"),
            Provider.FOREWORD: self.tr("{}, comes with Foreword"),
        }
        self._shown = spelling.dictionaries_for(self._language)
        self.list.clear()
        for each in self._shown:
            name = each.name if each.provider is Provider.USER else ""
            name = name or language_name(each.language)
            self.list.addItem(wordings[each.provider].format(name))
        if not self._shown:
            self.list.addItem(self.tr("None: spelling is not checked in this language"))
        self.list.setEnabled(bool(self._shown))
        self.list.setCurrentRow(0 if self._shown else -1)
        self._enable()
        self.words.setEnabled(self._attempt(self._show_words))  # or Apply would overwrite it

    def _show_words(self) -> None:
        self.words.clear()
        edited = self._edited.get(self._language.partition("-")[0])
        words = spelling.personal_words(self._language) if edited is None else edited
        self.words.setPlainText("\n".join(words))

    def _note_words(self) -> None:
        if self.words.document().isUndoAvailable() or self.words.document().isRedoAvailable():
            self._edited[self._language.partition("-")[0]] = self.words.toPlainText().split()

    def _enable(self) -> None:
        at = self.list.currentRow()
        self._remove.setEnabled(
            0 <= at < len(self._shown) and self._shown[at].provider is Provider.USER
        )

    def _choose(self) -> None:
        kinds = self.tr("Dictionaries ({})").format("*.dic *.aff *.oxt *.xpi *.zip")
        choose_path(self, self.tr("Add a dictionary"), self._add, kinds=kinds)

    def _add(self, path: Path) -> None:
        language = self._language
        Waiting(
            *(self, self.tr("Reading the dictionary"), path.name),
            lambda _: spelling.add_dictionary_apart(path, language),
            self._added,
            lambda error: self._note.say(str(error)),
            spelling.remove_dictionary,
        )

    def _added(self, dictionary: Dictionary) -> None:
        is_here = dictionary in spelling.dictionaries_for(self._language)
        self._turn_to(self._language if is_here else dictionary.language)
        lexicon().changed.emit()

    def _remove_current(self) -> None:
        if self._attempt(lambda: spelling.remove_dictionary(self._shown[self.list.currentRow()])):
            self._show()
            lexicon().changed.emit()

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except InputError as error:
            self._note.say(str(error))
            return False
        self._note.say("")
        return True
