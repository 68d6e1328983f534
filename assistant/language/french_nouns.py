"""The number and gender of a French noun, as far as its form shows them."""

import re

from assistant.language.lemmas import lemma
from assistant.language.wordlists import word_set

_SURELY_FEMININE = re.compile(r"(?<!bas)tion$|sion$|ilité$|trice$|euse$|(?<!sil)[ae]nce$")
_SURELY_MASCULINE = ("isme", "ement")
_MOSTLY_FEMININE = ("e", "té", "xion", "aison")
_MOSTLY_MASCULINE = ("age", "ème", "ège", "oire", "tère", "traité", "comité", "côté", "êté")


def is_plural(word: str) -> bool:
    """Words such as "cours" and "fonds" are singular too."""
    word, entry = word.casefold(), lemma(word, "fr")
    is_regular = word[-1] in "sx" and word[:-1] in (entry, f"{entry}e")
    return is_regular and not any(
        word in word_set(f"words.{name}", "fr") for name in ("invariable", "unlisted")
    )


def surely_feminine(word: str) -> bool | None:
    """None where its form leaves a doubt."""
    word = word.casefold()
    if _SURELY_FEMININE.search(word) or f"{lemma(word, 'fr')}e" == word:
        return True
    return False if word.endswith(_SURELY_MASCULINE) else None


def likely_feminine(word: str) -> bool:
    if (sure := surely_feminine(word)) is not None:
        return sure
    return word.endswith(_MOSTLY_FEMININE) and not word.casefold().endswith(_MOSTLY_MASCULINE)
