"""The window in the user's language, from a gettext catalogue."""

import gettext
import re
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from assistant_resources import ROOT

CATALOGUES = ROOT / "interface"
CORE = "core"  # the context of what the core says, in English, with its values filled in
_FIELD = re.compile(r"\{\d*\}")
_SENTENCE_END = re.compile(r"(?<=[.:])( )(?=\S)|(\n)")
_LONGEST = 2000  # characters; anything longer is the user's text, and slow to match


class Translator(QTranslator):
    """An entry with no context holds in every class, so that a word is translated once."""

    def __init__(self, parent: QObject, catalogue: Path) -> None:
        super().__init__(parent)
        with catalogue.open("rb") as file:
            self._entries: dict[str, str] = vars(gettext.GNUTranslations(file))["_catalog"]

    def isEmpty(self) -> bool:
        return False

    def translate(  # type: ignore[override]
        self, context: str, source: str, disambiguation: str | None = None, n: int = -1
    ) -> str | None:
        entries = self._entries if source else {}  # the empty entry is the catalogue's header
        return entries.get(f"{context}\4{source}") or entries.get(source)

    def said(self, text: str) -> str:
        """A message of the core is known by its wording, as it may come from another process or
        have been stored. One that is glued from several is taken apart."""
        if whole := self._entries.get(f"{CORE}\4{text}"):
            return whole
        for clue, pattern, wording in self._templates:
            if clue in text and (found := pattern.fullmatch(text)):
                return wording.format(*map(self.said, found.groups()))
        if end := _SENTENCE_END.search(text):
            return self.said(text[: end.start()]) + end[0] + self.said(text[end.end() :])
        return text

    @cached_property
    def _templates(self) -> list[tuple[str, re.Pattern[str], str]]:
        """The wordiest first: they are the least likely to match by chance."""
        found = {
            key.partition("\4")[2]: wording
            for key, wording in self._entries.items()
            if key.startswith(f"{CORE}\4") and _FIELD.search(key)
        }
        pieces = ((_FIELD.split(key), found[key]) for key in sorted(found, key=len, reverse=True))
        return [
            (max(fixed, key=len), re.compile("(.*?)".join(map(re.escape, fixed))), wording)
            for fixed, wording in pieces
        ]


_in_use: list[QTranslator] = []


def speak(language: str) -> None:
    """For the widgets made from now on. With no language, the system's."""
    application = QCoreApplication.instance()
    assert application
    while _in_use:
        application.removeTranslator(_in_use.pop())
    system = QLocale.system()
    spoken = language or system.uiLanguages()[0].partition("-")[0]
    QLocale.setDefault(system if system.name().startswith(spoken) else QLocale(spoken))
    if (catalogue := CATALOGUES / f"{spoken}.mo").is_file():
        qt = QTranslator(application)
        qt.load(f"qtbase_{spoken}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        _in_use.extend((Translator(application, catalogue), qt))
    for translator in _in_use:
        application.installTranslator(translator)


def said(message: object) -> str:
    """An error or a notice of the core, in the window's language."""
    text, ours = str(message), _in_use[0] if _in_use else None
    return ours.said(text) if isinstance(ours, Translator) and len(text) < _LONGEST else text
