"""Trains the network that weighs examples while the engine drafts, on CC0, CC BY and CC BY-SA text.

Each reference is forced through the engine with the examples that stand at that point, and the
network learns to make its tokens likely.

    python benchmarks/adaptation_weights.py FOLDER    # where drafts and libraries are kept
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import adaptation_sets as sets
from assistant.learning.examples import Examples
from assistant.learning.lessons import study
from assistant.memory.lexicons import WordAligner
from assistant.memory.matching import Matcher
from assistant.model.learning import Lesson
from assistant.mt.catalogue import find_model
from assistant.mt.embedded import steering
from assistant.mt.embedded.engine import EmbeddedEngine
from assistant.mt.embedded.network import BEST_TOKENS
from assistant.mt.embedded.precedents import Precedents
from assistant.mt.embedded.style import Style
from assistant.mt.embedded.trail import CHOSEN, Trail
from assistant.mt.embedded.tree import Tree
from assistant.mt.engine import Request
from corpora import Case
from difficulty_sets import EN_FR, Drafts

HIDDEN, EPOCHS, BATCH, RATE, DECAY = 48, 6, 256, 0.004, 0.02
# One sentence in so many has no states, like the first after a restart; and one has its lessons as
# units, since a memory of one client is more consistent than the theses of many authors.
_RESTARTED, _REMEMBERED = 2, 4
_HEADER = {"version": 1, "licence": "CC BY-SA 4.0; docs/learning.md credits its sources"}
_LONGEST = 450  # characters; longer sources are drafted in parts


class Steps(NamedTuple):
    """A row for each token of the references. Its candidates are entries, then the model's best."""

    features: np.ndarray  # of the entries
    bars: np.ndarray
    tokens: np.ndarray
    chances: np.ndarray  # the model's; 0 for a token that came before
    style: np.ndarray
    wanted: np.ndarray
    wanted_chance: np.ndarray


@cache
def engine() -> EmbeddedEngine:
    return EmbeddedEngine(find_model("t5-small"), EN_FR, 1)


def forced(case: Case, extras: list[int]) -> tuple[np.ndarray, ...]:
    """The decoder's states, attention and scores along the reference."""
    vocabulary, network = engine()._vocabulary, engine()._network
    sentence = replace(engine()._source(Request(case.source))[1], extras=extras)
    tree, path = Tree(network, sentence, vocabulary.start, bool), vocabulary.encode(case.reference)
    paths = [tuple(path[:end]) for end in range(len(path) + 1)]
    tree.extend(paths)
    return tree.states(paths[-1]), np.array([*map(tree.attention, paths)]), tree.scores(paths)


def steps_of(case: Case, entries, style: Style, listed: np.ndarray, run: tuple) -> Steps:
    vocabulary, (states, attention, scores) = engine()._vocabulary, run
    written = np.array([vocabulary.start] * 2 + vocabulary.encode(case.reference))
    wanted = np.append(written[2:], vocabulary.end)
    column_of = np.zeros(listed.max() + 1, int)
    column_of[listed] = np.arange(len(listed))
    columns = scores.argpartition(-BEST_TOKENS, axis=1)[:, -BEST_TOKENS:]
    trail, found = Trail(entries), []
    for now in map(slice, range(len(wanted)), range(1, len(wanted) + 1)):
        trail.advance([0], written[1:][now], attention[now], states[now])
        found.append(trail.closest())
    chosen, bars, features = zip(*found, strict=True)
    chosen, bars = np.concatenate(chosen), np.concatenate(bars)
    features = [np.concatenate(each) for each in zip(*features, strict=True)]
    tokens = np.hstack([entries.tokens[chosen], listed[columns]])
    chances = np.take_along_axis(scores, column_of[tokens], 1).clip(steering.FLOOR)
    styles = style.features(np.stack([written[:-1], written[1:]], axis=1), tokens)
    own = slice(CHOSEN)
    is_first = (tokens[:, :, None] == tokens[:, None]).argmax(axis=2) == np.arange(tokens.shape[1])
    aimed = scores[np.arange(len(wanted)), column_of[wanted]]
    return Steps(
        steering.described(features, chances[:, own], scores.max(axis=1), styles[:, own]).astype(
            np.float16
        ),
        bars,
        tokens.astype(np.int32),
        np.exp(chances) * is_first,
        styles.astype(np.float16),
        wanted,
        np.exp(aimed.clip(steering.FLOOR)),
    )


