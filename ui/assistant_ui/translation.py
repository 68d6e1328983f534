"""The window in the user's language, from a gettext catalogue."""

import gettext
from functools import cached_property
from itertools import permutations
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from assistant.model.segment import Note
from assistant.workflow.preferences import common_languages, language_name
from assistant_resources import ROOT
from assistant_ui.phrasebook import Phrasebook

CATALOGUES = ROOT / "interface"
# The contexts of what the core says in English.
CORE = "core"  # errors and notices, with their values filled in
NAME = "name"  # what tags stand for, and the places of a document
NOTE = "note"  # the notes that Foreword leaves on segments
_LONGEST = 2000  # characters in a line; anything longer is the user's text, and slow to match


class Translator(QTranslator):
    """An entry with no context holds in every class, so that a word is translated once."""

    def __init__(self, parent: QObject, catalogue: Path) -> None:
        super().__init__(parent)
        self.spoken = catalogue.stem
        with catalogue.open("rb") as file:
            read = vars(gettext.GNUTranslations(file))
        self._entries: dict[str, str] = read["_catalog"]
        self.plural_form = read["plural"]
        self.names, self.notes = (Phrasebook(self._within(context)) for context in (NAME, NOTE))

    def isEmpty(self) -> bool:
        return False

    def translate(
        self, context: str, source: str, disambiguation: str | None = None, n: int = -1
    ) -> str | None:
        entries = self._entries if source else {}  # the empty entry is the catalogue's header
        return entries.get(f"{context}\4{source}") or entries.get(source)

    @cached_property
    def messages(self) -> Phrasebook:
        tags = common_languages()
        languages = {language_name(tag): language_name(tag, self.spoken) for tag in tags}
        pair, colon = (self._entries.get(text, text) for text in ("{} to {}", "{}: {}"))
        pairs = {
            f"{source} to {target}": pair.format(languages[source], languages[target])
            for source, target in permutations(languages, 2)
        }
        return Phrasebook(languages | pairs | self._within(CORE), colon)

    def _within(self, context: str) -> dict[str, str]:
        split = ((key.partition("\4"), wording) for key, wording in self._entries.items())
        return {text: wording for (own, _, text), wording in split if own == context and text}


_ours: Translator | None = None
_qts: QTranslator | None = None


def speak(language: str) -> None:
    """For the widgets made from now on. With no language, the system's."""
    global _ours, _qts
    application = QCoreApplication.instance()
    assert application
    for translator in filter(None, (_ours, _qts)):
        application.removeTranslator(translator)
    _ours = _qts = None
    system = QLocale.system()
    wanted = language or system.uiLanguages()[0].partition("-")[0]
    QLocale.setDefault(system if system.name().startswith(wanted) else QLocale(wanted))
    if (catalogue := CATALOGUES / f"{wanted}.mo").is_file():
        _ours, _qts = Translator(application, catalogue), QTranslator(application)
        _qts.load(f"qtbase_{wanted}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(_ours)
        application.installTranslator(_qts)


def spoken() -> str:
    return _ours.spoken if _ours else "en"


def is_singular(number: int) -> bool:
    return bool(_ours.plural_form(number) == 0 if _ours else number == 1)


def said(message: object) -> str:
    """An error or a notice of the core, in the window's language."""
    text = str(message)
    if not (_ours and text) or max(map(len, text.split("\n"))) > _LONGEST:
        return text
    return _ours.messages.message(text)


def named(label: str) -> str:
    """A tag's label, such as "bold, italic", or a segment's context."""
    if not _ours:
        return label
    return ", ".join(_ours.names.whole(part) or part for part in label.split(", "))


def noted(note: Note) -> Note:
    """People's own comments stay as they are."""
    if not _ours:
        return note
    whole = _ours.notes.whole
    return Note(whole(note.text) or note.text, whole(note.author) or note.author)
