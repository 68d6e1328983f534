"""The units of a memory that are worth drafting again, to see where the engine goes wrong."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from assistant.store.concordance import Bitext, History
from assistant.store.library import Library
from assistant.store.library.schema import VARIANTS

LONGEST = 3000  # characters; an abstract may be one row, but not a chapter

_RUN = 60  # units in a row, so that the features of a document have something to count
_MOST_LOOKED_AT = 300_000
_UNNAMED_DOCUMENT = 200  # units that are taken for one, where none is named
_MOST_UNEVEN = 2.5  # one side so much longer is not a translation of the other

Pair = tuple[int, int]  # of variants
T = TypeVar("T")


class PlainUnit(NamedTuple):
    source: str
    target: str
    document: str
    memory: int


def read_units(library: Library, pairs: Sequence[Pair]) -> list[PlainUnit]:
    found = library.select(
        "SELECT s.plain, t.plain,"
        f" iif(document = '', '#' || (u.id / {_UNNAMED_DOCUMENT}), document), memory"
        " FROM json_each(?) pair"
        " JOIN variants s ON s.id = json_extract(pair.value, '$[0]')"
        " JOIN variants t ON t.id = json_extract(pair.value, '$[1]') JOIN units u ON u.id = s.unit",
        json.dumps(pairs),
    )
    return list(map(PlainUnit._make, found))


def training_sample(bitext: Bitext, most: int) -> list[PlainUnit]:
    """Up to half is what was last confirmed in projects. The rest is runs from all over."""
    library = bitext.library
    confirmed = {unit for (unit,) in library.select("SELECT unit FROM confirmed")}
    pairs = bitext.sample(0, History(library).last_unit(), _MOST_LOOKED_AT)
    own = [pair for pair in pairs if pair[0] // VARIANTS in confirmed]
    others = [pair for pair in pairs if pair[0] // VARIANTS not in confirmed]
    own = own[-max(most // 2, most - len(others), 1) :]
    units = read_units(library, [*own, *runs_of(others, most - len(own))])
    return list(
        {unit.source: unit for unit in units if is_usable(unit.source, unit.target)}.values()
    )


def is_usable(source: str, target: str) -> bool:
    # In bytes, which evens out scripts that say more with each character.
    shorter, longer = sorted(
        len(text.strip().encode(errors="replace")) for text in (source, target)
    )
    return shorter > 0 and len(source) <= LONGEST and longer <= _MOST_UNEVEN * shorter + 20


def runs_of(row: Sequence[T], most: int) -> Iterator[T]:
    """So many of them, in runs that are spread evenly."""
    most = min(most, len(row))
    for done in range(0, most, _RUN):
        start = done * len(row) // most
        yield from row[start : start + min(_RUN, most - done)]
