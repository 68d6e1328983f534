"""The stretches of a target that may translate a phrase, each with its odds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from assistant.alignment.stretches import Pull
from assistant.alignment.tokens import split_words
from assistant.language.citation import in_number
from assistant.language.dictionary import look_up
from assistant.language.frequencies import inside_words
from assistant.language.phrase_search import phrase_key
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.text import Span

_UNCLAIMED = 0.3  # the chance that a word which translates nothing else belongs to the phrase
_DOUBT = 0.03  # no link is quite sure
_LEAST_PULL = 0.3  # on all the words of a stretch together
_LEAST_ODDS = 0.003  # against the best stretch
_SHORTER = 0.25  # the odds for each content word that a stretch has fewer than the phrase
_LONGER = 0.7
_BREAK = 0.02  # and for each mark of punctuation, unless the phrase has one
_SPLIT = 0.1  # and for each end that falls inside a Chinese word
_GLUE = 0.3  # how much the links of a function word inside it matter
_RECURRING = 3.0  # how much more it says that other hits have a stretch, for each word of it
_MOST_EXTRA_WORDS = 4
_LONGEST_NOMINAL = 3
_PUNCTUATION = re.compile(r"[^\w\s'’‐‑/-]")


class Stretch(NamedTuple):
    span: Span
    key: str  # the same for its inflections
    odds: float
    trust: float  # the weight of another hit's vote for it


class _Shape(NamedTuple):
    size: int  # in content words
    opens_bare: bool  # with a function word
    closes_bare: bool
    has_marks: bool
    is_nominal: bool  # its translation holds no comma, auxiliary or relative pronoun


def stretches(
    phrase: str, target: str, pulls: Sequence[Pull], languages: LanguagePair
) -> list[Stretch]:
    """They have a function word at an end only if the phrase has."""
    size, opens_bare, closes_bare, has_marks, is_nominal = _shape(phrase, languages.source)
    keys = [word_key(pull.word.of(target), languages.target) for pull in pulls]
    odds = [_odds(pull, bool(key)) for pull, key in zip(pulls, keys, strict=True)]
    clausal = word_set("terms.clause_words", languages.target) if is_nominal else ()
    breaks = [
        before.of(target) in clausal
        or (not has_marks and _PUNCTUATION.search(target, before.end, after.start))
        for before, after in pairwise(pull.word for pull in pulls)
    ]
    inner = inside_words(target, languages.target)
    found = []
    for first in range(len(pulls)):
        if not (keys[first] or opens_bare):
            continue
        key, weight, pull, words = "", 1.0, 0.0, 0
        for last in range(first, len(pulls)):
            is_edge = last == first or (closes_bare and not keys[last])
            weight *= odds[last] ** (1 if keys[last] or is_edge else _GLUE)
            if last > first and breaks[last - 1]:
                if is_nominal:
                    break
                weight *= _BREAK
            key, pull, words = key + keys[last], pull + pulls[last].inside, words + bool(keys[last])
            if words > 2 * size + _MOST_EXTRA_WORDS:
                break
            if (keys[last] or closes_bare) and pull >= _LEAST_PULL:
                fit = _SHORTER ** (size - words) if words < size else _LONGER ** (words - size)
                span = Span(pulls[first].word.start, pulls[last].word.end)
                fit *= _SPLIT ** ((span.start in inner) + (span.end in inner))
                name = key if size and not (opens_bare or closes_bare) else span.of(target).lower()
                found.append(Stretch(span, name, weight * fit, _RECURRING ** min(words - 1, 3)))
    least = _LEAST_ODDS * max((stretch.odds for stretch in found), default=0)
    return [stretch for stretch in found if stretch.odds >= least]


@lru_cache(maxsize=50_000)
def word_key(word: str, language: str) -> str:
    """The same for a word's inflections and spellings; empty for a function word."""
    if is_stop_word(word, language) and not (word.isalpha() and word[1:].isupper()):
        return ""
    # The singular first: the dictionary has one lemma for a form, and "taxes" has a verb's.
    parts = [in_number(part, language, False) for part in phrase_key(word).split()]
    entry = "".join(look_up(part, language) or part for part in parts).casefold().replace("œ", "oe")
    return "".join(c for c in unicodedata.normalize("NFD", entry) if not "\u0300" <= c <= "\u036f")


def _odds(pull: Pull, is_content: bool) -> float:
    unclaimed = max(1 - pull.inside - pull.outside, 0) * _UNCLAIMED * is_content
    chance = pull.inside + unclaimed
    return (chance + _DOUBT) / (1 - chance + _DOUBT)


@lru_cache(maxsize=1000)
def _shape(phrase: str, language: str) -> _Shape:
    bare = [not word_key(word.of(phrase), language) for word in split_words(phrase)] or [True]
    has_marks = bool(_PUNCTUATION.search(phrase))
    is_nominal = len(bare) <= _LONGEST_NOMINAL and not any(bare)
    return _Shape(bare.count(False), bare[0], bare[-1], has_marks, is_nominal)
