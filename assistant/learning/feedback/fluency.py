"""Which words follow which in a language. A rare word is known by its ending alone."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import fmean
from typing import Self

from assistant.language.languages import base_language
from assistant.learning.feedback.signs import Signs
from assistant.learning.linking import Words
from assistant_resources import ROOT

_VERSION = 1
_COMMON = 1e-4  # of a corpus's words
_ENDING = 2  # letters
_SMOOTHING = 0.5
_JARRING = -1.0


class Bigrams:
    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        self._counts = counts
        self._totals = {word: sum(following.values()) for word, following in counts.items()}
        self._size = sum(self._totals.values())

    @classmethod
    def counted(cls, texts: Iterable[Words]) -> Self:
        sentences = [text.keys for text in texts]
        uses = Counter(word for sentence in sentences for word in sentence)
        least, counts = _COMMON * uses.total(), dict[str, Counter[str]]()
        for sentence in sentences:
            tokens = (word if uses[word] >= least else _ending(word) for word in sentence)
            for first, second in pairwise(["", *tokens, ""]):
                counts.setdefault(first, Counter())[second] += 1
        return cls(counts)

    def save(self, path: Path, credit: str) -> None:
        stored = {"version": _VERSION, "credit": credit, "counts": self._counts}
        path.write_bytes(gzip.compress(json.dumps(stored, sort_keys=True).encode(), mtime=0))

    def signs(self, t: Words, p: Words) -> Signs:
        """Of the neighbours that the correction parts, and those that it brings together."""
        old, new = (Counter(pairwise(["", *words.keys, ""])) for words in (t, p))
        gone, come = ([self._fit(*pair) for pair in pairs] for pairs in (old - new, new - old))
        if not gone or not come:
            return {}
        jars = [sum(fit < _JARRING for fit in fits) for fits in (gone, come)]
        return {
            "fluency: gain": fmean(come) - fmean(gone),
            "fluency: come": fmean(come),
            "fluency: worst": min(come) - min(gone),
            "fluency: jarring": (jars[1] - jars[0]) / (len(come) + 2),
        }

    def _fit(self, *words: str) -> float:
        """How much more often they meet than by chance, as a logarithm."""
        first, second = (word if word in self._counts else _ending(word) for word in words)
        expected = self._totals.get(first, 0) * self._totals.get(second, 0) / self._size
        seen = self._counts.get(first, {}).get(second, 0)
        return log((seen + _SMOOTHING) / (expected + _SMOOTHING))


def shipped_path(language: str) -> Path:
    return ROOT / "feedback" / f"{base_language(language)}.bigrams.json.gz"


@cache
def shipped(language: str) -> Bigrams | None:
    path = shipped_path(language)
    stored = path.is_file() and json.loads(gzip.decompress(path.read_bytes()))
    return Bigrams(stored["counts"]) if stored else None


def _ending(word: str) -> str:
    return "0" if word[-1].isdigit() else f"-{word[-_ENDING:]}"
