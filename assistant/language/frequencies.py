"""How common a word is in general language. `packaging/build_frequencies.py` makes the lists."""

import gzip
import re
from functools import cache, lru_cache

from assistant.language.dictionary import look_up
from assistant.language.languages import base_language
from assistant.language.scripts import HAN
from assistant.language.wordlists import FOLDER
from assistant.model.text import Span

RARE = 2.6  # the Zipf value of a word that is not listed
PER_BILLION = 9

_HAN_RUN = re.compile(f"[{HAN}]+")
_LONGEST_CHINESE_WORD = 6


@lru_cache(maxsize=100_000)
def zipf(word: str, language: str) -> float:
    """The logarithm of its uses in a billion words: 7 for "the", 4 for "tariff"."""
    word = word.casefold()
    if listed := frequencies(base_language(language)):
        return listed.get(word) or listed.get((look_up(word, language) or "").casefold(), RARE)
    # With no list, length is the best clue: common words are short in every language.
    return max(6.5 - 0.35 * len(word), RARE)


def chinese_words(text: str) -> list[Span]:
    """Its runs of Han characters, cut into the likeliest words."""
    listed, words = frequencies("zh"), []
    for run in _HAN_RUN.finditer(text):
        start, end = run.span()
        best = {end: (0.0, end)}  # from each place: the cost of the rest, and the next cut
        for at in reversed(range(start, end)):
            best[at] = min(
                (best[cut][0] + PER_BILLION - listed.get(text[at:cut], RARE), cut)
                for cut in range(at + 1, min(at + _LONGEST_CHINESE_WORD, end) + 1)
                if cut == at + 1 or text[at:cut] in listed
            )
        while start < end:
            words.append(Span(start, start := best[start][1]))
    return words


def inside_words(text: str, language: str) -> set[int]:
    """The offsets between two characters of one Chinese word."""
    words = chinese_words(text) if base_language(language) == "zh" else ()
    return {at for word in words for at in range(word.start + 1, word.end)}


@cache
def frequencies(base: str) -> dict[str, float]:
    path = FOLDER / "frequencies" / f"{base}.txt.gz"
    text = gzip.decompress(path.read_bytes()).decode() if path.is_file() else ""
    lines = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return {word: float(value) for value, *words in lines for word in words}
