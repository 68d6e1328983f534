"""A noun phrase as a dictionary cites it: in the singular, and in the nominative."""

import re
from collections.abc import Iterable
from functools import lru_cache

from assistant.language.dictionary import dictionary, look_up
from assistant.language.languages import base_language
from assistant.language.lemmas import inflections, is_common_word
from assistant.language.nominative import nominative
from assistant.language.plurals import FRENCH, SPANISH, english
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word

_HEAD_FIRST = {"es": SPANISH, "fr": FRENCH}
_MAY_BE_PLURAL = re.compile(r"(?:[sai]|men|ren|eet|eeth)\b", re.IGNORECASE)
# English plurals that the dictionary takes for verbs.
_MISREAD = re.compile(r"\b(?:(cal|hal|lea|shel)|(li))ves$", re.IGNORECASE)


def has_number_rules(language: str) -> bool:
    return base_language(language) in ("en", *_HEAD_FIRST)


@lru_cache(maxsize=50_000)
def is_plural(phrase: str, language: str) -> bool | None:
    """None in a language whose plurals are not known by rule."""
    words, base = phrase.split(), base_language(language)
    if not words:
        return None
    if base == "en":
        if re.fullmatch(r"\w*[A-Z]{2}s", words[-1]):  # "SMEs"
            return True
        if not _MAY_BE_PLURAL.search(phrase):
            return False
        lower = phrase.lower().split()
        return (
            not is_stop_word(lower[0], base) and _english(" ".join(lower), False).split() != lower
        )
    if grammar := _HEAD_FIRST.get(base):
        # After a noun such as "pays", only the adjective shows it.
        shown = words[: 1 + words[0].endswith(("s", "x"))]
        return any(grammar.in_number(w, False, w is words[0]) != w for w in shown)
    return None


def in_number(phrase: str, language: str, plural: bool) -> str:
    """The phrase itself where no rule gives that form."""
    has_one_number = phrase.partition(" ")[0].lower() in word_set("terms.no_singular", language)
    if has_one_number or is_plural(phrase, language) in (plural, None):
        return phrase
    if base_language(language) == "en":
        if re.search(r"[A-Z]{2}s$", phrase):
            return phrase[:-1]
        if not plural and _MISREAD.search(phrase):
            return _MISREAD.sub(
                lambda match: f"{match[1]}f" if match[1] else f"{match[2]}fe", phrase
            )
        return _english(phrase, plural)
    forms = [f for f in inflections(phrase, language) if is_plural(f, language) == plural]
    return next((form for form in forms if not _ends_astray(form, language)), phrase)


def cited(spellings: Iterable[str], language: str, plural: bool = False) -> str:
    """Of the attested forms of a phrase, commonest first: the one to cite, inflected if need be."""
    forms = list(spellings)
    if is_plural(forms[0], language) is not None:
        fitting = (form for form in forms if is_plural(form, language) == plural)
        return next(fitting, None) or in_number(forms[0], language, plural)
    if plural:
        return forms[0]
    return nominative(min(forms, key=lambda form: _inflected_words(form, language)), language)


def uncapitalised(phrase: str, language: str) -> str:
    """Without a capital that it owes to opening a sentence or a heading."""
    first, *others = re.split(r"[\s-]", phrase)
    is_owed = first.istitle() and not any(word.istitle() for word in others)
    if not is_owed or base_language(language) == "de":
        return phrase
    is_name = dictionary(language).get(first) == first and not is_common_word(first, language)
    return phrase if is_name else phrase[0].lower() + phrase[1:]


@lru_cache(maxsize=100)
def _english(phrase: str, plural: bool) -> str:
    return " ".join(list(english(phrase.split()))[0 if plural else -1])


def _ends_astray(phrase: str, language: str) -> bool:
    """Whether a plural adjective is left without a plural noun: "droit de douane consolidés"."""
    *others, last = [word for word in phrase.split() if not is_stop_word(word, language)] or [""]
    has_complement = len(others) > 1 and phrase.split()[-2:-1] == others[-1:]
    return (
        has_complement
        and bool(is_plural(last, language))
        and not any(is_plural(re.split("['’]", word)[-1], language) for word in others)
    )


def _inflected_words(phrase: str, language: str) -> int:
    return sum((look_up(w, language) or w).lower() != w.lower() for w in phrase.split())
