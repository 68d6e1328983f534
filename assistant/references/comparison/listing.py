"""Counterparts as one list, in the order in which a reader meets them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from assistant.formats.collector import uncollected
from assistant.model.comparison import Kind, Pairing
from assistant.references.comparison.pairing import Link, Pairer

_NONE = range(0)


def pair(old: Sequence[str], new: Sequence[str]) -> list[Pairing]:
    with uncollected():
        return list(listed(Pairer(old, new)))


def listed(pairer: Pairer) -> Iterator[Pairing]:
    """Between two that stay in place, what has gone comes before what has come."""

    def pairing(old: range, new: range, move: int = 0) -> Pairing:
        before, after = olds[old.start], news[new.start]
        if len(old) + len(new) > 2:  # no space is known to stand where one of them is cut
            before, after = pairer.old.text(old), pairer.new.text(new)
            before, after = before.replace(" ", ""), after.replace(" ", "")
        if before == after:
            return Pairing(Kind.MOVED if move else Kind.SAME, old, new, move)
        return Pairing(Kind.EDITED, old, new, move)

    olds, news, staying = pairer.old.keys, pairer.new.keys, pairer.in_place()
    moved = pairer.links.keys() - {old.start for old, _ in staying}
    moves = [pairing(*link, move) for link, move in _moves(pairer.links[i] for i in moved)]
    gone = {i: Pairing(Kind.DELETED, range(i, i + 1), _NONE) for i in pairer.old.free}
    gone |= {move.old.start: move._replace(is_departure=True) for move in moves}
    come = {j: Pairing(Kind.ADDED, _NONE, range(j, j + 1)) for j in pairer.new.free}
    come |= {move.new.start: move for move in moves}
    ends = range(len(olds), 0), range(len(news), 0)
    for before, (old, new) in pairwise([(_NONE, _NONE), *staying, ends]):
        if before[0].stop < old.start or before[1].stop < new.start:
            yield from filter(None, map(gone.get, range(before[0].stop, old.start)))
            yield from filter(None, map(come.get, range(before[1].stop, new.start)))
        if old:
            yield pairing(old, new)


def _moves(links: Iterable[Link]) -> Iterator[tuple[Link, int]]:
    number, end = 0, None
    for old, new in sorted(links, key=lambda link: link[1].start):
        number += (old.start, new.start) != end
        end = old.stop, new.stop
        yield (old, new), number
