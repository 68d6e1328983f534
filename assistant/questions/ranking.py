"""Phrases in the order of edits saved per key, no two sharing an occurrence."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from assistant.model.question import PAYING_RATE, Occurrence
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

    def left_of(phrase: Phrase) -> Estimate:
        gains = {o: gain for o, gain in estimates[phrase].gains.items() if claims.is_free(o)}
        is_askable = any(phrase.evidence[occurrence].is_whole for occurrence in gains)
        return Estimate.of(gains if is_askable else {}, estimates[phrase].keys)

    wholes: defaultdict[str, list[Phrase]] = defaultdict(list)
    for phrase, worth in estimates.items():
        for piece in phrase.pieces if worth.rate >= PAYING_RATE else ():
            wholes[piece].append(phrase)
    queue = [(-e.rate, p.key, p.sense, p) for p, e in estimates.items() if e.rate >= LEAST_RATE]
    heapq.heapify(queue)
    while queue:
        *_, phrase = heapq.heappop(queue)
        if (rate := left_of(phrase).rate) < LEAST_RATE:
            continue
        if not queue or rate >= -queue[0][0]:
            # An answer for "duty" would close the question of "duty drawback", so that goes first.
            paying = (p for p in wholes[phrase.key] if left_of(p).rate >= PAYING_RATE)
            chosen = max(paying, key=lambda whole: left_of(whole).rate, default=phrase)
            yield chosen, (left := left_of(chosen))
            claims.add(left.gains)
            if chosen is phrase:
                continue
        heapq.heappush(queue, (-rate, phrase.key, phrase.sense, phrase))
