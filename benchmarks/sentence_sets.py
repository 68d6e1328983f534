"""Texts whose alignment is known: annotated by people, or planted in a parallel corpus."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.model.bead import Bead
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from corpora import DATA, rows

DEVELOPMENT_NOVELS = ("candide", "du-cote-de-chez-swann")

Link = tuple[tuple[int, ...], tuple[int, ...]]
Sides = tuple[list[str], list[str]]

_PAUSE = re.compile(r"[,;:،] |[，；]")
_FINAL = ".。!?؟ "


class Case(NamedTuple):
    name: str
    source: list[Segment]
    target: list[Segment]
    gold: set[Link]


def as_lines(texts: Sequence[str]) -> list[Segment]:
    return [Segment(n + 1, Text(text), Place(n, 0, len(text))) for n, text in enumerate(texts)]


def annotated(folder: str) -> list[Case]:
    cases = []
    for path in sorted((DATA / "sentalign" / folder).glob("*.gold")):
        source, target, beads = (
            path.with_suffix(ending).read_text("utf-8").removesuffix("\n").split("\n")
            for ending in (".src", ".tgt", ".gold")
        )
        links = (
            [tuple(map(int, filter(None, side.split(",")))) for side in bead.split("\t")]
            for bead in beads
        )
        gold = {each for link in links for each in _singly(*link)}
        cases.append(Case(path.stem, as_lines(source), as_lines(target), gold))
    return cases


def pairs(name: str, source: str | None = None) -> list[tuple[str, str]]:
    """With `source`, a corpus of the same English, its translations are the source side."""
    found = rows(f"parallel/{name}")
    sources = [r["target"] for r in rows(f"parallel/{source}")] if source else None
    return list(
        zip(sources or [r["source"] for r in found], [r["target"] for r in found], strict=True)
    )


def planted_sets(start: int) -> list[Case]:
    """Development starts at row 0; what is reported starts at row 400."""
    german, chinese = pairs("ntrex.en-fr.tsv", "ntrex.en-de.tsv"), pairs("tico19-dev.en-zh.tsv")
    recipes = [
        ("de-fr rough", german, 1.0, 0, False),
        ("de-fr gap", german[900:], 0.6, 60, False),
        ("en-fr news", pairs("newstest2013.en-fr.tsv"), 0.8, 0, True),
        ("en-fr clean", pairs("europarl-2009.en-fr.tsv.gz")[:1000], 0.1, 0, True),
        ("en-zh", chinese, 0.5, 40, False),
        ("en-ar", pairs("tico19-dev.en-ar.tsv"), 0.5, 40, False),
    ]
    return [
        planted(name, found[start : start + 400], roughness, gap, has_blocks, seed=start + seed)
        for seed, (name, found, roughness, gap, has_blocks) in enumerate(recipes)
    ]


def development() -> list[Case]:
    novels = [case for case in annotated("transread.en-fr") if case.name in DEVELOPMENT_NOVELS]
    return novels + planted_sets(0)


def planted(
    name: str, found: list[tuple[str, str]], roughness: float, gap: int, has_blocks: bool, seed: int
) -> Case:
    """Merges, splits, omissions, captions and dropped clauses; and one gap of `gap` sentences."""
    chance = random.Random(seed)
    gap_start, gap_side = chance.randrange(len(found) - gap), chance.randrange(2)
    sides: tuple[list[Segment], list[Segment]] = [], []
    blocks, gold = [0, 0], set()
    for number, bead in enumerate(_beads(found, roughness, chance)):
        if gap_start <= number * 1.2 < gap_start + gap:
            bead[gap_side].clear()
        is_new, is_heading = chance.random() < 0.3, has_blocks and chance.random() < 0.1
        gold |= set(
            _singly(
                *(tuple(range(len(s), len(s) + len(b))) for s, b in zip(sides, bead, strict=True))
            )
        )
        for side, texts in enumerate(bead):
            for at, text in enumerate(texts):
                is_odd = chance.random() < 0.06 * roughness  # a break in one version alone
                blocks[side] += not has_blocks or (is_new and not at) != is_odd
                context = "heading" if is_heading and chance.random() < 0.9 else ""
                sides[side].append(Segment(0, Text(text), Place(blocks[side], 0, 0), context))
    return Case(name, *sides, gold)


def _beads(
    found: list[tuple[str, str]], roughness: float, chance: random.Random
) -> Iterator[Sides]:
    left = found[::-1]
    while left:
        bead: Sides = ([left[-1][0]], [left.pop()[1]])
        side, draw = chance.randrange(2), chance.random() / roughness
        own = bead[side]
        if draw < 0.14 and len(left) > 2:  # sentences are merged, and perhaps cut elsewhere
            for _ in range(chance.choices([1, 2, 3], [8, 2, 0.4])[0]):
                following = left.pop()
                own[0] = (
                    f"{own[0].rstrip(_FINAL)}, {following[side][:1].lower()}{following[side][1:]}"
                )
                bead[1 - side].append(following[1 - side])
            if draw < 0.04:
                own[:] = _split(own[0], chance, keeps=len(own[0]) - len(following[side]))
        elif draw < 0.32:
            for _ in range(chance.choices([1, 2, 3], [8, 2, 0.5])[0]):
                own[:] = [*own[:-1], *_split(own[-1], chance)]
        elif draw < 0.34:
            own.clear()
        elif draw < 0.36:
            for _ in range(chance.choice([1, 1, 2, 4])):
                words = chance.choice(found)[side].split()
                caption = [" ".join(words[: chance.randint(1, 12)])[:70] + chance.choice(["", "."])]
                yield ([], caption) if side else (caption, [])
        elif draw < 0.46:
            own[:] = [max(_split(own[0], chance), key=len)]
        yield bead


def _split(text: str, chance: random.Random, keeps: int = -9) -> list[str]:
    """At a pause, but not at the one that ends at `keeps`."""
    if chance.random() < 0.06 and " " in text[8:-8]:  # a page break, or an abbreviation
        cut = chance.choice([m.start() for m in re.finditer(" ", text)])
        return [text[:cut] + chance.choice(["", "."]), text[cut + 1 :]]
    pauses = [m for m in _PAUSE.finditer(text, 4, len(text) - 4) if abs(m.end() - keeps) > 2]
    if not pauses:
        return [text]
    pause = chance.choice(pauses)
    head, tail = text[: pause.start()], text[pause.end() :]
    if chance.random() < 0.3:  # as where sentences are split at semicolons and colons too
        return [head + chance.choice(";:"), tail]
    return [head + ".", tail[:1].upper() + tail[1:]]


def _singly(source: tuple[int, ...], target: tuple[int, ...]) -> list[Link]:
    if source and target:
        return [(source, target)]
    return [((n,), ()) for n in source] + [((), (n,)) for n in target]


def link(bead: Bead) -> Link:
    return tuple(bead.source), tuple(bead.target)


def strict_f1(results: Sequence[tuple[Case, Sequence[Link]]]) -> float:
    """As Vecalign's scorer: precision over all beads, recall over two-sided ones."""
    found = [each in case.gold for case, links in results for each in links]
    recalled = [
        each in proposed
        for case, links in results
        for proposed in [set(links)]
        for each in case.gold
        if all(each)
    ]
    precision, recall = sum(found) / len(found), sum(recalled) / len(recalled)
    return 2 * precision * recall / (precision + recall or 1)
