"""simplemma's tables from a word form to its lemma."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache

from assistant.language.languages import base_language

_OTHER_CODES = {"bs": "hbs", "fil": "tl", "hr": "hbs", "no": "nb", "sr": "hbs"}
_unpacked: dict[str | None, Mapping[str, str]] = {}


@cache
def dictionary_code(language: str) -> str | None:
    """What simplemma calls the language, if it has a dictionary for it."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    base = base_language(language)
    code = _OTHER_CODES.get(base, base)
    return code if code in SUPPORTED_LANGUAGES else None


def dictionary(language: str) -> Mapping[str, str]:
    # Searched in its packed form, a table takes a seventh of the memory and loads faster.
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    code = dictionary_code(language)
    if code in _unpacked:
        return _unpacked[code]
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code) if code else {}


@contextmanager
def unpacked(languages: Iterable[str]) -> Iterator[None]:
    """For work on a whole corpus: look-ups get a hundred times quicker, for up to 200 MB each."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    factory = DefaultDictionaryFactory()
    for code in filter(None, map(dictionary_code, languages)):
        _unpacked[code] = factory.get_dictionary(code)
    try:
        yield
    finally:
        _unpacked.clear()


@lru_cache(maxsize=50_000)
def look_up(word: str, language: str) -> str | None:
    """The lemma of a word as it is written, or else in another case."""
    entries = dictionary(language)
    word = word.replace("’", "'")
    spellings = dict.fromkeys((word, word.lower(), word.capitalize()))
    return next(filter(None, map(entries.get, spellings)), None)