def replayed(cases: list[Case], library, drafts: Drafts | None) -> Iterator[Steps]:
    """With drafts, each case becomes a lesson once it has been seen."""
    vocabulary, aligner = engine()._vocabulary, WordAligner(library, EN_FR)
    precedents = Precedents(engine()._network, vocabulary, EN_FR)
    examples, style = Examples(Matcher(library, EN_FR), lambda: aligner), Style(vocabulary.start)
    no_style = Style(vocabulary.start)
    made = drafts.of([case.source for case in cases]) if drafts else [None] * len(cases)
    rehearsals: dict[tuple[str, str], np.ndarray] = {}
    for number, (case, draft) in enumerate(zip(cases, made, strict=True)):
        if len(case.source) < _LONGEST and len(case.reference) < _LONGEST * 4 / 3:
            known = rehearsals if number % _RESTARTED else {}
            found = sorted(examples.of(case.source), key=lambda example: example[:2] not in known)
            habits = style if number % _REMEMBERED else no_style
            if habits is no_style:
                found = [example._replace(age=None, corrected=()) for example in found]
            texts = (case.source, case.reference, *(example.target for example in found))
            extras = vocabulary.beyond_shortlist(t for x in texts for t in vocabulary.encode(x))
            run, listed = forced(case, extras), steering.listed(vocabulary, extras)
            if sum(len(vocabulary.encode(example.target)) for example in found) >= CHOSEN:
                own = [known[example[:2]] for example in found if example[:2] in known]
                source = case.source, vocabulary.source.tokenise(case.source)
                yield steps_of(case, precedents.entries(*source, found, own), habits, listed, run)
            if draft:
                rehearsals[case[:2]] = run[0][:-1]
        if draft:
            examples.add(study(Lesson("", case.source, draft, case.reference), aligner, EN_FR))
            style.read(vocabulary.encode(case.reference), vocabulary.encode(draft.text))


def material(folder: Path) -> Iterator[Steps]:
    drafts = Drafts(folder, "fr")
    for cases in sets.training().values():
        yield from replayed(cases, sets.library_of([], folder / "empty"), drafts)
    memory, cases = sets.split("matos-theses", is_test=False)
    library = sets.library_of(memory, folder / "matos-theses")
    yield from replayed(sets.training_part(cases), library, None)


def joined(parts) -> Steps:
    return Steps(*map(np.concatenate, zip(*parts, strict=True)))


def gradients(judge: steering.Judge, steps: Steps, features: np.ndarray) -> list[np.ndarray]:
    """Of the references' log likelihood."""
    flat = features.reshape(-1, features.shape[2])
    hidden = np.maximum(flat @ judge.hidden + judge.bias, 0)
    style, own = steps.style.astype(np.float32), slice(CHOSEN)
    scales = np.exp(style @ judge.style)
    masses = np.exp((hidden @ judge.output).reshape(steps.bars.shape).clip(max=12) + steps.bars)
    masses *= scales[:, own]
    listed = steps.chances * scales
    is_wanted = steps.tokens == steps.wanted[:, None]
    total = masses.sum(axis=1) + listed.sum(axis=1) + (1 - steps.chances.sum(axis=1)).clip(0)
    aimed = (masses * is_wanted[:, own]).sum(axis=1) + (listed * is_wanted).sum(axis=1)
    aimed += steps.wanted_chance * ~is_wanted.any(axis=1)
    pull = (is_wanted / aimed[:, None] - 1 / total[:, None]).astype(np.float32)
    by_entry, by_token = masses * pull[:, own], listed * pull
    by_token[:, own] += by_entry
    back = (hidden > 0) * by_entry.reshape(-1, 1)
    return [
        flat.T @ back * judge.output,
        back.sum(axis=0) * judge.output,
        by_entry.ravel() @ hidden,
        by_token.ravel() @ style.reshape(-1, style.shape[2]),
    ]


def trained(steps: Steps, epochs: int = EPOCHS) -> steering.Judge:
    """By Adam, on standardised features."""
    random, size = np.random.default_rng(0), steps.features.shape[2]
    sample = steps.features[::20].reshape(-1, size).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.05
    start = (
        random.normal(0, size**-0.5, (size, HIDDEN)),
        np.ones(HIDDEN) / 2,
        random.normal(-0.15, 0.2, HIDDEN),
        np.zeros(steps.style.shape[2]),
    )
    judge = steering.Judge(*(each.astype(np.float32) for each in start))
    moments = [np.zeros((2, *each.shape), np.float32) for each in judge]
    orders = (random.permutation(len(steps.wanted)) for _ in range(epochs))
    batches = [b for order in orders for b in np.array_split(order, len(order) // BATCH)]
    for done, rows in enumerate(batches, 1):
        batch, rate = Steps(*(each[rows] for each in steps)), RATE * (1 - done / len(batches))
        found = gradients(judge, batch, (batch.features.astype(np.float32) - mean) / spread)
        for weights, (first, second), gradient in zip(judge, moments, found, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weights += rate * (
                first / (np.sqrt(second / (1 - 0.99**done)) + 1e-6) - DECAY * weights
            )
    hidden = judge.hidden / spread[:, None]
    return judge._replace(hidden=hidden, bias=judge.bias - mean @ hidden)


def save(judge: steering.Judge) -> None:
    rounded = {name: each.astype(float).round(4).tolist() for name, each in judge._asdict().items()}
    steering.WEIGHTS.write_text(json.dumps(_HEADER | rounded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    save(trained(joined(material(Path(sys.argv[1])))))
