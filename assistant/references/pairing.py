"""Which versions may be translations of each other, the likeliest first.

Each version looks up a fixed number of clues and reads a capped list for each, so that the cost
of adding a document does not grow with the archive.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice
from math import log
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from assistant.language.languages import base_language, same_language
from assistant.model.reference import Reference, Version
from assistant.references.pairing_clues import name_clues, size_clue, text_clues
from assistant.store.references.ledger import Held, Ledger

_Item = TypeVar("_Item")

_MOST_SHARING = 100  # versions with one clue
_MOST_LOOKED_AT = 30
_MOST_TRIED = 3  # by content, for one version in one language
_FAR_BEHIND = 0.5  # of the best score
_MOST_UNEVEN = 3  # times as many sentences


class Ground(IntEnum):
    """On which two versions are put together; the first three follow `name_clues`."""

    PATH = 0
    SYMBOL = 1
    NAME = 2
    CONTENT = 3

    @property
    def least_odds(self) -> float:
        """That the texts themselves must give. A name such as annex1.docx says little."""
        return (-3.0, -3.0, 0.0, 2.0)[self]


class Proposal(NamedTuple):
    ground: Ground
    score: float
    one: int  # versions
    other: int


def pages(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while page := list(islice(rest, size)):
        yield page


def rank(language: str, first: str) -> int:
    """The others are aligned with the lowest, which should share words with most of them."""
    order = (base_language(first), "en", "fr", "es", base_language(language))
    return order.index(base_language(language))


def can_join(one: Reference, other: Reference) -> bool:
    return not any(same_language(a, b) for a in one.languages for b in other.languages)


def by_name(ledger: Ledger, seekers: Sequence[int], first: str) -> list[Proposal]:
    found: set[Proposal] = set()
    for reference, version in filter(None, map(ledger.version_of, seekers)):
        clues = name_clues(PurePath(version.path), version.language, reference.symbol)
        is_placed = False
        for ground, clue in zip(Ground, clues, strict=False):
            ids = [id for ids in ledger.sharing([clue], _MOST_SHARING) for id in ids]
            others = _joinable(ledger, reference, ids)
            rivals = Counter(other.language for _, other in others)
            for _, other in others:
                # A name that several in one language have is for the content to settle.
                if rivals[other.language] == 1 or (ground < Ground.NAME and not is_placed):
                    score = -min(rank(version.language, first), rank(other.language, first))
                    found.add(Proposal(ground, score, *sorted((version.id, other.id))))
            is_placed = is_placed or bool(others)
    return sorted(found, key=lambda p: (p.ground, -p.score, p.one, p.other))


def by_content(ledger: Ledger, seekers: Sequence[int], first: str) -> list[Proposal]:
    """Between a document in one language and any other, of which the first version is compared."""
    lone: list[int] = []
    paired: list[int] = []
    for page in pages(seekers, 1000):
        references = {reference for reference, _ in filter(None, map(ledger.version_of, page))}
        note_texts(ledger, [reference.versions[0] for reference in references])
        for reference in references:
            (paired if reference.versions[1:] else lone).append(reference.versions[0].id)
    new = {*lone, *paired}
    # Earlier lone documents may belong with the newly paired: the fewer look for the others.
    looking = {*lone, *min(ledger.lone(len(paired) + len(lone) + 1), paired, key=len)}
    best: dict[tuple[int, int], tuple[int, float]] = {}
    for held in filter(None, map(ledger.version_of, sorted(looking))):
        for (_, other), score in _likeliest(ledger, held):
            if not {held[1].id, other.id} & new:
                continue  # they were refused before, or a person parted them
            pair = min(held[1].id, other.id), max(held[1].id, other.id)
            best[pair] = -min(rank(held[1].language, first), rank(other.language, first)), score
    ranked = sorted(best, key=best.__getitem__, reverse=True)
    return [Proposal(Ground.CONTENT, best[pair][1], *pair) for pair in ranked]


def note_texts(ledger: Ledger, versions: Iterable[Version]) -> None:
    """They can then be found by their content."""
    unread = (v for v in versions if size_clue(len(v.sentences)) not in ledger.clues(v.id))
    ledger.note_clues({v.id: text_clues(ledger.sentences(v.sentences)) for v in unread})


def _likeliest(ledger: Ledger, held: Held) -> Iterator[tuple[Held, float]]:
    reference, version = held
    scores: Counter[int] = Counter()
    for ids in ledger.sharing(ledger.clues(version.id), _MOST_SHARING):
        for id in ids:
            scores[id] += round(100 * log(2 * _MOST_SHARING / len(ids)))
    ids = ledger.in_other_languages(scores, version.language)
    ids = sorted(ids, key=scores.__getitem__, reverse=True)[:_MOST_LOOKED_AT]
    found: dict[str, list[tuple[Held, float]]] = {}
    for other in _joinable(ledger, reference, ids):
        fewer, more = sorted((len(version.sentences) + 1, len(other[1].sentences) + 1))
        if more <= _MOST_UNEVEN * fewer:
            score = scores[other[1].id] * (fewer / more) ** 0.5
            found.setdefault(other[1].language, []).append((other, score))
    for rivals in found.values():
        rivals.sort(key=lambda rival: -rival[1])
        yield from (r for r in rivals[:_MOST_TRIED] if r[1] >= _FAR_BEHIND * rivals[0][1])


def _joinable(ledger: Ledger, reference: Reference, ids: Iterable[int]) -> list[Held]:
    own = {version.id for version in reference.versions}
    found = filter(None, map(ledger.version_of, (id for id in ids if id not in own)))
    return [held for held in found if can_join(reference, held[0])]
