"""How often a phrase occurs in its own right, and not as part of a longer term."""

from collections import Counter, defaultdict

from assistant.model.text import Span
from assistant.terms.extraction.counting import Phrase, Place

_OWN_SHARE = 0.25  # of its occurrences, that a phrase needs outside any one longer term
_HEAD_SHARE = 0.15  # and as more than a modifier
_ONLY_NESTED = 0.5


class Nesting:
    """To be asked about the longest phrases first."""

    def __init__(self) -> None:
        self._claims: dict[int, list[tuple[Span, Phrase]]] = defaultdict(list)

    def claim(self, phrase: Phrase) -> None:
        for row, span, _ in phrase.places:
            self._claims[row].append((span, phrase))

    def weight(self, phrase: Phrase) -> float:
        """Its free occurrences, and one for each longer term that holds it; 0 for a fragment.

        The free places are put first, since they show its translation best.
        """
        places, count = phrase.places, len(phrase.places)
        holders = {place: self._holder(place) for place in places}
        places.sort(key=lambda place: (holders[place] is not None, not place.is_head))
        phrase.free = sum(place.is_head and not holders[place] for place in places)
        held = Counter(filter(None, holders.values()))
        weight = count - held.total() + len(held)
        if phrase.acronym:
            return weight + min(len(phrase.acronym.places), 2 * count)
        own = count - max(held.values(), default=0)
        if len(phrase.words) == 1:
            return weight if count > held.total() else _ONLY_NESTED * (own > 0 or count > 2)
        heads = sum(place.is_head for place in places)
        if own <= min(_OWN_SHARE * count, 10) or heads <= min(_HEAD_SHARE * count, 5):
            return 0
        return weight if phrase.free else weight * _ONLY_NESTED

    def _holder(self, place: Place) -> Phrase | None:
        """The shortest."""
        start, end = place.span
        for (first, last), phrase in reversed(self._claims.get(place.row, ())):
            if first <= start and end <= last:
                return phrase
        return None
