"""The feedback filter on post-edits of other sets than it was trained on.

python benchmarks/feedback.py filter     precision and recall, and each kind of useless item
python benchmarks/feedback.py paper      the same with the paper's surface features alone
python benchmarks/feedback.py learning   after decisions, with and without back-translation
python benchmarks/feedback.py entries    the queue that real post-edits yield
"""

import os
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from assistant.learning.feedback import fluency, signs, usefulness
from assistant.learning.feedback.lexicons import aligner_for
from assistant.learning.feedback.signs import Signs
from assistant.learning.feedback.usefulness import Filter
from assistant.learning.linking import Words
from assistant.model.feedback import Feedback, Verdict
from assistant.mt.engine import Request
from assistant.store.library import Library
from assistant.workflow.feedback import feedback
from assistant.workflow.feedback import queue as feedback_queue
from corpora import drafter
from feedback_sets import REAL, mixed, post_edits

SETS = "sap.en-fr.tsv", "matos-translators.en-fr.tsv", "matos-community.en-fr.tsv"
SAMPLE = 50  # entries of each set


def described(items: list[tuple[str, Feedback]], backs=None) -> tuple[list[Signs], np.ndarray]:
    with Library.open() as library:
        aligner = aligner_for(library, items[0][1].languages, [])
    bigrams = fluency.shipped(items[0][1].languages.target)
    pairs = zip(items, backs or [None] * len(items), strict=True)
    found = [usefulness.describe(item, aligner, bigrams, back) for (_, item), back in pairs]
    return found, np.array([kind for kind, _ in items])


def score(sieve: Filter, found: list[Signs], kinds: np.ndarray) -> str:
    chances, real = sieve.chances(found), kinds == REAL
    passes, best = chances >= sieve.threshold, chances >= np.quantile(chances[real], 0.2)
    return (
        f"precision {real[passes].mean():.1%} at recall {passes[real].mean():.1%}; "
        f"{real[best].mean():.1%} at 80%"
    )


def measure(sieve: Filter) -> None:
    everything, all_kinds = [], []
    for name in SETS:
        found, kinds = described(mixed(post_edits(name)))
        print(f"{name}, {len(found)} items: {score(sieve, found, kinds)}")
        everything, all_kinds = everything + found, all_kinds + kinds.tolist()
    print(f"All: {score(sieve, everything, np.array(all_kinds))}")
    passed = defaultdict(list)
    for kind, chance in zip(all_kinds, sieve.chances(everything), strict=True):
        for group in {kind, kind.partition(":")[0]}:
            passed[group].append(chance >= sieve.threshold)
    for kind, passes in sorted(passed.items()):
        print(f"  {kind}: {sum(passes)} of {len(passes)} pass ({np.mean(passes):.0%})")


def paper() -> None:
    sys.path.append(str(Path(__file__).parents[1] / "packaging"))
    from train_feedback import fit, gather

    names = signs.surface(*[Words("", "en")] * 3)
    parts = [([{n: each[n] for n in names} for each in found], y) for found, y in gather()]
    measure(fit(*parts))


def learning() -> None:
    """Decisions on one half of a set, and the figures on the other."""
    sieve = usefulness.shipped()
    found, kinds = described(mixed(post_edits(SETS[0])))
    half = len(found) // 4 * 2
    real, passes = kinds[:half] == REAL, sieve.chances(found[:half]) >= sieve.threshold
    truth, at = _truth(kinds[:half]), np.arange(half)
    taken = np.where(real & (at % 8 == 0), Verdict.ACCEPTED, Verdict.REJECTED)
    for name, met, verdicts in (
        ("Nothing", at < 0, truth),
        ("Rulings on the first items", at < 100, truth),
        ("Rulings on all", at < half, truth),
        ("Rulings on the filter's errors", real != passes, truth),
        ("Rescues alone", real & ~passes, truth),
        ("A quarter of the good items' entries accepted", passes, taken),
        ("Every entry rejected", passes, Verdict.REJECTED),
    ):
        taught = sieve.taught(found[:half], np.where(met, verdicts, Verdict.NONE).tolist())
        print(f"{name} ({met.sum()}): {score(taught, found[half:], kinds[half:])}")

    # French to English is the one direction with post-edits for which a reverse engine exists.
    short = (item for item in post_edits("lig.fr-en.tsv.gz") if len(item.source.split()) <= 20)
    items = mixed([_cased(item) for item in short if _cased(item).corrects][:240])
    texts = [*dict.fromkeys(t for _, i in items for t in (i.translation, i.correction))]
    drafts = drafter(threads=1).draft([*map(Request, texts)])
    back = {text: draft.text for text, draft in zip(texts, drafts, strict=True)}
    backs = [(back[item.translation], back[item.correction]) for _, item in items]
    half = len(items) // 2
    for name, own in (("without", None), ("with", backs)):
        found, kinds = described(items, own)
        taught = sieve.taught(found[:half], _truth(kinds[:half]).tolist())
        print(
            f"{half} rulings, {name} back-translation: {score(taught, found[half:], kinds[half:])}"
        )


def _truth(kinds: np.ndarray) -> np.ndarray:
    return np.where(kinds == REAL, Verdict.USEFUL, Verdict.USELESS)


def _cased(item: Feedback) -> Feedback:
    """LIG's translations are in lower case and tokenised, which would give its post-edits away."""

    def level(text: str) -> str:
        for mark in ",.;:!?'":
            text = text.replace(f" {mark}", mark)
        return text.capitalize()

    return item._replace(translation=level(item.translation), correction=level(item.correction))


def entries() -> None:
    for name in SETS[:2]:
        items, start = post_edits(name), time.process_time()
        received = feedback.receive(items, name)
        queue = feedback_queue.queue(items[0].languages, limit=10**6).proposals
        print(f"{name}: {received}, {len(queue)} entries, {time.process_time() - start:.1f} s")
        for n in sorted(Random(0).sample(range(len(queue)), SAMPLE)):
            print(n, *queue[n].offer[:2], " → ".join(queue[n].offer.core), sep=" | ")
        feedback_queue.remove(name)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        parts = {"paper": paper, "learning": learning, "entries": entries}
        (parts | {"filter": lambda: measure(usefulness.shipped())})[sys.argv[1]]()
