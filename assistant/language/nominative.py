"""The nominative singular of a German or Russian noun phrase, and an Arabic one without particles.

Adjectives need their noun's gender, so a phrase whose noun does not show it stays as it is.
"""

import re

from assistant.language.dictionary import look_up
from assistant.language.german_nouns import paradigm
from assistant.language.languages import base_language

_RUSSIAN_ENDING = re.compile(r"(?<=...)(?:[ыи](?:ми|[йемх])|[ое](?:го|му|[йем])|ая|яя|ую|юю)$")
_ARABIC_PARTICLE = re.compile("^(?:[وف]?[بك]?ال|[وف]?لل)(?=...)")


def nominative(phrase: str, language: str) -> str:
    words = phrase.split()
    match base_language(language):
        case "ar":
            return _ARABIC_PARTICLE.sub("ال", phrase)
        case "de":
            return _german(phrase)
        case "ru":
            return " ".join(_russian(words))
    return _headword(phrase, language) if len(words) == 1 else phrase


def _german(phrase: str) -> str:
    cited = (
        form
        for form, readings in paradigm(phrase).items()
        if any(r.case == "n" and not r.is_plural and not r.article for r in readings)
    )
    return next(cited, None) or _headword(phrase, "de")


def _russian(words: list[str]) -> list[str]:
    """Adjectives, then their noun; what follows it is in the genitive, and stays."""
    count = next(
        (at for at, word in enumerate(words[:-1]) if not _is_adjective(word)), len(words) - 1
    )
    noun = _headword(words[count], "ru")
    is_unsure = noun.endswith(("ь", "ы", "и")) and not re.search("(?:ст|[жчшщ])ь$", noun)
    if count and (is_unsure or not look_up(noun, "ru")):
        return words
    return [*(_agreeing(word, noun) for word in words[:count]), noun, *words[count + 1 :]]


def _is_adjective(word: str) -> bool:
    """Or a participle, which the dictionary files under its verb."""
    entry = _headword(word, "ru")
    is_filed_so = entry.endswith(("ый", "ий", "ой", "ть", "ся")) or not look_up(word, "ru")
    return is_filed_so and bool(_RUSSIAN_ENDING.search(word))


def _agreeing(adjective: str, noun: str) -> str:
    entry, stem = _headword(adjective, "ru"), _RUSSIAN_ENDING.sub("", adjective)
    is_soft = entry.endswith("ний")
    if noun.endswith(("о", "е", "мя")):
        return stem + ("ее" if is_soft or (stem[-1] in "жчшщ" and entry[-2:] != "ой") else "ое")
    if noun.endswith(("а", "я", "ь")):
        return stem + ("яя" if is_soft else "ая")
    return stem + (
        entry[-2:]
        if entry.endswith(("ый", "ий", "ой"))
        else "ий"
        if stem[-1] in "гкхжчшщ"
        else "ый"
    )


def _headword(word: str, language: str) -> str:
    """Not one that begins otherwise, be it only in case: the dictionary has its errors."""
    entry = look_up(word, language) if word.isalpha() and not word.isupper() else None
    return entry if entry and entry[0] == word[0] else word
