"""Dictionary forms of words, and the other forms of a phrase."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from assistant.language import declension, plurals
from assistant.language.dictionary import dictionary, dictionary_code, look_up
from assistant.language.languages import base_language
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import is_stop_word

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

_MOST_INFLECTIONS = 24
_LONGEST_WORD = 64
_MOST_WORDS = 12  # more is a clause, not a noun phrase


@lru_cache(maxsize=50_000)
def lemma(word: str, language: str) -> str:
    """The word's dictionary form, case-folded; the word itself where there is no dictionary."""
    code = dictionary_code(language)
    if not code or not 0 < len(word) <= _LONGEST_WORD:
        return word.casefold()
    if word.isupper() and dictionary(language).get(word) == word:  # "US" is not a form of "we"
        return word.casefold()
    # Otherwise capitals are no clue outside German: "States" must go with "states".
    found = look_up(word if code == "de" else word.lower(), language) or look_up(word, language)
    return (found or _guesser().get_lemma(word.lower(), code) or word).casefold()


def is_known(word: str, language: str) -> bool:
    """Whether the dictionary has it, in any case; of a hyphenated word, every part."""

    def is_listed(part: str) -> bool:
        return bool(
            look_up(part, language)
            or is_stop_word(part, language)
            or part.lower() in word_set("words.unlisted", language)
            or part.lower().endswith(word_list("words.adverb_endings", language))
        )

    return is_listed(word) or all(map(is_listed, word.split("-")))


def is_common_word(word: str, language: str) -> bool:
    """Whether the dictionary has it in lower case, so that it need not be a name."""
    return word.lower() in dictionary(language) or is_stop_word(word, language)


def all_words(language: str) -> Iterable[str]:
    """Every form in the dictionary."""
    return iter(dictionary(language))


def inflections(phrase: str, language: str) -> list[str]:
    """The phrase, then the other forms that it may take as a noun phrase in a sentence."""
    parts = re.split(r"(\s+)", phrase)
    words, spaces = parts[::2], [*parts[1::2], ""]
    inflect = _INFLECTORS.get(base_language(language))
    if (
        not inflect
        or len(words) > _MOST_WORDS
        or not all(0 < len(w) <= _LONGEST_WORD for w in words)
    ):
        return [phrase]
    if _is_name(words, language) or is_stop_word(re.split("(?<=['’])", words[0])[0], language):
        return [phrase]
    forms = ("".join(map(str.__add__, form, spaces)) for form in inflect(words))
    return list(dict.fromkeys([phrase, *forms]))[:_MOST_INFLECTIONS]


def _is_name(words: list[str], language: str) -> bool:
    first = words[0]
    if not first[0].isupper() or base_language(language) == "de":  # where every noun has a capital
        return False
    if first in word_set("words.institutions", language) and len(words) > 1:
        return True
    if len(words) > 1 and words[1].istitle():
        return True
    if base_language(language) == "en" and len(words) > 1:  # its head comes last: "WTO member"
        return False
    entries = dictionary(language)
    return first.lower() not in entries or entries.get(first) == first or not first.istitle()


@cache
def _guesser() -> "DefaultStrategy":
    """Rules for the words that the dictionary lacks."""
    from simplemma.strategies import DefaultStrategy

    return DefaultStrategy(low_memory=True)


_INFLECTORS = {
    "de": declension.german,
    "en": plurals.english,
    "es": plurals.SPANISH.inflect,
    "fr": plurals.FRENCH.inflect,
    "ro": declension.romanian,
}
