"""Opening an engine with what the library can add to it: word links, and matches to follow."""

from collections.abc import Callable, Sequence
from functools import cached_property

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import shipped
from assistant.memory.lexicons import is_usable, taught
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.remote import Clearance, Precedent
from assistant.model.typography import Typography
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Aids, Engine
from assistant.mt.engines import open_engine
from assistant.store.concordance import Bitext
from assistant.store.library import Library

_ENOUGH_UNITS = 2000  # for the library's lexicon to know more than the one that is shipped


def engine_for(
    name: str,
    languages: LanguagePair,
    clearance: Clearance,
    precedents: Callable[[str], Sequence[Precedent]] | None = None,
) -> Engine:
    aids = Aids(_Linker(languages).align, precedents)
    return open_engine(name, languages, clearance=clearance, aids=aids)


def drafter_for(
    name: str, languages: LanguagePair, typography: Typography, clearance: Clearance
) -> Drafter:
    return Drafter(engine_for(name, languages, clearance), languages, typography)


class _Linker:
    """It learns from the drafts that it links, and keeps that to itself."""

    def __init__(self, languages: LanguagePair) -> None:
        self._languages = languages
        self._learned: set[tuple[str, str]] = set()

    def align(self, pairs: Sequence[tuple[str, str]]) -> list[Draft]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._learned]:
            self._aligner.learn(new)
            self._learned.update(new)
        return self._aligner.align(pairs)

    @cached_property
    def _aligner(self) -> Aligner:
        languages = self._languages
        with Library.open() as library:
            if Bitext(library, languages).size < _ENOUGH_UNITS or not is_usable(library, languages):
                for pair in (languages, LanguagePair(*reversed(languages))):
                    if stored := shipped(pair, View.TEXT).lexicon:
                        return Aligner(Lexicon.from_arrays(stored), is_reversed=pair != languages)
            return taught(library, languages, [])
