"""The risk of each source word of a document, from whatever there is to go by."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from assistant.difficulty.classifier import Classifier
from assistant.difficulty.features.describing import describe
from assistant.difficulty.features.document import Tally
from assistant.difficulty.features.history import Traits
from assistant.difficulty.linking import Linker
from assistant.difficulty.reasons import reasons, worth_showing
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.shelf import Shelf
from assistant.difficulty.testimony import witnesses_of
from assistant.difficulty.witnesses import Witnesses
from assistant.memory.lexicons import taught
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Risk
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser

_AT_ONCE = 500  # sentences
_ENOUGH_TO_LINK = 2000  # units


class Predictor:
    def __init__(
        self,
        library: Library,
        languages: LanguagePair,
        sources: Sequence[str],
        memories: Sequence[str] | None = None,
        termbases: Sequence[str] | None = None,
        engine: str = "",
    ) -> None:
        """It uses what the library has learned of that engine, or else the shipped classifiers."""
        self._library, self._languages, self._sources = library, languages, sources
        self._memories, self._termbases = memories, termbases
        self._shelf = Shelf(library, languages, engine)
        self._thresholds: dict[int, float] = {}

    def risks(
        self, drafts: Mapping[int, Draft | None], opinions: Mapping[int, Draft] | None = None
    ) -> dict[int, list[Risk]]:
        """For every word of these segments. Drafts given earlier count towards consistency.

        `opinions` are the embedded engine's own drafts, where the others came without links.
        """
        numbers: defaultdict[View, list[int]] = defaultdict(list)
        for number, draft in drafts.items():
            numbers[View.of(draft)].append(number)
        bare = {n: draft for n in numbers.get(View.TEXT, ()) if (draft := drafts[n])}
        drafts = {**drafts, **self._linked(bare)}
        sentences = {
            n: Sentence(
                self._sources[n - 1], self._languages, drafts[n], view, (opinions or {}).get(n)
            )
            for view in numbers
            for n in numbers[view]
        }
        self._tally.add(list(sentences.values()))
        found: dict[int, list[Risk]] = {number: [] for number in drafts}
        with Termbases.open(self._library.folder) as store:
            recogniser = Recogniser(store, self._languages, self._termbases)
            for view, group in numbers.items():
                classifier = self._shelf.best(view)
                self._thresholds.update(dict.fromkeys(group, classifier.threshold))
                worded = (number for number in group if sentences[number].words)
                while batch := list(islice(worded, _AT_ONCE)):
                    risks = self._predict([sentences[n] for n in batch], classifier, recogniser)
                    found.update(zip(batch, risks, strict=True))
        return found

    def threshold(self, number: int) -> float:
        """The risk from which a word is difficult, in a segment whose risks have been asked for."""
        return self._thresholds.get(number, 1)

    def shown(self, number: int, risks: Sequence[Risk]) -> list[Risk]:
        """Those of a segment's risks that are worth shading."""
        source = self._sources[number - 1]
        return worth_showing(source, risks, self.threshold(number), self._languages.source)

    @property
    def takes_opinions(self) -> bool:
        return self._shelf.best(View.TEXT).uses("opinion")

    def _predict(
        self, sentences: list[Sentence], classifier: Classifier, recogniser: Recogniser
    ) -> list[list[Risk]]:
        traits = Traits.of(sentences)
        columns = describe(sentences, self._tally, self._witnesses, recogniser.find)
        levels = iter(classifier.risks(columns, traits).astype(float).round(3).tolist())
        own = classifier.history.scores(traits) if classifier.base else np.zeros(len(traits.forms))
        why = reasons(columns, own)
        return [[Risk(span, next(levels), next(why)) for span in s.spans] for s in sentences]

    def _linked(self, drafts: dict[int, Draft]) -> dict[int, Draft]:
        if not drafts:
            return {}
        pairs = [(self._sources[number - 1], draft.text) for number, draft in drafts.items()]
        if self._linker:
            found = self._linker.link(pairs)
        else:
            found = taught(self._library, self._languages, pairs).align(pairs)
        return dict(zip(drafts, found, strict=True))

    @cached_property
    def _linker(self) -> Linker | None:
        """None where the library's aligner knows more of the pair than the classifier does."""
        lexicon = self._shelf.best(View.TEXT).lexicon
        has_memory = Bitext(self._library, self._languages).size >= _ENOUGH_TO_LINK
        return Linker(lexicon) if lexicon or not has_memory else None

    @cached_property
    def _tally(self) -> Tally:
        return Tally(self._sources)

    @cached_property
    def _witnesses(self) -> Witnesses | None:
        return witnesses_of(self._library, self._languages, self._memories)
