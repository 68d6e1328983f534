"""The keys under which a term is filed: its pieces run together, as written and as lemmas."""

import unicodedata
from functools import cache, lru_cache

from assistant.language.languages import base_language
from assistant.language.term_forms import headword, is_english_plural, readings
from assistant.language.term_pieces import levelled, piece_words, runs, unaccented

VERSION = 3  # of `index_keys`, and of the pieces and headwords that it uses
LONGEST_TERM = 250  # characters; what is longer is not looked for


@cache
def key_scheme() -> str:
    """Keys that were made under another name must be made again."""
    import simplemma

    return f"{VERSION}, simplemma {simplemma.__version__}, Unicode {unicodedata.unidata_version}"


def index_keys(phrase: str, language: str) -> set[str]:
    if len(phrase) > LONGEST_TERM:
        return set()
    parts = [_run_keys(run, language) for run in runs(phrase)]
    return set(map("".join, zip(*parts, strict=True))) - {""}


@lru_cache(maxsize=50_000)
def word_keys(word: str, language: str) -> tuple[str, ...]:
    """What may stand for a piece of a text in the key of a term."""
    return tuple({_lemma_key(word, language), *map(unaccented, readings(word, language))})


def key_of(word: str) -> str:
    """Without accents, which capitals often lack."""
    return unaccented(levelled(word))


@lru_cache(maxsize=100_000)
def _run_keys(run: str, language: str) -> tuple[str, str]:
    words = piece_words(run)
    return "".join(map(key_of, words)), "".join([_lemma_key(word, language) for word in words])


def _lemma_key(word: str, language: str) -> str:
    lemma = headword(word, language) or word
    if base_language(language) == "en" and not is_english_plural(word.lower(), lemma.lower()):
        return key_of(word)  # no other form of an English word stands for its siblings
    return key_of(lemma)
