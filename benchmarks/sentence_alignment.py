"""The sentence aligner's quality and speed, beside Gale-Church and Vecalign. CPU time, one thread.

sentence_alignment.py [plain] [encoder] [gale-church] [nltk] [vecalign] [growth] [cleaning]
"""

import json
import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from assistant.alignment.sentences.aligner import align
from assistant.alignment.sentences.beads import with_gaps
from assistant.alignment.tokens import _token, tokens_of
from assistant.memory.corpus import Inspector
from assistant.model.bead import Bead
from assistant.model.corpus import Cleaning, Flaw
from assistant.model.document import LanguagePair
from assistant.model.segment import Segment
from assistant.mt.catalogue import sentence_encoder
from assistant.mt.encoder.encoder import Encoder
from sentence_sets import (
    DEVELOPMENT_NOVELS,
    Case,
    annotated,
    as_lines,
    link,
    pairs,
    planted_sets,
    strict_f1,
)

Align = Callable[[list[Segment], list[Segment]], list[Bead]]


def gale_church(source: list[Segment], target: list[Segment]) -> list[Bead]:
    """NLTK gives links between sentences; those that share a sentence are one bead."""
    from nltk.translate.gale_church import align_blocks

    edges: list[list[int]] = []
    for i, j in align_blocks(*([len(s.source.plain) for s in side] for side in (source, target))):
        if edges and (i < edges[-1][1] or j < edges[-1][3]):
            last = edges[-1]
            last[:] = min(last[0], i), max(last[1], i + 1), min(last[2], j), max(last[3], j + 1)
        else:
            edges.append([i, i + 1, j, j + 1])
    return with_gaps(edges, [1] * len(edges), [1] * len(source), [1] * len(target))


def gale_church_in_rust(source: list[Segment], target: list[Segment]) -> list[Bead]:
    import galechurch

    lines = galechurch.align(_texts(source), _texts(target)).to_pharaoh_lines()
    return [Bead(*map(json.loads, line.split(":")[:2]), 1) for line in lines]


def vecalign(source: list[Segment], target: list[Segment]) -> list[Bead]:
    """With our encoder, which it runs on every run of up to four sentences."""
    from sentalign import sentalign

    def encode(texts: list[str]) -> np.ndarray:
        return np.array([pieces.mean(axis=0) for pieces in _encoder().encode(texts)])

    found = sentalign(_texts(source), _texts(target), encode, alignment_max_size=5).alignments
    return [Bead(bead.src_indices, bead.tgt_indices, 1) for bead in found]


def _texts(segments: list[Segment]) -> list[str]:
    return [segment.source.plain for segment in segments]


@cache
def _encoder() -> Encoder:
    return Encoder(sentence_encoder().folder, threads=1)


def test_sets() -> dict[str, list[Case]]:
    novels = [c for c in annotated("transread.en-fr") if c.name not in DEVELOPMENT_NOVELS]
    chinese, arabic = planted_sets(400)[-2:]
    return {
        "Text+Berg": annotated("textberg.de-fr"),
        "TransRead": novels,
        "Planted en-zh": [chinese],
        "Planted en-ar": [arabic],
    }


def quality(name: str, aligner: Align, sets: int = 4) -> None:
    for title, cases in list(test_sets().items())[:sets]:
        start = _cold_start()
        results = [(case, aligner(case.source, case.target)) for case in cases]
        seconds = time.process_time() - start
        f1 = strict_f1([(case, list(map(link, beads))) for case, beads in results])
        paired = [(b, link(b) in c.gold) for c, beads in results for b in beads if all(link(b))]
        sure = [is_right for bead, is_right in paired if not bead.is_doubtful]
        size = sum(len(case.source) + len(case.target) for case in cases) / 2
        print(
            f"{name:12} {title:14} F1 {f1:.3f}  not doubtful {len(sure) / len(paired):.1%}, "
            f"of which right {sum(sure) / max(len(sure), 1):.1%}  "
            f"{size / seconds:,.0f} pairs a second",
            flush=True,
        )


def growth() -> None:
    corpus = pairs("europarl-2010.en-fr.tsv.gz")
    for size in (300, 3_000, 30_000):
        texts = [as_lines(side) for side in zip(*corpus[:size], strict=True)]
        start = _cold_start()
        align(*texts)
        seconds = time.process_time() - start
        tracemalloc.start()
        align(*texts)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{size:6,} pairs: {size / seconds:,.0f} a second, {peak:.0f} MB", flush=True)


def cleaning() -> None:
    """One pair in ten gets its neighbour's translation, and one in twenty a foreign one."""
    for name, target, other in (
        ("ntrex.en-fr.tsv", "fr", "ntrex.en-de.tsv"),
        ("tico19-dev.en-zh.tsv", "zh", "tico19-dev.en-ru.tsv"),
        ("tico19-dev.en-ar.tsv", "ar", "tico19-dev.en-es.tsv"),
    ):
        own, foreign, chance = pairs(name)[400:], pairs(other)[400:], random.Random(0)
        flaws = [None, Flaw.MISALIGNED, Flaw.WRONG_LANGUAGE]
        planted = chance.choices(flaws, [85, 10, 5], k=len(own) - 1)
        rows = [
            (own[n][0], (own[n], own[n + 1], foreign[n])[flaws.index(flaw)][1])
            for n, flaw in enumerate(planted)
        ]
        start, sought = _cold_start(), Cleaning("", flaws=frozenset(flaws[1:]))
        found = Inspector(sought, LanguagePair("en", target), None).flaws(rows)
        print(f"{name}: {len(rows) / (time.process_time() - start):,.0f} pairs a second")
        for flaw in flaws:
            dropped = [bool(f) for f, p in zip(found, planted, strict=True) if p == flaw]
            print(f"  {flaw or 'sound'}: {sum(dropped) / len(dropped):.1%} dropped")


def _cold_start() -> float:
    """No word is known from an earlier run."""
    tokens_of.cache_clear()
    _token.cache_clear()
    return time.process_time()


PARTS = {
    "plain": lambda: quality("no model", align),
    "encoder": lambda: quality("encoder", partial(align, encode=_encoder().encode)),
    "gale-church": lambda: quality("galechurch", gale_church_in_rust),
    "nltk": lambda: quality("NLTK", gale_church, sets=1),
    "vecalign": lambda: quality("Vecalign", vecalign, sets=1),
    "growth": growth,
    "cleaning": cleaning,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
