"""The part of speech of a phrase on its own, and the forms of an adjective."""

from enum import StrEnum
from functools import lru_cache

from assistant.language import french_nouns
from assistant.language.dictionary import look_up
from assistant.language.languages import base_language
from assistant.language.lemmas import inflections
from assistant.language.nouns import head_word
from assistant.language.verbs import conjugations
from assistant.language.wordlists import word_rows
from assistant.language.words import is_stop_word

_GERMAN_ENDINGS = ("", "e", "en", "er", "es", "em")


class WordClass(StrEnum):
    NOUN = "noun"
    ADJECTIVE = "adjective"
    VERB = "verb"
    OTHER = "other"


@lru_cache(maxsize=4096)
def word_classes(phrase: str, language: str) -> frozenset[WordClass]:
    """What it can be. Nothing, where no dictionary tells."""
    language, words = base_language(language), phrase.split()
    if not words or any(phrase in row for row in word_rows("numbers.cardinals", language)):
        return frozenset()
    verbs = conjugations(phrase, language)
    is_noun = is_adjective = False
    if language == "fr" and (len(words) == 1 or not is_stop_word(words[0], language)):
        head = head_word(phrase, language)
        is_adjective = bool(french_nouns.adjective_forms(head.lower()))
        is_noun = bool(french_nouns.listed_genders(head)) or not (head.islower() or is_adjective)
        if is_noun and words[1:]:  # "droit antidumping", but "relatif au commerce"
            is_adjective &= words[1] in ("à", "au", "aux", "par")
        if is_noun and verbs and verbs[0].split()[0] != head:
            verbs = ()  # "taxes" is a form of "taxer" too
    elif language == "de":
        is_noun = not verbs and not phrase.islower()
        is_adjective = phrase.islower() and len(adjective_forms(phrase, language)) > 1
        is_adjective &= phrase not in verbs[:1]
    elif verbs and not phrase.endswith(verbs[0]):
        return frozenset()
    found = {WordClass.NOUN: is_noun, WordClass.ADJECTIVE: is_adjective, WordClass.VERB: verbs}
    return frozenset(name for name, holds in found.items() if holds)


@lru_cache(maxsize=4096)
def adjective_forms(phrase: str, language: str) -> tuple[str, ...]:
    """The phrase first. In "lié au commerce" and "gut bezahlt", one word agrees."""
    language = base_language(language)
    if language == "de":
        before, space, word = phrase.rpartition(" ")
        return tuple(dict.fromkeys([phrase, *(before + space + f for f in _german(word))]))
    word, space, rest = phrase.partition(" ")
    if language == "fr" and (forms := french_nouns.adjective_forms(word)):
        return tuple(dict.fromkeys([phrase, *(form + space + rest for form in forms)]))
    if language == "ro" and look_up(word, language):
        stem = word.rstrip("ăeiu")
        found = (stem + e for e in ("", "ă", "e", "i", "u") if look_up(stem + e, language))
        return tuple(dict.fromkeys([phrase, *(form + space + rest for form in found)]))
    return tuple(inflections(phrase, language))


def _german(word: str) -> list[str]:
    if not word.islower() or is_stop_word(word, "de"):
        return []
    entry = look_up(word, "de") or word
    stems = [word.removesuffix(e) for e in _GERMAN_ENDINGS[1:] if word.endswith(e)]
    stem = stems[0] if stems and (entry != word or word.endswith("e")) else word
    # "flexibel" and "teuer" lose a vowel.
    for each in (stem, stem[:-2] + stem[-1:]):
        if look_up(f"{each}em", "de") or word.endswith(("isch", "lich", "ig", "bar", "iert")):
            return [stem, *(each + ending for ending in _GERMAN_ENDINGS[1:])]
    return []
