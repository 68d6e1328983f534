"""Phrases in the order of edits saved per key, no two sharing an occurrence."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from assistant.model.question import Occurrence
from assistant.model.text import Span
from assistant.questions.phrasebook import Phrase
from assistant.questions.worth import Estimate

LEAST_RATE = 0.05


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
