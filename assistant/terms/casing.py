"""Which capitals of a term or an answer belong to it, and which only to how it was typed."""

import re
from functools import lru_cache

from assistant.language.declension import is_german_adjective
from assistant.language.languages import base_language
from assistant.language.lemmas import is_common_word, is_known
from assistant.language.word_classes import WordClass, word_classes
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.terms.usage import Usage, is_name

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_ACRONYM = 5


def is_other_word(usage: Usage, source: str, target: str, languages: LanguagePair) -> bool:
    """Whether one is a name and the other a common word: "Turkey" and "turkey"."""
    written = usage.written
    if " " in source or not is_common_word(written, languages.source):
        return False
    if source.istitle() and written.islower():
        if source == target:
            return True  # "Windows"
        return is_name(source, languages.source) and not _is_common(target, languages.target)
    is_marked = written.istitle() and usage.capitals_tell and not usage.opens_sentence
    return (
        source.islower() and is_marked and is_name(written, languages.source) and target.islower()
    )


def has_idle_capitals(usage: Usage, source: str, language: str) -> bool:
    """Whether the sentence shows that the capitals of a term's source are not a name's."""
    if source == source.lower() or is_acronym(source, language):
        return False
    words = [word.of(usage.written) for word in find_words(usage.written)]
    if any(word.islower() and not is_stop_word(word, language) for word in words):
        return (
            source.isupper() or _capitals(source) > _capitals(usage.written) - usage.opens_sentence
        )
    is_unmarked = not usage.capitals_tell or (usage.opens_sentence and len(words) == 1)
    is_ordinary = all(is_known(w.lower(), language) and not is_name(w, language) for w in words)
    return is_unmarked and is_ordinary and not _is_institution(words, language)


def in_running_text(target: str, written: str, language: str, is_noun: bool) -> str:
    """Without the capitals that its words lack in mid-sentence. Names and acronyms keep theirs."""
    words = _WORD.findall(target)
    is_shouted = target.isupper()

    def cased(match: re.Match[str]) -> str:
        word = match[0]
        if is_shouted and not is_acronym(word, language) and word not in written:
            word = word.capitalize()
        is_kept = word in word_set("words.capitalised", language)
        if (
            not word.istitle()
            or is_kept
            or (len(word) == 1 and target[match.end() :][:1] not in "'’À")
        ):
            return word.lower() if word == "À" else word
        if base_language(language) == "de":
            is_last = match.end() == len(target) or target[match.end()] == "-"
            return word.lower() if _is_german_modifier(word, is_last, is_noun) else word
        is_copied_name = word in written[1:] or (word in written and not is_known(word, language))
        return word if is_copied_name or _is_place(word, language) else word.lower()

    return _WORD.sub(cased, target) if words else target


def is_typed_capital(target: str, language: str) -> bool:
    """Whether a common word has one, as a spreadsheet gives it to each cell."""
    words = target.split()
    return (
        _is_common(target, language)
        and target[0].isupper()
        and not _is_institution(words, language)
    )


def _is_common(target: str, language: str) -> bool:
    first = target.split()[0]
    if base_language(language) in ("de", "lb"):
        return not _is_place(first, language)
    return is_known(first.lower(), language) and not _is_place(first, language)


@lru_cache(maxsize=10_000)  # Babel takes a millisecond to list its names
def _is_place(word: str, language: str) -> bool:
    from babel import Locale, UnknownLocaleError

    try:
        places = Locale(base_language(language)).territories
    except UnknownLocaleError:
        return is_name(word, language)
    return word in places.values() or (
        is_name(word, language) and not is_common_word(word, language)
    )


def _is_german_modifier(word: str, is_last: bool, is_noun: bool) -> bool:
    if is_stop_word(word, "de"):
        return True
    if is_last:
        return not is_noun and bool(word_classes(word.lower(), "de") - {WordClass.NOUN})
    return is_german_adjective(word.lower()) and WordClass.ADJECTIVE in word_classes(
        word.lower(), "de"
    )


def _is_institution(words: list[str], language: str) -> bool:
    return len(words) > 1 and not word_set("words.institutions", language).isdisjoint(words)


def is_acronym(word: str, language: str) -> bool:
    is_word = is_stop_word(word, language) or (len(word) > 3 and is_known(word.lower(), language))
    return word.isupper() and len(word) <= _LONGEST_ACRONYM and not is_word


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))
