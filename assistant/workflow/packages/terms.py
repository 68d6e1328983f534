"""The terms that came with a project, found beside the library's."""

from assistant.model.term import Sense, TermHit
from assistant.store.named import LARGEST_PRIORITY
from assistant.terms.recognition import Recogniser


class BothRecognisers:
    """The client's terms hold. The user's own are shown under them, and hold everywhere else."""

    def __init__(self, came: Recogniser, own: Recogniser) -> None:
        self._came, self._own = came, own

    def find(self, text: str) -> list[TermHit]:
        own = dict(self._own.find(text))
        came = [
            TermHit(span, (*map(_apart, senses), *own.get(span, ())))
            for span, senses in self._came.find(text)
        ]
        free = (
            TermHit(*hit) for hit in own.items() if not any(hit[0].overlaps(s) for s, _ in came)
        )
        return sorted([*came, *free], key=lambda hit: hit.span)

    def banned(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self._came.banned(), *self._own.banned())))

    def may_forbid(self) -> bool:
        return self._came.may_forbid() or self._own.may_forbid()


def _apart(sense: Sense) -> Sense:
    """Above any priority in the library, and with an id that none of its entries has."""
    stored = sense.stored._replace(id=-sense.stored.id)
    return sense._replace(stored=stored, priority=sense.priority + 3 * LARGEST_PRIORITY)
