"""Phrases in the order of edits saved per key, no two sharing an occurrence."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from assistant.model.question import Occurrence
from assistant.model.text import Span
from assistant.questions.phrasebook import Phrase
from assistant.questions.worth import Estimate

LEAST_RATE = 0.05

_RECURRING = 3
_MOSTLY = 0.5


class Claims:
    """The words that are spoken for."""

    def __init__(self, occurrences: Iterable[Occurrence] = ()) -> None:
        self._spans: defaultdict[int, list[Span]] = defaultdict(list)
        self.add(occurrences)

    def add(self, occurrences: Iterable[Occurrence]) -> None:
        for number, span in occurrences:
            self._spans[number].append(span)

    def is_free(self, occurrence: Occurrence) -> bool:
        return not any(map(occurrence.span.overlaps, self._spans.get(occurrence.segment, ())))


def wholes_first(estimates: Mapping[Phrase, Estimate]) -> dict[Phrase, Estimate]:
    """Where "change" mostly stands in "climate change", the gain there is the longer phrase's."""
    recurring = {p.key: p for p in estimates if len(p.evidence) >= _RECURRING and not p.sense}
    found = dict(estimates)
    for whole in sorted(recurring.values(), key=lambda phrase: phrase.key.count(" ")):
        for piece in filter(None, map(recurring.get, whole.pieces)):
            if len(whole.evidence) >= _MOSTLY * len(piece.evidence):
                found[whole], found[piece] = _handed_over(found[whole], found[piece])
    return found


def _handed_over(whole: Estimate, piece: Estimate) -> tuple[Estimate, Estimate]:
    inside = Claims(whole.gains)
    kept = Estimate.of(
        {o: gain for o, gain in piece.gains.items() if inside.is_free(o)}, piece.keys
    )
    extra = max(piece.edits - kept.edits - whole.edits, 0) / max(len(whole.gains), 1)
    return Estimate.of({o: gain + extra for o, gain in whole.gains.items()}, whole.keys), kept


def ranked(
    estimates: Mapping[Phrase, Estimate], claims: Claims
) -> Iterator[tuple[Phrase, Estimate]]:
    """Each claims its occurrences, which leaves the phrases that overlap it less to gain."""
    queue = [(-e.rate, p.key, p.sense, p) for p, e in estimates.items() if e.rate >= LEAST_RATE]
    heapq.heapify(queue)
    while queue:
        *_, phrase = heapq.heappop(queue)
        gains, keys = estimates[phrase].gains, estimates[phrase].keys
        left = Estimate.of({o: gain for o, gain in gains.items() if claims.is_free(o)}, keys)
        if left.rate < LEAST_RATE or not any(phrase.evidence[o].is_whole for o in left.gains):
            continue
        if queue and left.rate < -queue[0][0]:
            heapq.heappush(queue, (-left.rate, phrase.key, phrase.sense, phrase))
        else:
            yield phrase, left
            claims.add(left.gains)
