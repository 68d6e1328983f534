"""Trains the difficulty classifiers that ship with Foreword.

    python packaging/train_difficulty.py [--cache FOLDER] [en_fr | en_de | any ...]

It needs t5-small and the public corpora, and uses only those under CC0, CC BY or CC BY-SA.
docs/difficulty.md gives the credit. Drafting takes most of the time; --cache keeps the drafts.
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

import difficulty_sets as sets
from assistant.difficulty.examples import Labelled, Material, labelled
from assistant.difficulty.fitting import fit
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import ANY_PAIR, SHIPPED, shipped_path

OF_ONE_PAIR = ("history", "tag", "syntax", "ambiguity")  # what would not carry over to another


def english_french(cache: Path | None) -> Iterator[Labelled]:
    materials = sets.french(cache)
    for view in reversed(View):
        yield labelled(materials, view)


def english_german(cache: Path | None) -> Iterator[Labelled]:
    examples = sets.post_edits("mlqe-pe-train", sets.Drafts(cache, "de"))
    yield labelled([Material(examples, sets.EN_DE)], View.TEXT)


def any_pair(cache: Path | None) -> Iterator[Labelled]:
    # With no words to learn, a part of the documents is enough.
    materials = list(map(sets.part_of, sets.french(cache)))
    for view in reversed(View):
        yield labelled(materials, view)._replace(lexicon={})


def main() -> None:
    recipes = {"en_fr": english_french, "en_de": english_german, ANY_PAIR: any_pair}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pairs", nargs="*", default=list(recipes))
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    SHIPPED.mkdir(exist_ok=True)
    for pair in arguments.pairs:
        for data in recipes[pair](arguments.cache):
            classifier, held_out, *_ = fit(data, without=OF_ONE_PAIR if pair == ANY_PAIR else ())
            learned = sorted({example.key for example in data.examples if pair != ANY_PAIR})
            path = shipped_path(pair, data.sentences[0].view)
            replace(classifier, learned=learned).save(path)
            print(
                f"{path.name}: {path.stat().st_size // 1000} kB; held out: macro F "
                f"{held_out.macro_f:.3f}, MCC {held_out.mcc:.3f} at {classifier.threshold}",
                flush=True,
            )


if __name__ == "__main__":
    main()
