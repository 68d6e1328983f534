"""A synthetic memory of any size, the same for the same seed.

    python benchmarks/synthetic.py UNITS FOLDER    makes a library there, indexes included

It begins with Europarl 2009 as it is. After that each unit is the start of one real pair and the
end of another of like length, with other digits, so words and lengths are distributed as in the
real text. Europarl 2010 is not in it, and can stand for new work.
"""

import random
import re
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from assistant.memory.index import update_indexes
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library
from corpora import rows

NAME = "Synthetic"
_DIGITS = re.compile(r"\d")


def unit(document: str, source: str, target: str) -> Unit:
    return Unit((Variant("en", Text(source)), Variant("fr", Text(target))), document)


def europarl(year: int) -> list[Unit]:
    found = rows(f"parallel/europarl-{year}.en-fr.tsv.gz")
    return [unit(row["doc"], row["source"], row["target"]) for row in found]


def synthetic_units(size: int, seed: int = 0) -> Iterator[Unit]:
    return islice(_endless(europarl(2009), random.Random(seed)), size)


def build_library(folder: Path, size: int, seed: int = 0) -> None:
    with Library.open(folder) as library:
        library.add(NAME, synthetic_units(size, seed))
        update_indexes(library, NAME)


def _endless(real: list[Unit], chance: random.Random) -> Iterator[Unit]:
    yield from real
    sides = [[variant.text.plain for variant in pair.variants] for pair in real]
    by_length: dict[int, list[list[str]]] = {}
    for pair in sides:
        by_length.setdefault(len(pair[0]) // 20, []).append(pair)
    for copy in count(1):
        for original, start in zip(real, sides, strict=True):
            end = chance.choice(by_length[len(start[0]) // 20])
            share, shift = chance.uniform(0.25, 0.75), chance.randrange(10)
            texts = (_spliced(*halves, share, shift) for halves in zip(start, end, strict=True))
            yield unit(f"synthetic-{copy}/{original.document}", *texts)


def _spliced(first: str, second: str, share: float, shift: int) -> str:
    head, tail = first.split(" "), second.split(" ")
    text = " ".join(head[: int(share * len(head))] + tail[int(share * len(tail)) :])
    return _DIGITS.sub(lambda digit: str((int(digit[0]) + shift) % 10), text)


if __name__ == "__main__":
    build_library(Path(sys.argv[2]), int(sys.argv[1]))
