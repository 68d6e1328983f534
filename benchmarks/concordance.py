"""The concordancer's first page, with highlights and counts, in a library from synthetic.py.

Phrases are drawn from Europarl 2010, which the library does not hold. Each is searched for once.
"""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np

from assistant.language.words import find_words, is_stop_word
from assistant.memory import lexicons
from assistant.memory.concordance import Search
from assistant.memory.fragments import find_fragments
from assistant.model.concordance import Filters, Query
from assistant.model.document import LanguagePair
from assistant.store.library import Library
from corpora import rows

LANGUAGES = LanguagePair("en", "fr")


def phrases(texts: Sequence[str], language: str, sizes: Sequence[int]) -> list[str]:
    """One from each text, with a content word at both ends."""
    chance, found = random.Random(0), []
    for text in texts:
        words, size = find_words(text), chance.choice(sizes)
        runs = [
            text[first.start : last.end]
            for first, last in zip(words, words[size - 1 :], strict=False)
            if not any(is_stop_word(word.of(text), language) for word in (first, last))
        ]
        found += chance.sample(runs, min(1, len(runs)))
    return found


def measure(name: str, work: Callable[[str], object], inputs: Sequence[str]) -> None:
    work(inputs[0])  # dictionaries and the lexicon are loaded once
    times, answered = [], 0
    for text in inputs[1:]:
        start = time.process_time()
        answered += bool(work(text))
        times.append(1000 * (time.process_time() - start))
    median, high = np.percentile(times, [50, 95])
    print(f"{name}: median {median:.0f} ms, p95 {high:.0f} ms; {answered} of {len(times)} found")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--queries", default=200, help="Of each kind.")
def main(folder: Path, queries: int) -> None:
    sample = random.Random(0).sample(rows("parallel/europarl-2010.en-fr.tsv.gz"), queries + 1)
    english, french = ([row[side] for row in sample] for side in ("source", "target"))
    with Library.open(folder) as library:
        start = time.process_time()
        lexicons.learn(library, LANGUAGES)
        print(f"{library.count():,} units; learning took {time.process_time() - start:.1f} s")

        def page(languages: LanguagePair = LANGUAGES, **how: bool) -> Callable[[str], object]:
            return lambda phrase: Search(library, Query(phrase, languages, **how)).more().hits

        words = phrases(english, "en", [1])
        measure("One word", page(), words)
        measure("2 to 4 words", page(), phrases(english, "en", [2, 3, 4]))
        reverse = LanguagePair(*LANGUAGES[::-1])
        measure("1 to 4 words, target", page(reverse), phrases(french, "fr", [1, 2, 3, 4]))
        measure("Prefix of 5 letters", page(), [f"{word[:5]}*" for word in words])
        measure("1 to 3 words, inflected", page(inflected=True), phrases(english, "en", [1, 2, 3]))
        measure(
            "Fragments of a segment",
            lambda text: find_fragments(library, text, LANGUAGES, Filters()),
            english[: queries // 5 + 1],
        )


if __name__ == "__main__":
    main()
