"""Requests in, drafts out, in batches over the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from rapidfuzz.distance import Indel

from assistant.language.languages import base_language
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.mt.catalogue import Model
from assistant.mt.embedded.bans import Bans
from assistant.mt.embedded.continuation import Continuations, Source
from assistant.mt.embedded.facts import lapses, stammers
from assistant.mt.embedded.goals import Goal
from assistant.mt.embedded.hints import hinted
from assistant.mt.embedded.hypothesis import Hypothesis, Sentence
from assistant.mt.embedded.loading import load
from assistant.mt.embedded.reading import DraftReader
from assistant.mt.embedded.search import search
from assistant.mt.embedded.student import Student
from assistant.mt.embedded.vocabulary import Tokenised
from assistant.mt.engine import Abilities, Request
from assistant.mt.forbidding import forbidden_forms
from assistant.mt.guiding import Guide, Learner

# Enough rows to keep the matrix products efficient, and few enough for the processor's cache.
BATCH_TOKENS = 640
_MAX_THREADS = 4


class EmbeddedEngine:
    abilities = Abilities(translates=True, takes_sentences=True, continues=True)

    def __init__(
        self,
        model: Model,
        languages: LanguagePair,
        threads: int | None = None,
        is_outdated: Callable[[], bool] = bool,
    ) -> None:
        self._languages = LanguagePair(*map(base_language, languages))
        self._language = self._languages.target
        self._threads = threads or min(os.cpu_count() or 1, _MAX_THREADS)
        self._network, self._vocabulary, self._prompt = load(model, languages, self._threads)
        self._student: Student | None = None
        self._continuations = Continuations(
            self._network, self._vocabulary, self._languages, is_outdated
        )

    def follow(self, guide: Guide) -> Learner:
        def sentence(text: str) -> Sentence:
            return self._source(Request(text))[1]

        self._student = Student(self._network, self._vocabulary, self._languages, guide, sentence)
        return self._student

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        whole = (request for request in dict.fromkeys(requests) if request.prefix is None)
        ways = [(request, text) for request in whole for text in self._sources(request)]
        found: dict[Request, list[list[Draft]]] = {}
        for (request, _), drafts in zip(ways, self._search(ways), strict=True):
            found.setdefault(request, []).append(drafts)
        return [
            _least_changed(r, found[r])
            if r in found
            else self._continuations.drafts(r, self._source)
            for r in requests
        ]

    def _source(self, request: Request) -> Source:
        text = hinted(request, self._vocabulary, self._network, self._language)
        return text, self._sentence(request, text)

    def _sources(self, request: Request) -> list[Tokenised]:
        """A hint can help or unsettle. Where a free draft can judge that, both ways are tried."""
        text = hinted(request, self._vocabulary, self._network, self._language)
        plain = self._vocabulary.source.tokenise(request.text) if request.free else text
        return [text] if plain == text else [text, plain]

    def _search(self, ways: Sequence[tuple[Request, Tokenised]]) -> list[list[Draft]]:
        if not ways:
            return []
        sentences = [self._sentence(*way) for way in ways]
        batches = _batches([len(sentence.tokens) for sentence in sentences], self._threads)
        steerings = {
            index: steering
            for index, (request, text) in enumerate(ways)
            if self._student and request.drafts == 1
            if (steering := self._student.steering(request.text, text))
        }

        def decode(due: dict[int, Sentence]) -> dict[int, list[Draft]]:
            found = search(self._network, self._vocabulary, list(due.values())) if due else []
            return {i: self._read(*ways[i], h) for i, h in zip(due, found, strict=True)}

        def run(batch: list[int]) -> dict[int, list[Draft]]:
            """A steered draft gives way if it has a lapse that the model alone does not make."""
            steered = {i: steerings[i](sentences[i]) for i in batch if i in steerings}
            found = decode({i: sentences[i] for i in batch} | steered)

            def faults(i: int, drafts: list[Draft]) -> set[str]:
                barred = own.barred if (own := steered[i].steering) else ()
                found = lapses(ways[i][0].text, drafts[0].text, self._languages, barred)
                return found | stammers(drafts[0].text, self._language)

            plain = decode({i: sentences[i] for i in steered if faults(i, found[i])})
            return found | {i: d for i, d in plain.items() if faults(i, found[i]) - faults(i, d)}

        # ONNX Runtime releases the interpreter while it computes, so batches run side by side.
        with ThreadPoolExecutor(self._threads) as pool:
            drafts = {i: found for batch in pool.map(run, batches) for i, found in batch.items()}
        return [drafts[index] for index in range(len(ways))]

    def _read(self, request: Request, text: Tokenised, found: list[Hypothesis]) -> list[Draft]:
        reader = DraftReader(request, text, self._vocabulary, self._languages)
        return [reader.draft(hypothesis) for hypothesis in found[: request.drafts]]

    def _sentence(self, request: Request, text: Tokenised) -> Sentence:
        goals = [Goal(c, text, self._vocabulary, self._language) for c in request.constraints]
        needed = set(text.tokens).union(*(goal.tokens() for goal in goals))
        banned = [f for term in request.forbidden for f in forbidden_forms(term, self._language)]
        return Sentence(
            tokens=[*self._prompt, *text.tokens, self._vocabulary.source.end],
            words=slice(len(self._prompt), len(self._prompt) + len(text.tokens)),
            goals=goals,
            extras=self._vocabulary.beyond_shortlist(needed),
            drafts=request.drafts,
            bans=Bans(banned) if banned else None,
        )


def _least_changed(request: Request, found: list[list[Draft]]) -> list[Draft]:
    """Of those that meet most constraints, the one that keeps most of the free draft."""

    def upheaval(drafts: list[Draft]) -> tuple[int, int]:
        both = (drafts[0], request.free or drafts[0])
        ours, free = ([word.of(draft.text) for word in find_words(draft.text)] for draft in both)
        return -len(drafts[0].placements), Indel.distance(ours, free)

    return min(found, key=upheaval) if found[1:] else found[0]


def _batches(lengths: Sequence[int], threads: int) -> list[list[int]]:
    """Indexes of sentences of like length, the longest first so that the threads end together."""
    budget = min(BATCH_TOKENS, sum(lengths) // threads + 1)
    batches: list[list[int]] = []
    filled = budget
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if filled >= budget:
            batches.append([])
            filled = 0
        batches[-1].append(index)
        filled += lengths[index]
    return batches
