"""How well difficult words are found.

    python benchmarks/difficulty.py [--cache FOLDER] [PART ...]

`learners` and `groups` train on development documents. `documents`, `memory`, `mlqe` and `speed`
use the test sets. Each takes a few minutes once the drafts are made; --cache keeps those.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

import corpora
import difficulty_sets as sets
from assistant.difficulty.examples import Example, Material
from assistant.difficulty.labels import word_labels
from assistant.difficulty.learning import Verdict, learn
from assistant.difficulty.memory_sample import training_sample
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.scores import Scores
from assistant.difficulty.shelf import Shelf
from assistant.difficulty.testimony import witnesses_of
from assistant.language.words import is_stop_word
from assistant.model.draft import Draft
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.mt.engine import Request
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from difficulty_learners import groups, learners
from difficulty_sets import line

MEMORIES = {
    "mersenne": ("matos-theses", "mersenne"),
    "tico19-dev": ("medline-train", "tico19-dev"),
    "europarl-2010": ("europarl-2009",),
}
MASKS = {
    "Confidences": lambda draft: draft,
    "Links only": lambda d: Draft(d.text, tuple(link._replace(confidence=1) for link in d.links)),
    "Text only": lambda draft: Draft(draft.text),
    "No engine": lambda draft: None,
}
ENGINE = "t5-small"
TRAINING_SAMPLE = 600
AT_ONCE = 32  # segments, as the window asks


@contextmanager
def library_of(*names: str) -> Iterator[Library]:
    with TemporaryDirectory() as folder, Library.open(Path(folder)) as library:
        for name in names:
            units = (
                Unit((Variant("en", Text(r["source"])), Variant("fr", Text(r["target"]))), r["doc"])
                for r in sets.rows(name)
            )
            library.add(name, units)
        yield library


def predicted(library: Library, examples: list[Example], mask, languages=sets.EN_FR) -> np.ndarray:
    """For each word: its label, its risk, whether it is marked and whether it has content."""
    predictor = Predictor(library, languages, [e.source for e in examples], engine=ENGINE)
    numbered = dict(enumerate(examples, 1))
    opinions = {number: e.opinion for number, e in numbered.items() if e.opinion}
    risks = predictor.risks({number: mask(e.draft) for number, e in numbered.items()}, opinions)
    return np.array(
        [
            (
                label,
                r.level,
                r.level >= predictor.threshold(n),
                not is_stop_word(r.span.of(e.source), "en"),
            )
            for n, e in numbered.items()
            for label, r in zip(e.labels, risks[n], strict=True)
        ]
    )


def scores_of(words: np.ndarray) -> Scores:
    return Scores.of(words[:, 0] > 0, words[:, 1], words[:, 2] > 0)


def with_labels(example: Example) -> Example:
    labels = word_labels(example.source, example.draft, example.reference)
    return replace(example, labels=tuple(labels))


def test_documents(name: str, drafts: sets.Drafts) -> list[list[Example]]:
    chosen = ([r for r in sets.all_rows(name) if r["doc"] == d] for d in sets.documents(name)[:3])
    return [list(map(with_labels, sets.examples(rows, drafts))) for rows in chosen]


def report(condition: str, found: list[np.ndarray]) -> None:
    each, pooled = [scores_of(words).macro_f for words in found], np.vstack(found)
    whole, content = scores_of(pooled), scores_of(pooled[pooled[:, 3] > 0])
    line(
        condition,
        " ".join(f"{f:.3f}" for f in each),
        whole.macro_f,
        content.macro_f,
        whole.calibration_error,
    )


def documents(cache_folder: Path | None) -> None:
    drafts = sets.Drafts(cache_folder, "fr")
    tested = {name: test_documents(name, drafts) for name in MEMORIES}
    line("Given", "macro F of each document", "of all", "of content words", "calibration error")
    with library_of() as library:
        for condition, mask in MASKS.items():
            report(condition, [predicted(library, e, mask) for d in tested.values() for e in d])


def memory(cache_folder: Path | None) -> None:
    """With a memory of the same field, before and after training on it."""
    drafts, before, after = sets.Drafts(cache_folder, "fr"), [], []
    for name, memories in MEMORIES.items():
        tested, mask = test_documents(name, drafts), MASKS["Confidences"]
        with library_of(*memories) as library:
            before += (predicted(library, examples, mask) for examples in tested)
            units = training_sample(Bitext(library, sets.EN_FR), TRAINING_SAMPLE)
            rows = [{"source": u.source, "target": u.target, "doc": u.document} for u in units]
            witnesses = witnesses_of(library, sets.EN_FR, None)
            material = Material(sets.examples(rows, drafts), sets.EN_FR, witnesses)
            lesson = next(learn(Shelf(library, sets.EN_FR, ENGINE), material, (), lambda *_: None))
            print(f"Trained on the memory for {name}: {lesson.verdict}", flush=True)
            is_kept = lesson.verdict is Verdict.KEPT
            after += [predicted(library, e, mask) for e in tested] if is_kept else before[-3:]
    report("Confidences and a memory", before)
    report("The same, trained on it", after)


def mlqe(cache_folder: Path | None) -> None:
    examples = sets.post_edits("mlqe-pe-dev", sets.Drafts(cache_folder, "de"))
    conditions = {
        "Its draft": [replace(example, opinion=None) for example in examples],
        "Its draft and t5-small's": examples,
        "t5-small's draft, labels derived": [
            with_labels(replace(e, draft=e.opinion)) for e in examples
        ],
    }
    line("mlqe-pe-dev.en-de", "MCC", "macro F", "calibration error")
    with library_of() as library:
        for condition, chosen in conditions.items():
            scores = scores_of(predicted(library, chosen, MASKS["Confidences"], sets.EN_DE))
            line(condition, scores.mcc, scores.macro_f, scores.calibration_error)


def speed(cache_folder: Path | None) -> None:
    """Run it alone, so that nothing has been loaded or remembered beforehand."""
    line("Set", "drafting, ms a segment", "marking", "share", "indexing the memory, once, s")
    drafter = corpora.drafter(threads=1)
    for name, memories in MEMORIES.items():
        document = sets.documents(name)[0]
        sources = [row["source"] for row in sets.all_rows(name) if row["doc"] == document][:256]
        with library_of(*memories) as library:
            times = [time.process_time()]
            witnesses_of(library, sets.EN_FR, None)
            times.append(time.process_time())
            drafts = list(enumerate(drafter.draft(list(map(Request, sources))), 1))
            times.append(time.process_time())
            predictor = Predictor(library, sets.EN_FR, sources)
            for start in range(0, len(drafts), AT_ONCE):
                predictor.risks(dict(drafts[start : start + AT_ONCE]))
            indexing, drafting, marking = np.diff([*times, time.process_time()])
        each = (f"{1000 * seconds / len(sources):.1f}" for seconds in (drafting, marking))
        line(name, *each, f"{marking / drafting:.1%}", f"{indexing:.1f}")


if __name__ == "__main__":
    parts = {f.__name__: f for f in (speed, learners, groups, documents, memory, mlqe)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for part in arguments.parts:
            parts[part](arguments.cache)
