"""What training taught of the words themselves. Nothing else in a classifier holds a word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.difficulty.features.columns import Columns, Floats, Numbers, around, owners_of
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.witnesses import STEM, key_of
from assistant.language.lemmas import lemma

Keys = NDArray[np.uint32]


class Traits(NamedTuple):
    """The hashed traits of some words, in one list: "is 'duty'", "is rendered 'devoir'"."""

    keys: Keys
    words: Numbers  # whose each is
    forms: Keys  # of each word, its spelling alone
    owners: Numbers  # of each word, its sentence

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Traits":
        rows = [row for sentence in sentences for row in _traits(sentence)]
        return cls(
            np.array([key_of(trait) for row in rows for trait in row], np.uint32),
            owners_of(list(map(len, rows))),
            np.array(
                [key_of(word) for sentence in sentences for word in sentence.words], np.uint32
            ),
            owners_of([len(sentence.words) for sentence in sentences]),
        )


class Lookup(NamedTuple):
    keys: Keys  # sorted
    values: Floats

    def get(self, keys: Keys, missing: float) -> Floats:
        if not len(self.keys):
            return np.full(len(keys), missing)
        places = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.values[places], missing)


class History(NamedTuple):
    weights: Lookup  # what each trait adds to the log odds of being difficult
    ambiguity: Lookup  # the entropy of the engine's renderings of each word

    def scores(self, traits: Traits) -> Floats:
        weights = self.weights.get(traits.keys, 0)
        return np.bincount(traits.words, weights, len(traits.forms)).astype(float)

    def columns(self, traits: Traits, scores: Floats) -> Columns:
        return {
            "history.score": scores,
            **around("history.score", scores, traits.owners),
            "ambiguity.entropy": self.ambiguity.get(traits.forms, np.nan),
        }


def _traits(sentence: Sentence) -> Iterator[list[str]]:
    for index, word in enumerate(sentence.words):
        before, after = sentence.word(index - 1), sentence.word(index + 1)
        left, tag, right = map(sentence.tag, (index - 1, index, index + 1))
        base = lemma(sentence.spans[index].of(sentence.text), sentence.languages.source)
        traits = [
            f"w {word}", f"l {base}", f"s {word[-3:]} {tag}", f"b {before}", f"a {after}",
            f"bw {before} {word}", f"wa {word} {after}", f"t {left} {tag} {right}",
            f"tw {left} {word}", f"wt {word} {right}",
        ]  # fmt: skip
        if indexes := sentence.targets[index]:
            first, last, head = indexes[0], indexes[-1], sentence.head_words[index]
            rendering, drafted = sentence.renderings[index], sentence.draft_word
            traits += [
                f"R {rendering}", f"wR {word} {rendering}", f"lH {base} {head[:STEM]}",
                f"S {head[-3:]} {tag}", f"B {drafted(first - 1)}", f"A {drafted(last + 1)}",
                f"BW {drafted(first - 1)} {drafted(first)}",
                f"WA {drafted(last)} {drafted(last + 1)}",
                *(f"W {drafted(at)}" for at in indexes),
                *(f"tW {tag} {drafted(at)}" for at in indexes),
            ]  # fmt: skip
        elif sentence.view is not View.SOURCE:
            traits += ["unlinked", f"unlinked {word}"]
        yield traits
