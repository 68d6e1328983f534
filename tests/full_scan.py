"""Matching without an index, to check the index against."""

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from assistant.memory.scoring import penalties
from assistant.memory.tokens import wording


class FullScan:
    """For a library of two-language units, source first, in memories without settings."""

    def __init__(self, library):
        self._characters = {}
        self.units = [(id, *(v.text for v in unit.variants)) for id, _, unit in library.units()]
        self.codes = [self.code(source) for _, source, _ in self.units]

    def code(self, text):
        known = self._characters
        words = wording(text.plain).folded
        return "".join([known.setdefault(word, chr(0x10000 + len(known))) for word in words])

    def top(self, text, least=50, limit=5):
        """Each as its score and unit. Words alone rule most units out."""
        similar = cdist([self.code(text)], self.codes, scorer=Levenshtein.normalized_similarity)[0]
        scored = []
        for row in (similar >= (least - 1) / 100).nonzero()[0]:
            id, source, target = self.units[row]
            score = 100 - sum(penalty.points for penalty in penalties(source, text))
            scored.append((score, id, (source.plain, target.plain)))
        best = {}
        for score, id, pair in sorted(scored, reverse=True):
            if score >= least and not text.is_empty:
                best.setdefault(pair, (score, id))
        return list(best.values())[:limit]
