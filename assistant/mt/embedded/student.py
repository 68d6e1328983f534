"""What the embedded engine keeps of the user's translations between drafts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from assistant.model.document import LanguagePair
from assistant.model.learning import Example
from assistant.mt.embedded.facts import held_tokens
from assistant.mt.embedded.hypothesis import Sentence
from assistant.mt.embedded.network import Floats, Network
from assistant.mt.embedded.precedents import Precedents
from assistant.mt.embedded.steering import Contest, Steering
from assistant.mt.embedded.style import ORDER, Style
from assistant.mt.embedded.tree import Tree
from assistant.mt.embedded.vocabulary import Tokenised, Vocabulary
from assistant.mt.guiding import Guide, Rival

LONGEST_REHEARSED = 160  # tokens
_KEPT_STATES = 600  # lessons, at about 100 kB each
_KEPT_CONTESTS = 1000  # sentences

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Student:
    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        languages: LanguagePair,
        guide: Guide,
        sentence: Callable[[str], Sentence],
    ) -> None:
        self._network, self._vocabulary, self._languages = network, vocabulary, languages
        self._guide, self._sentence = guide, sentence
        self._style = Style(vocabulary.start)
        self._precedents = Precedents(network, vocabulary, languages)
        self._states: dict[tuple[str, str], Floats] = {}
        self._contests: dict[str, list[Contest]] = {}

    def steering(self, text: str, tokenised: Tokenised) -> Callable[[Sentence], Sentence] | None:
        """Finds the examples. Their arrays are large, and are made when the search is to start."""
        found = (e for e in self._guide.examples(text) if self._vocabulary.encode(e.target))
        examples = sorted(found, key=lambda example: example[:2] not in self._states)
        if not (examples and tokenised.tokens):
            return None
        contests: list[Contest] = []
        self._contests.pop(text, None)
        if not any(text in example.source for example in examples):  # leave one out
            _keep(self._contests, text, contests, _KEPT_CONTESTS)
        return partial(self._steered, text, tokenised, examples, contests)

    def read(self, final: str, draft: str, weight: int) -> None:
        self._style.read(self._vocabulary.encode(final), self._vocabulary.encode(draft), weight)

    def rehearse(self, source: str, final: str) -> None:
        sentence, path = self._sentence(source), tuple(self._vocabulary.encode(final))
        if path and max(len(path), len(sentence.tokens)) <= LONGEST_REHEARSED:
            tree = Tree(self._network, sentence, self._vocabulary.start, bool)
            tree.extend([path[:-1]])
            _keep(self._states, (source, final), tree.states(path[:-1]), _KEPT_STATES)

    def rivals(self, source: str, final: str) -> list[list[Rival]]:
        start, end = self._vocabulary.start, self._vocabulary.end
        tokens = (start, start, *self._vocabulary.encode(final), end)
        runs = {tokens[at : at + ORDER] for at in range(len(tokens))}
        parts = [source] if source in self._contests else [t for t in self._contests if t in source]
        return [
            [
                Rival(score, slopes, (*context, token) in runs)
                for token, score, slopes in zip(*rivals, strict=True)
            ]
            for part in parts
            for context, *rivals in self._contests.pop(part)
        ]

    def _steered(
        self,
        text: str,
        tokenised: Tokenised,
        examples: list[Example],
        contests: list[Contest],
        sentence: Sentence,
    ) -> Sentence:
        states = [self._states[each[:2]] for each in examples if each[:2] in self._states]
        entries = self._precedents.entries(text, tokenised, examples, states)
        held = held_tokens(text, examples, self._vocabulary, self._languages)
        wording = self._vocabulary, held, sentence.extras
        steering = Steering(entries, self._style, self._guide.weights, contests, *wording)
        return replace(sentence, extras=steering.extras, steering=steering)


def _keep(latest: dict[_Key, _Value], key: _Key, value: _Value, most: int) -> None:
    latest[key] = value
    if len(latest) > most:
        del latest[next(iter(latest))]
