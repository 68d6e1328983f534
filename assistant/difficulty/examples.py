"""From sentences with their drafts and corrections to labelled words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from assistant.difficulty.features.columns import Columns, Numbers, joined
from assistant.difficulty.features.describing import describe
from assistant.difficulty.features.document import Tally
from assistant.difficulty.features.history import Traits
from assistant.difficulty.features.terms import FindTerms
from assistant.difficulty.labels import word_labels
from assistant.difficulty.linking import Arrays, Linker
from assistant.difficulty.scores import Labels
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.witnesses import Witnesses, key_of
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft

FOLDS = 5
_LEAST_TOGETHER = 60  # sentences; shorter documents are read several at a time


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    draft: Draft | None
    reference: str = ""
    document: str = ""
    labels: tuple[bool, ...] | None = None  # for each word, where they are given and not derived
    opinion: Draft | None = None
    is_confidential: bool = False

    @property
    def key(self) -> int:
        return key_of(f"{self.source} {self.reference} {self.labels}")


class Material(NamedTuple):
    """Examples, with the memory and the terms that their translator had."""

    examples: Sequence[Example]
    languages: LanguagePair
    witnesses: Witnesses | None = None
    find_terms: FindTerms = lambda text: ()


class Labelled(NamedTuple):
    """`examples` and `sentences` go together. All else has a row for each of their words."""

    examples: list[Example]
    sentences: list[Sentence]
    columns: Columns
    traits: Traits
    labels: Labels
    folds: Numbers
    lexicon: Arrays

    @property
    def is_open(self) -> Labels:
        """Whether the word itself may be remembered."""
        return ~np.array([e.is_confidential for e in self.examples], bool)[self.traits.owners]


def labelled(
    materials: Sequence[Material],
    view: View,
    lexicon: Arrays | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Labelled:
    """What the view lacks is masked, but the labels come from all that a draft has."""
    materials = [m._replace(examples=_by_document(m.examples)) for m in materials]
    examples = [example for material in materials for example in material.examples]
    links, lexicon = _links(examples, view, lexicon or {})
    sentences: list[Sentence] = []
    parts, labels = [], list[bool]()
    for material in materials:
        for bundle in _bundles(material.examples):
            progress(len(sentences), len(examples))
            read = [_read(e, links.get(e), material.languages, view) for e in bundle]
            sources = [example.source for example in bundle]
            tally, memory = Tally(sources), material.witnesses
            tally.add(read)
            memory = memory and memory.without(sources, {e.document for e in bundle})
            parts.append(describe(read, tally, memory, material.find_terms))
            sentences += read
            labels += (
                label for example in bundle for label in _labels(example, links.get(example))
            )
    traits = Traits.of(sentences)
    folds = _folds(examples)[traits.owners]
    return Labelled(
        examples, sentences, joined(parts), traits, np.array(labels, bool), folds, lexicon
    )


def _links(
    examples: Sequence[Example], view: View, lexicon: Arrays
) -> tuple[dict[Example, Draft], Arrays]:
    """The aligner's drafts where they are needed, and what it learned that may be kept."""
    linker, found = Linker(lexicon), dict[Example, Draft]()
    for is_confidential in (False, True):
        bare = {
            e: (e.source, e.draft.text)
            for e in examples
            if e.draft and e.is_confidential == is_confidential
            if view is View.TEXT or (not e.draft.links and e.labels is None)
        }
        found.update(zip(bare, linker.link([*bare.values()]), strict=True))
        if not is_confidential:
            lexicon = linker.arrays() if view is View.TEXT else {}
    return found, lexicon


def _read(example: Example, linked: Draft | None, languages: LanguagePair, view: View) -> Sentence:
    draft = linked or example.draft
    if draft and view is View.LINKS:
        draft = replace(draft, placements=(), omitted=(), unknown=())
    return Sentence(example.source, languages, draft, view, example.opinion)


def _labels(example: Example, linked: Draft | None) -> Sequence[bool]:
    if example.labels is not None:
        return example.labels
    draft = example.draft if example.draft and example.draft.links else linked
    return word_labels(example.source, draft or Draft(""), example.reference)


def _by_document(examples: Sequence[Example]) -> list[Example]:
    order = {name: at for at, name in enumerate(dict.fromkeys(e.document for e in examples))}
    return sorted(examples, key=lambda example: order[example.document])


def _bundles(examples: Sequence[Example]) -> Iterator[list[Example]]:
    bundle: list[Example] = []
    for example in examples:
        if len(bundle) >= _LEAST_TOGETHER and example.document != bundle[-1].document:
            yield bundle
            bundle = []
        bundle.append(example)
    if bundle:
        yield bundle


def _folds(examples: Sequence[Example]) -> Numbers:
    """A document stays in one fold, unless it is too much of the whole; a source always does."""
    most, sizes = len(examples) // (2 * FOLDS) + 1, [0] * FOLDS
    seen: defaultdict[str, int] = defaultdict(int)
    of_block: dict[tuple[str, int], int] = {}
    of_source: dict[str, int] = {}
    for example in examples:
        block = example.document, seen[example.document] // most
        seen[example.document] += 1
        fold = of_block.setdefault(block, sizes.index(min(sizes)))
        sizes[of_source.setdefault(example.source, fold)] += 1
    return np.array([of_source[example.source] for example in examples], np.intp)
