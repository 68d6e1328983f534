"""Which units of a file are new to a memory, and the context in which each stood."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain

from assistant.model.memory import Unit
from assistant.store.library.rows import Row, context, to_row

# A batch is one transaction: short enough that a confirmation hardly waits for it.
BATCH_UNITS = 4000
BATCH_CHARACTERS = 4_000_000


def batches(units: Iterable[Unit]) -> Iterator[list[Row]]:
    """The last may be empty."""
    batch: list[Row] = []
    size = 0
    for row in _in_context(map(to_row, units)):
        batch.append(row)
        size += len(row.variants[0][1]) * len(row.variants)
        if len(batch) >= BATCH_UNITS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _in_context(rows: Iterator[Row]) -> Iterator[Row]:
    """Where no neighbours are stated, the units beside it in its document stand in."""
    row = next(rows, None)
    before: dict[str, int] = {}
    for following in chain(rows, [None]):
        if row is None:
            return
        after = following.checksums if following and following.details[0] == row.details[0] else {}
        for position, (language, _, _, stated, _, _) in enumerate(row.variants):
            if not stated:
                row.contexts[position] = context(before.get(language, 0), after.get(language, 0))
        yield row
        before, row = row.checksums if after else {}, following


class Known:
    """What a memory held when an import began.

    Each stored unit answers for one incoming unit, so a sentence that a document repeats is added
    as often as it stands there, but only by the first import.
    """

    def __init__(self, database: sqlite3.Connection, memory: str) -> None:
        import numpy as np

        digests = database.execute(
            "WITH own AS NOT MATERIALIZED (SELECT imported, (texts | place) - (texts & place) now"
            " FROM units WHERE memory = (SELECT id FROM memories WHERE name = ?))"
            " SELECT imported FROM own UNION ALL SELECT now FROM own WHERE now != imported",
            (memory,),
        )
        # Nine bytes a unit. An index of random digests would rewrite a page for each unit added.
        self._digests = np.fromiter(chain.from_iterable(digests), np.int64)
        self._digests.sort()
        self._unused = bytearray(b"\1") * len(self._digests)

    def new(self, rows: list[Row]) -> list[Row]:
        if not self._unused:
            return rows
        digests = [row.texts ^ row.place for row in rows]
        starts = self._digests.searchsorted(digests).tolist()
        ends = self._digests.searchsorted(digests, "right").tolist()
        new = []
        for row, start, end in zip(rows, starts, ends, strict=True):
            if (twin := self._unused.find(1, start, end)) < 0:
                new.append(row)
            else:
                self._unused[twin] = 0
        return new
