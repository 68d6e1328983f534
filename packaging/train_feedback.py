"""Trains the feedback filter on real post-edits against spoiled ones.

    python packaging/train_feedback.py

The post-edits are MLQE-PE's (CC0). NTREX (CC BY-SA 4.0) helps to teach the lexicons behind some
features. The threshold comes from MLQE-PE's development set.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

from feedback_spoiling import Spoiler

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from assistant.language.dictionary import unpacked
from assistant.learning.feedback.signs import Signs
from assistant.learning.feedback.usefulness import SHIPPED, Filter, describe
from assistant.model.feedback import Feedback
from corpora import rows
from feedback_sets import post_edits

CREDIT = (
    "Trained by packaging/train_feedback.py on MLQE-PE (CC0; Marina Fomicheva et al. 2020 and "
    "their post-editors), with NTREX (CC BY-SA 4.0; Christian Federmann, Tom Kocmi, Ying Xin)."
)
RECALL = 0.85  # on the development set: the 80% that is wanted, and room for other kinds of text

Examples = tuple[list[Signs], list[bool]]


def typed(name: str) -> list[Feedback]:
    """As people type them, and some joined into paragraphs."""

    def text(tokens: str) -> str:
        tokens = re.sub(r"(?<=[^\x00-\u2e7f]) | (?=[^\x00-\u2e7f])", "", tokens)
        return re.sub(r" (?=[,.;:!?)]|'s)|(?<=\() ", "", re.sub(r'" (.*?) "', r'"\1"', tokens))

    def joined(items: list[Feedback]) -> Feedback:
        texts = zip(*((i.source, i.translation, i.correction) for i in items), strict=True)
        source, translation, correction = (text(" ".join(each)) for each in texts)
        return Feedback(items[0].languages, source, translation, correction=correction)

    found = post_edits(name)
    groups = [[item] for item in found]
    for at in range(0, len(found), 10):  # in a paragraph, some sentences are left as they were
        others = found[at + 1 : at + 2 + at // 10 % 7]
        kept = [i._replace(correction=i.translation) if n % 2 else i for n, i in enumerate(others)]
        groups.append([found[at], *kept])
    return [item for item in map(joined, groups) if item.corrects]


def examples(items: list[Feedback], pairs: list[tuple[str, str]]) -> Examples:
    """The lexicon learns from the pairs, and a fifth of the items go without one."""
    lexicon, spoiler = Lexicon(), Spoiler(items)
    train(lexicon, pairs)
    aligners = [Aligner(Lexicon()), *[Aligner(lexicon)] * 4]
    signs, labels = [], []
    for number, item in enumerate(items):
        for each in (item, spoiler.spoil(item)):
            if each.corrects:
                signs.append(describe(each, aligners[number % len(aligners)]))
                labels.append(each is item)
    return signs, labels


def gather() -> tuple[Examples, Examples]:
    """For training and development. No lexicon has seen the items that it describes."""
    news = [(row["source"], row["target"]) for row in rows("parallel/ntrex.en-de.tsv")]
    pairs = [
        (row["source"], row["postedit"]) for row in rows("postedit/mlqe-pe-train.en-de.tsv.gz")
    ]
    german, signs, labels = typed("mlqe-pe-train.en-de.tsv.gz"), [], []
    parts = [(typed("mlqe-pe-dev.en-zh.tsv"), [])]
    for half in (pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]):
        seen = {"".join(source.split())[:20] for source, _ in half}
        unseen = [item for item in german if "".join(item.source.split())[:20] not in seen]
        parts.append((unseen, news + half))
    with unpacked(["de"]):
        for part in parts:
            more = examples(*part)
            signs, labels = signs + more[0], labels + more[1]
        return (signs, labels), examples(typed("mlqe-pe-dev.en-de.tsv"), news + pairs)


def fit(training: Examples, development: Examples) -> Filter:
    found = Filter.trained(*training)
    chances, useful = found.chances(development[0]), np.array(development[1])
    threshold = float(np.quantile(chances[useful], 1 - RECALL))
    precision = useful[chances >= threshold].mean()
    print(f"{len(training[1]):,} items. Development: precision {precision:.1%} at {threshold:.2f}")
    return replace(found, threshold=threshold)


if __name__ == "__main__":
    fit(*gather()).save(SHIPPED, CREDIT)
