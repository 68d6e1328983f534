"""Finding words, and telling function words from the rest."""

from functools import cache
from typing import TYPE_CHECKING

from assistant.language.wordlists import word_set
from assistant.model.text import Span

if TYPE_CHECKING:
    import regex

_WORD = r"""
    (?(DEFINE)
        (?P<letter>[[\p{L}\p{M}\p{Nd}\u00ad\u200c\u200d]--\p{Han}])
        (?P<clitic>(?i:s|re|ve|ll|d|m)(?!(?&letter)))
    )
    \p{Han}
    | (?i:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:de|a|da|ne|su)ll|un)['’](?=\p{L})(?!(?&clitic))
    | (?<=(?&letter))['’](?&clitic)
    | (?=[\p{L}\p{Nd}])(?&letter)++
      (?:
        (?: [-‐‑] | ['’](?!(?&clitic)) | (?<=\d)[.,](?=\d) | (?<=\d)[\u00a0\u202f](?=\d{3}(?!\d)) )
        (?&letter)++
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
