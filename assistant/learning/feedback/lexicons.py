"""The word aligner for feedback: from a large library, or else from the shipped lexicon."""

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import shipped
from assistant.memory import lexicons
from assistant.model.document import LanguagePair
from assistant.store.concordance import Bitext
from assistant.store.library import Library

_LARGE = 20_000  # units, which teach more than the shipped lexicon knows


def aligner_for(library: Library, languages: LanguagePair, pairs: list[tuple[str, str]]) -> Aligner:
    """It has also learned from these pairs, of which nothing is kept."""
    if Bitext(library, languages).size < _LARGE or not lexicons.is_usable(library, languages):
        for is_reversed, own in enumerate((languages, LanguagePair(*languages[::-1]))):
            if stored := shipped(own, View.TEXT).lexicon:
                lexicon = Lexicon.from_arrays(stored)
                train(lexicon, [(b, a) for a, b in pairs] if is_reversed else pairs)
                return Aligner(lexicon, is_reversed=bool(is_reversed))
    return lexicons.taught(library, languages, pairs)
