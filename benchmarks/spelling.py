"""Spelling in French beside spylls as it comes: loading, verdicts, and suggestions for slips."""

import csv
import random
import statistics
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from spylls.hunspell import Dictionary

from assistant.language.spelling import Hunspell, bare
from assistant.language.spelling_words import suggest, vocabulary
from assistant.store.dictionaries import read_dictionary
from assistant_resources import ROOT

CORPUS = Path(__file__).parents[2] / "shared/data/parallel/tico19-dev.en-fr.tsv"
FRENCH = ROOT / "dictionaries" / "fr.zip"
SLIPS = 200


def timed(work: Callable[[], object]) -> tuple[object, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def slip(word: str, chance: random.Random) -> str:
    """A letter dropped, doubled, swapped or replaced, or the accents left out."""
    at = chance.randrange(len(word) - 1)
    head, one, two, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    middles = (two, one + one + two, two + one, chance.choice("esaitnrulo") + two)
    return chance.choice([bare(word), *(head + middle + tail for middle in middles)])


def main() -> None:
    ours, our_load = timed(lambda: Hunspell(*read_dictionary(FRENCH, "fr")[1:]))
    peer, peer_load = timed(lambda: Dictionary.from_zip(str(FRENCH)))
    print(f"Loading: {our_load:.2f} s, spylls {peer_load:.2f} s")

    with CORPUS.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        words = sorted(word for word in vocabulary(row["target"] for row in rows) if word.isalpha())
    differing = [word for word in words if ours.has(word) != peer.lookup(word)]
    print(f"Verdicts differ on {len(differing)} of {len(words)} words: {differing[:10]}")

    chance = random.Random(1)
    right = [word for word in words if len(word) > 4 and word.islower() and ours.has(word)]
    slips = ((slip(word, chance), word) for word in chance.sample(right, len(right)))
    first = listed = 0
    times = []
    for typed, meant in islice((pair for pair in slips if not ours.has(pair[0])), SLIPS):
        offered, took = timed(lambda: suggest(typed, [ours], set(), "fr"))  # noqa: B023
        first, listed = first + (offered[:1] == [meant]), listed + (meant in offered)
        times.append(took)
    print(f"Of {SLIPS} slips: first {first}, listed {listed}")
    print(f"A suggestion: median {statistics.median(times):.3f} s, longest {max(times):.3f} s")


if __name__ == "__main__":
    main()
