"""What a half-typed answer is likely to become."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from rapidfuzz import fuzz, process

from assistant.language.frequencies import RARE, frequencies
from assistant.language.languages import base_language
from assistant.language.lemmas import all_words, is_known
from assistant.language.phrase_search import fold
from assistant.model.question import Question

_WORD = re.compile(r"\w+")
_LAST_WORD = re.compile(r"\w+\Z")
_LEAST_TYPED = 2  # letters, before the dictionary is asked
_ALIKE = 60  # percent; from here on a word may be a cognate, or what the engine misspelled
_PER_PERCENT = 0.12  # in Zipf units


def completion(question: Question, typed: str, language: str) -> str:
    """The characters to add: the rest of a candidate, or else of the word being typed."""
    offered = [candidate.text for candidate in question.candidates if candidate.may_be_right]
    if (rest := _rest(typed, offered)) is not None:
        return rest
    if not (last := _LAST_WORD.search(typed)):
        return ""
    words = tuple(dict.fromkeys(_WORD.findall(" ".join([*offered, question.source]))))
    unused = [word for word in words if word not in _WORD.findall(typed[: last.start()])]
    if (rest := _rest(last[0], [word for word in unused if is_known(word, language)])) is not None:
        return rest
    # Enter takes a completion, so a word that is whole as it stands must be left alone.
    if len(last[0]) < _LEAST_TYPED or (len(last[0]) > 3 and is_known(last[0], language)):
        return ""
    return _likeliest(last[0].lower(), words, language)[len(last[0]) :]


def first_word(rest: str) -> str:
    """The part of a completion that one key takes, so that the rest can go another way."""
    found = _WORD.search(rest)
    return rest[: found.end()] if found else rest


def _rest(typed: str, texts: Sequence[str]) -> str | None:
    fitting = [text for text in texts if fold(text).startswith(fold(typed))]
    return fitting[0][len(typed) :] if fitting else None


@lru_cache(maxsize=1000)
def _likeliest(start: str, hints: tuple[str, ...], language: str) -> str:
    """Of the dictionary's words that start so, a common one or one that looks like a hint."""
    known = vocabulary(language)
    found = known[bisect_left(known, start) : bisect_left(known, start + "\uffff")]
    if not found:
        return ""
    listed = frequencies(base_language(language))
    likeness = process.cdist(found, hints, scorer=fuzz.ratio, processor=_bare).max(axis=1)
    scores = np.maximum(likeness - _ALIKE, 0) * _PER_PERCENT + [listed.get(w, RARE) for w in found]
    return found[int(scores.argmax())]


def _bare(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def vocabulary(language: str) -> list[str]:
    """It takes half a second to load. Any thread may ask."""
    return sorted(word for word in all_words(language) if word.isalpha())
