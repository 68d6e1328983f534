"""Which units serve a pair of languages, by which of their variants, and at what cost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.language.languages import base_language, same_language
from assistant.model.document import LanguagePair
from assistant.model.memory import Penalty, PenaltyName
from assistant.store.library import Library


class Route(NamedTuple):
    """From one variant of a kind of unit to its translation."""

    target: int  # the position of that variant
    priority: int
    penalties: tuple[Penalty, ...]


def find_routes(
    library: Library, languages: LanguagePair, names: Sequence[str] | None
) -> dict[tuple[int, int], Route]:
    """By kind, and position of the source."""
    memories = {m.name: m for m in library.memories() if names is None or m.name in names}
    routes = {}
    for kind in library.kinds():
        if memory := memories.get(kind.memory):
            for source, target, is_foreign in _directions(kind.languages, languages):
                points = {PenaltyName.LOCALE: int(is_foreign), PenaltyName.MEMORY: memory.penalty}
                penalties = tuple(Penalty(*named) for named in points.items() if named[1])
                routes[kind.id, source] = Route(target, memory.priority, penalties)
    return routes


def _directions(tags: Sequence[str], asked: LanguagePair) -> Iterator[tuple[int, int, bool]]:
    # Between two variants of one language, the other region is no stand-in: it is the other side.
    is_strict = base_language(asked.source) == base_language(asked.target)
    targets = _serving(tags, asked.target, is_strict)
    for source in _serving(tags, asked.source, is_strict):
        if (target := next((t for t in targets if t != source), None)) is not None:
            is_same = all(map(same_language, (tags[source], tags[target]), asked))
            yield source, target, not is_same


def _serving(tags: Sequence[str], asked: str, is_strict: bool) -> list[int]:
    """Positions, the nearest tag first."""
    ranked = sorted(
        (not same_language(tag, asked), tag.lower() != asked.lower(), position)
        for position, tag in enumerate(tags)
        if base_language(tag) == base_language(asked)
    )
    return [position for is_foreign, _, position in ranked if not (is_foreign and is_strict)]
