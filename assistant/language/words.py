"""Finding words, and telling function words from the rest."""

from functools import cache
from typing import TYPE_CHECKING

from assistant.language.wordlists import word_set
from assistant.model.text import Span

if TYPE_CHECKING:
    import regex

# Pasted in, not called as subpatterns: those take quadratic time in a long word.
_LETTER = r"[[\p{L}\p{M}\p{Nd}\u00ad\u200c\u200d]--\p{Han}]"
_CLITIC = rf"(?i:s|re|ve|ll|d|m)(?!{_LETTER})"
_WORD = rf"""
    \p{{Han}}
    | (?i:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:de|a|da|ne|su)ll|un)['’](?=\p{{L}})(?!{_CLITIC})
    | (?<={_LETTER})['’]{_CLITIC}
    | (?=[\p{{L}}\p{{Nd}}]){_LETTER}++
      (?:
        (?: [-‐‑] | ['’](?!{_CLITIC}) | (?<=\d) (?: [.,](?=\d) | [\u00a0\u202f](?=\d\d\d(?!\d)) ) )
        {_LETTER}++
      )*+
"""


def find_words(text: str) -> list[Span]:
    """Words and numbers, without punctuation.

    Hyphens stay inside a word, "l'accord" and "panel's" are two, and a Han character is one.
    """
    return [Span(*match.span()) for match in _word_pattern().finditer(text)]


def is_stop_word(word: str, language: str) -> bool:
    """Whether it is an article, preposition, pronoun, conjunction or auxiliary."""
    return _fold(word) in _stop_words(language)


def is_determiner(word: str, language: str) -> bool:
    """Whether it is an article (also within "du" or "zum"), a demonstrative or a possessive."""
    return _fold(word) in word_set("words.determiners", language)


def _fold(word: str) -> str:
    return word.lower().replace("’", "'")


@cache
def _stop_words(language: str) -> frozenset[str]:
    return word_set("words.determiners", language) | word_set("words.function_words", language)


@cache
def _word_pattern() -> "regex.Pattern[str]":
    import regex

    return regex.compile(_WORD, regex.VERBOSE | regex.VERSION1)
