"""Keeping what a person approved when a document's text changes and is aligned again."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from assistant.model.bead import Bead
from assistant.model.reference import CERTAIN

Sides = tuple[Sequence[str], Sequence[str]]


def unapproved(beads: Sequence[Bead]) -> list[Bead]:
    """Only a person is certain."""
    return [bead._replace(confidence=min(bead.confidence, 0.999)) for bead in beads]


def keeping_approved(
    old: Sequence[Bead], was: Sides, fresh: Sequence[Bead], now: Sides
) -> list[Bead]:
    """The fresh beads, but for those that contradict an approved one whose text is still there."""
    approved = [bead for bead in old if bead.confidence == CERTAIN]
    if not approved:
        return list(fresh)
    sources, targets = map(_moves, was, now)
    beads: list[Bead] = []
    waiting = list(reversed(fresh))
    i = j = 0

    def fill(source_end: int, target_end: int) -> None:
        """With the fresh beads that fit, and a doubtful one for whatever they leave."""
        while waiting and (waiting[-1].source.stop, waiting[-1].target.stop) <= (
            source_end,
            target_end,
        ):
            source, target = (bead := waiting.pop())[:2]
            if source.start >= i and j <= target.start and target.stop <= target_end:
                leave(source.start, target.start)
                take(bead)
        leave(source_end, target_end)

    def leave(source_end: int, target_end: int) -> None:
        if source_end > i or target_end > j:
            take(Bead(range(i, source_end), range(j, target_end), 0, True))

    def take(bead: Bead) -> None:
        nonlocal i, j
        beads.append(bead)
        i, j = bead.source.stop, bead.target.stop

    for bead in approved:
        source, target = _moved(bead.source, sources), _moved(bead.target, targets)
        if source is not None and target is not None and source.start >= i and target.start >= j:
            fill(source.start, target.start)
            take(bead._replace(source=source, target=target))
    fill(*map(len, now))
    return beads


def _moves(was: Sequence[str], now: Sequence[str]) -> dict[int, int]:
    """Where each unchanged sentence stands now, and the end."""
    blocks = LCSseq.editops(was, now).as_matching_blocks()
    moves = {old + at: new + at for old, new, size in blocks for at in range(size)}
    return moves | {len(was): len(now)}


def _moved(side: range, moves: dict[int, int]) -> range | None:
    """An empty side stays empty only while nothing has come between its neighbours."""
    if (start := moves.get(side.start)) is None:
        return None
    if not side and (moves.get(side.start - 1) if side.start else -1) != start - 1:
        return None
    is_whole = all(moves.get(old) == new for new, old in enumerate(side, start))
    return range(start, start + len(side)) if is_whole else None
