"""Word alignment on Hansards after learning from Europarl, beside eflomal on the same text.

Both also learn from the Hansards sentences, and neither sees a gold link. Time is CPU time, from
raw text to links.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
import regex

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from corpora import rows

DEVELOPMENT_ROWS = 100  # settings were chosen on these alone

Pairs = list[tuple[str, str]]
Links = set[tuple[int, int]]


def ours(memory: Pairs, test: Pairs) -> list[Links]:
    lexicon = Lexicon()
    train(lexicon, memory)
    train(lexicon, test)
    found = Aligner(lexicon).link_words([(s.split(), t.split()) for s, t in test])
    return [{(link.source, link.target) for link in links} for links in found]


def eflomal(memory: Pairs, test: Pairs) -> list[Links]:
    """With one sampler, for speed, and stems of five letters; links that both directions give."""
    from eflomal import Aligner

    word = regex.compile(r"\w+['’]?|\S")
    split = test + [tuple(" ".join(word.findall(text)) for text in pair) for pair in memory]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("forward", "reverse")]
        aligner = Aligner(n_samplers=1, source_prefix_len=5, target_prefix_len=5)
        aligner.align(*zip(*split, strict=True), *map(str, paths))
        forward, reverse = (path.read_text().splitlines()[: len(test)] for path in paths)
    return [parse(one) & parse(other) for one, other in zip(forward, reverse, strict=True)]


def parse(links: str) -> Links:
    return {tuple(map(int, link.split("-"))) for link in links.split()}


def error_rate(found: list[Links], gold: list[dict[str, str]]) -> float:
    right = total = 0
    for links, row in zip(found, gold, strict=True):
        sure = parse(row["sure"])
        right += len(links & sure) + len(links & (sure | parse(row["possible"])))
        total += len(links) + len(sure)
    return 100 * (1 - right / total)


def measure(system: Callable[[Pairs, Pairs], list[Links]], memory: Pairs) -> None:
    gold = rows("wordalign/hansards.en-fr.tsv")
    start = sum(os.times()[:4])
    found = system(memory, [(row["source"], row["target"]) for row in gold])
    seconds = sum(os.times()[:4]) - start
    rest = error_rate(found[DEVELOPMENT_ROWS:], gold[DEVELOPMENT_ROWS:])
    print(
        f"{system.__name__}: {len(memory):,} pairs, {seconds:.1f} s, "
        f"AER {error_rate(found, gold):.2f} on all rows, {rest:.2f} after row {DEVELOPMENT_ROWS}"
    )


@click.command(help=__doc__)
@click.option("--pairs", type=int, help="Learn from so many pairs only.")
@click.option("--peer/--no-peer", default=True, help="Run eflomal too.")
def main(pairs: int | None, peer: bool) -> None:
    europarl = [
        (row["source"], row["target"])
        for year in (2009, 2010)
        for row in rows(f"parallel/europarl-{year}.en-fr.tsv.gz")
    ]
    for system in (ours, eflomal) if peer else (ours,):
        measure(system, europarl[:pairs])


if __name__ == "__main__":
    main()
