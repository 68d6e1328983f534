"""Trains the feedback filter on real post-edits against spoiled ones.

    python packaging/train_feedback.py

The post-edits are MLQE-PE's (CC0). The threshold comes from its development set. It also counts
the bigrams of German and French, in texts under CC0, CC BY and CC BY-SA.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

from feedback_spoiling import Spoiler

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from assistant.language.dictionary import unpacked
from assistant.learning.feedback.fluency import Bigrams, shipped_path
from assistant.learning.feedback.signs import Signs
from assistant.learning.feedback.usefulness import SHIPPED, Filter, describe
from assistant.learning.linking import Words
from assistant.memory.differences import differences
from assistant.model.feedback import Feedback
from assistant.model.text import Span
from corpora import rows
from feedback_sets import post_edits

CREDIT = "Made by packaging/train_feedback.py from the sets that docs/feedback.md credits."
TEXTS = {
    "de": ("parallel/ntrex.en-de.tsv", "postedit/mlqe-pe-train.en-de.tsv.gz"),
    "fr": (
        "parallel/ntrex.en-fr.tsv",
        "parallel/tico19-dev.en-fr.tsv",
        "parallel/mersenne.en-fr.tsv.gz",
        "parallel/eurlex-markup-dev.en-fr.tsv",
    ),
}
ROOM = 2  # the aim allows twice as many misses (20%) as false passes (10%)

Examples = tuple[list[Signs], list[bool]]


def varied(found: list[Feedback]) -> list[Feedback]:
    """As people type them: whole, with only some of their edits, and joined into paragraphs.

    MLQE-PE's edits are heavy. Without light ones, a small change would pass for a spoiled one.
    """
    random = Random(0)
    groups = [[item] for item in found] + [[_lighter(item, random, 0.2)] for item in found]
    for at in range(0, len(found), 3):
        share = random.choice([0.05, 0.15, 0.3, 0.6])
        groups.append([_lighter(i, random, share) for i in found[at : at + random.randint(2, 12)]])
    return [item for item in map(_joined, groups) if item.corrects]


def _lighter(item: Feedback, random: Random, share: float) -> Feedback:
    """Edits that share a word are one move, and are kept or left together."""
    text, moves = item.translation, list[tuple[set[str], list[tuple[Span, str]]]]()
    for gone, come in differences(text, item.correction):
        words = {word[:5] for word in f"{gone.of(text)} {come.of(item.correction)}".lower().split()}
        edits = [(gone, f" {come.of(item.correction)} ")]
        for move in [move for move in moves if move[0] & words]:
            moves.remove(move)
            words, edits = words | move[0], edits + move[1]
        moves.append((words, edits))
    kept = (edit for _, edits in moves if random.random() < share for edit in edits)
    for gone, words in sorted(kept, reverse=True):
        text = text[: gone.start] + words + text[gone.end :]
    return item._replace(correction=" ".join(text.split()))


def _joined(items: list[Feedback]) -> Feedback:
    def text(tokens: str) -> str:
        tokens = re.sub(r"(?<=[^\x00-\u2e7f]) | (?=[^\x00-\u2e7f])", "", tokens)
        tokens = re.sub(r'" (.*?) "', r'"\1"', re.sub(r" ?- ?", "-", tokens))
        return re.sub(r" (?=[,.;:!?)]|'s)|(?<=\() ", "", tokens)

    texts = zip(*((i.source, i.translation, i.correction) for i in items), strict=True)
    source, translation, correction = (text(" ".join(each)) for each in texts)
    return Feedback(items[0].languages, source, translation, correction=correction)


def pairs_of(*names: str) -> list[tuple[str, str]]:
    found = (row for name in names for row in rows(name))
    return [(row["source"], row.get("postedit") or row["target"]) for row in found]


def bigrams_of(pairs: list[tuple[str, str]], language: str) -> Bigrams:
    return Bigrams.counted(Words(re.sub(r"<.*?>", "", text), language) for _, text in pairs)


def examples(items: list[Feedback], pairs: list[tuple[str, str]]) -> Examples:
    """The pairs teach a lexicon and bigrams. Some items go without, as other languages must."""
    lexicon, spoiler = Lexicon(), Spoiler(items)
    train(lexicon, pairs)
    helps = [(Aligner(Lexicon()), None)]
    if pairs:
        helps += [(Aligner(lexicon), bigrams_of(pairs, items[0].languages.target))] * 6
    signs, labels = [], []
    for number, item in enumerate(items):
        for each in (item, spoiler.spoil(item)):
            if each.corrects:
                signs.append(describe(each, *helps[number % len(helps)]))
                labels.append(each is item)
    return signs, labels


def gather() -> tuple[Examples, Examples]:
    """For training and development. No lexicon or bigrams have seen the items they describe."""
    news, pairs = map(pairs_of, TEXTS["de"])
    german, signs, labels = post_edits("mlqe-pe-train.en-de.tsv.gz"), [], []
    parts = [(varied(post_edits("mlqe-pe-dev.en-zh.tsv")), [])]
    for half in (pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]):
        seen = {source for source, _ in half}
        parts.append((varied([item for item in german if item.source not in seen]), news + half))
    with unpacked(["de"]):
        for part in parts:
            more = examples(*part)
            signs, labels = signs + more[0], labels + more[1]
        return (signs, labels), examples(varied(post_edits("mlqe-pe-dev.en-de.tsv")), news + pairs)


def fit(training: Examples, development: Examples) -> Filter:
    found = Filter.trained(*training)
    chances, useful = found.chances(development[0]), np.array(development[1])
    for threshold in np.arange(0.05, 1, 0.01).round(2).tolist():
        precision, recall = (
            useful[chances >= threshold].mean(),
            (chances >= threshold)[useful].mean(),
        )
        if 1 - recall >= ROOM * (1 - precision):
            break
    print(f"{len(training[1]):,} items. At {threshold}: {precision=:.1%}, {recall=:.1%}")
    return replace(found, threshold=threshold)


if __name__ == "__main__":
    fit(*gather()).save(SHIPPED, CREDIT)
    for language, names in TEXTS.items():
        bigrams_of(pairs_of(*names), language).save(shipped_path(language), CREDIT)
