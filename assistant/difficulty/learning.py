"""Training on a user's own examples, and keeping what beats the shipped classifiers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from assistant.difficulty.examples import Example, Material, labelled
from assistant.difficulty.scores import Scores
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import Shelf, shipped
from assistant.model.document import LanguagePair

LEAST_EXAMPLES = 25


class Verdict(StrEnum):
    KEPT = "kept"
    NO_BETTER = "no better than the shipped model"
    KNOWN = "the shipped model has learned these sentences already"
    TOO_FEW = "too few easy and difficult words"


class Lesson(NamedTuple):
    view: View
    verdict: Verdict
    own: Scores | None = None  # on held-out words
    shipped: Scores | None = None


def learn(
    shelf: Shelf,
    material: Material,
    memories: Collection[int],
    progress: Callable[[int, int], None],
) -> Iterator[Lesson]:
    """For the view that most of the drafts have, then for no draft at all."""
    for view in dict.fromkeys([main_view(material.examples), View.SOURCE]):
        base = shipped(material.languages, view)
        fitting = [e for e in material.examples if view in (View.SOURCE, View.of(e.draft))]
        if len(new := unlearned(fitting, material.languages, view)) < LEAST_EXAMPLES:
            yield Lesson(view, Verdict.KNOWN if len(new) < len(fitting) else Verdict.TOO_FEW)
            continue
        from assistant.difficulty.fitting import can_fit, fit

        data = labelled([material._replace(examples=new)], view, base.lexicon, progress)
        if not can_fit(data):
            yield Lesson(view, Verdict.TOO_FEW)
            continue
        classifier, own, usual, is_better = fit(data, base)
        if is_better:
            shelf.keep(view, replace(classifier, memories=sorted(memories)))
        yield Lesson(view, Verdict.KEPT if is_better else Verdict.NO_BETTER, own, usual)


def main_view(examples: Sequence[Example]) -> View:
    return Counter(View.of(example.draft) for example in examples).most_common(1)[0][0]


def unlearned(examples: Sequence[Example], languages: LanguagePair, view: View) -> list[Example]:
    learned = set(shipped(languages, view).learned)
    return [example for example in examples if example.key not in learned]
