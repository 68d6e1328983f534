"""Examples as arrays: each token of their targets, and the source words that it answers to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from assistant.language.phrase_search import fold
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.learning import Example
from assistant.model.text import Span
from assistant.mt.embedded.facts import NEGATION, figures, is_negated
from assistant.mt.embedded.network import Floats, Network
from assistant.mt.embedded.reading import overlaps
from assistant.mt.embedded.vocabulary import Kind, Tokenised, Vocabulary

Integers = NDArray[np.int64]

_CONTENT, JOINS, _LINKED, CORRECTED, OWN = 0, 2, 4, 5, 9  # among an entry's traits

BARRED = -100  # as a log mass

_WORD_OR_MARK = re.compile(r"\w+|\S")
_NAME = regex.compile(r"(?<=\w\W+)\p{Lu}\w*(?:[ -]\p{Lu}\w*)+")  # of several words, after the first
_STEM = 5  # letters
_REACH = 3  # words of context on either side
_FEWEST_STATES = 10
_KEPT = 2000  # examples
# How much each likeness of two source words says for a token: where the second is the token's
# own, that of the next content word, or that of the word before.
_CLUES = np.array([[0.6, 0.4, 0.3, 0.3, 0.5], [0.3, 0.2, 0.2, 0.1, 0.3], [0.2, 0.1, 0.1, 0.2, 0.2]])


class _Words(NamedTuple):
    spans: list[Span]
    keys: list[str]
    hashes: Integers  # of each word, and of its stem
    is_negated: bool


class _Precedent(NamedTuple):
    source: _Words
    tokens: Integers
    links: Floats  # by source word: each token's, its next content word's and its last word's
    traits: Floats  # by token
    is_barred: NDArray[np.bool_]
    # The tokens of a word, the word, and those that a sentence needs unless it has that word.
    guarded: list[tuple[Integers, str, set[str]]]


class States(NamedTuple):
    """The decoder's, as it would have written the first entries: those of recent lessons."""

    directions: Floats
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, states: Floats) -> "States":
        mean = states.mean(axis=0)
        states -= mean
        scale = 1 / np.sqrt(np.einsum("ij,ij->j", states, states) / len(states) + 1e-9)
        states *= scale
        states /= np.sqrt(np.einsum("ij,ij->i", states, states) + 1e-9)[:, None]
        return cls(states, mean, scale)

    def cosines(self, states: Floats) -> Floats:
        states = (states - self.mean) * self.scale
        states /= np.sqrt((states * states).sum(axis=1, keepdims=True))
        return np.asarray(self.directions @ states.T).T


class Entries(NamedTuple):
    """The tokens of all of a sentence's examples, one after the other."""

    tokens: Integers
    before: Integers  # the token before each
    depths: Integers  # how many tokens of its word come before each
    words: Floats  # turns attention on the sentence's tokens into attention on its words
    likenesses: Floats  # by entry, kind and word of the sentence
    clues: Floats  # by word and entry: the sum of those, which is enough to choose a few entries
    traits: Floats  # by entry
    bars: Floats  # 0, or far below it
    barred: set[str]  # the names, numbers and negations that no example may give, as written
    states: States | None


class Precedents:
    def __init__(self, network: Network, vocabulary: Vocabulary, languages: LanguagePair) -> None:
        self._network, self._vocabulary, self._languages = network, vocabulary, languages
        self._precedent = lru_cache(_KEPT)(self._read)

    def entries(
        self, text: str, tokenised: Tokenised, examples: Sequence[Example], states: Sequence[Floats]
    ) -> Entries:
        """`states` are those of the first examples."""
        ours = self._words(text)
        read = [self._precedent(example._replace(age=None)) for example in examples]
        known = {*ours.keys, *[NEGATION] * ours.is_negated}
        alike = _likenesses(ours.hashes, [each.source.hashes for each in read])
        blocks, traits, bars, size = [], [], [], len(ours.keys)
        allowed: dict[str, bool] = {}
        for example, each, own in zip(examples, read, alike, strict=True):
            block = (each.links.T @ own.reshape(-1, own.shape[2]).T).reshape(3, -1, len(own), size)
            held = own[0].any(axis=1)
            blocks.append((block, np.broadcast_to(held, (len(each.tokens), size))))
            whole = (
                held.mean(),
                own[0].any(axis=0).mean(),
                own[2].any(axis=1).mean(),
                example.age is not None,
                0 if example.age is None else 1 / np.log2(2 + example.age),
                each.source.is_negated != ours.is_negated,
            )
            traits.append(whole)
            is_barred = each.is_barred.copy()
            for places, word, needed in each.guarded:
                is_allowed = word.lower() in known or (bool(needed) and needed <= known)
                is_barred[places] |= not is_allowed
                allowed[word] = is_allowed or allowed.get(word, False)
            bars.append(is_barred)
        tokens = np.concatenate([each.tokens for each in read])
        linked = np.concatenate([block for block, _ in blocks], axis=1).swapaxes(0, 1)
        linked = linked.reshape(len(tokens), -1, size)
        words = overlaps(tokenised.spans, ours.spans)
        words /= np.maximum(words.sum(axis=1, keepdims=True), 1)
        others = (
            np.concatenate([held for _, held in blocks]),
            self._cosines(tokens, tokenised, words),
        )
        sizes = [len(each.tokens) for each in read]
        before = np.roll(tokens, 1)
        before[np.cumsum([0, *sizes[:-1]])] = self._vocabulary.start
        groups = (
            np.concatenate([each.traits for each in read]),
            np.array(traits, np.float32).repeat(sizes, axis=0),
            linked[:, [0, 4, 5]].max(axis=2),  # whether the sentence has its source anywhere
        )
        described = np.concatenate(groups, axis=1)
        # A word for something that the sentence does not say, such as its opposite.
        is_foreign = described[:, [_CONTENT, _LINKED]].min(axis=1) > 0.5
        is_foreign &= ~linked[:, 0].any(axis=1)
        places = np.arange(len(tokens))
        return Entries(
            tokens,
            before,
            places - np.maximum.accumulate(places * (described[:, JOINS] == 0)),
            words,
            np.concatenate([linked, np.stack(others, axis=1)], axis=1, dtype=np.float32),
            np.ascontiguousarray((_CLUES.ravel().astype(np.float32) @ linked).T),
            described,
            (np.concatenate(bars) | is_foreign) * np.float32(BARRED),
            {word for word, is_allowed in allowed.items() if not is_allowed},
            States.of(np.concatenate(states)) if sum(map(len, states)) >= _FEWEST_STATES else None,
        )

    def _cosines(self, tokens: Integers, source: Tokenised, words: Floats) -> Floats:
        distinct, places = np.unique(tokens, return_inverse=True)
        cosines = self._network.likeness(distinct.tolist(), source.tokens)
        return np.asarray(cosines @ (words / np.maximum(words.sum(axis=0), 1)))[places]

    def _words(self, text: str) -> _Words:
        found = list(_WORD_OR_MARK.finditer(fold(text)))
        keys = [match[0] for match in found]
        stems = ["0" if key.isdigit() else key[:_STEM] for key in keys]
        hashes = np.array([list(map(hash, keys)), list(map(hash, stems))], np.int64)
        spans = [Span(*match.span()) for match in found]
        return _Words(spans, keys, hashes, is_negated(text, self._languages.source))

    def _read(self, example: Example) -> _Precedent:
        source, vocabulary = self._words(example.source), self._vocabulary
        tokens, spans = vocabulary.tokenise(example.target)
        pieces = [vocabulary.pieces[token] for token in tokens]
        for at in range(len(tokens) - 1):
            if pieces[at].text == " ":  # the first token of the word that follows
                spans[at] = spans[at + 1]
        sources, targets, sure = zip(*example.links, strict=True) if example.links else ((), (), ())
        own = (overlaps(spans, targets) * np.array(sure, np.float32)) @ overlaps(
            sources, source.spans
        )
        own /= np.maximum(own.sum(axis=1, keepdims=True), 1)
        traits = np.zeros((len(tokens), 6), np.float32)
        traits[:, :4] = [
            (p.kind is Kind.CONTENT, p.kind is Kind.MARK, p.joins, p.text == " ") for p in pieces
        ]
        traits[:, _LINKED] = own.sum(axis=1)
        traits[:, CORRECTED] = overlaps(spans, self._corrected(example)).any(axis=1)
        places, padded = np.arange(len(tokens)), np.vstack([own, np.zeros_like(own[:1])])
        is_linked = traits[:, _LINKED] > 0
        ahead = np.where(is_linked & (traits[:, _CONTENT] > 0), places, len(tokens))
        ahead = np.append(np.minimum.accumulate(ahead[::-1])[::-1][1:], len(tokens))
        behind = np.append(-1, np.maximum.accumulate(np.where(is_linked, places, -1))[:-1])
        is_number = np.array([any(map(str.isdigit, piece.text)) for piece in pieces])
        is_barred = overlaps(spans, example.barred).any(axis=1) | is_number
        return _Precedent(
            source,
            np.array(tokens),
            np.vstack([own, padded[ahead], padded[behind]]).T,
            traits,
            is_barred | (np.array(tokens) == vocabulary.unknown),
            self._guarded(example, source, spans, own),
        )

    def _corrected(self, example: Example) -> list[Span]:
        """Each with its article, which has to agree and is chosen first."""
        determiners, found = word_set("words.determiners", self._languages.target), []
        for start, end in example.corrected:
            last = "".join(fold(example.target[:start]).split()[-1:])
            lead = len(last) + example.target[:start].endswith(" ") if last in determiners else 0
            found.append(Span(start - lead, end))
        return found

    def _guarded(
        self, example: Example, source: _Words, spans: list[Span], links: Floats
    ) -> list[tuple[Integers, str, set[str]]]:
        """A negation needs one in the sentence, a name all that it renders, and a number in words
        or a month all those of its example, since the links may be wrong."""
        ours, theirs = self._languages
        negations, counted = word_set("words.negations", theirs), figures(ours) & {*source.keys}
        starts, ends = np.array(spans).T
        names = [{*_WORD_OR_MARK.findall(fold(run))} for run in _NAME.findall(example.source)]
        found = []
        for match in _WORD_OR_MARK.finditer(example.target):
            word, start = match[0], match.start()
            key, is_capital = word.lower(), not word.islower() and word[0].isalpha()
            is_name = is_capital and (start or not is_stop_word(key, theirs))
            if is_name or key in negations or key in figures(theirs):
                places = np.flatnonzero((starts < match.end()) & (ends > start))
                linked = np.flatnonzero(links[places].any(axis=0)).tolist()
                needed = {*counted} if key in figures(theirs) else {source.keys[n] for n in linked}
                needed = needed.union(*(name for name in names if name & needed))
                found.append((places, word, {NEGATION} if key in negations else needed))
        return found


def _likenesses(ours: Integers, others: Sequence[Integers]) -> list[Floats]:
    """For each other text, by kind, our word and its word: whether they have one stem, whether
    they are the same, whether so are the words before, or after, and how many are nearby."""
    gap = np.zeros((2, _REACH), np.int64)
    theirs = np.concatenate([gap, *(part for each in others for part in (each, gap))], axis=1)
    ours = np.concatenate([gap + 1, ours, gap + 1], axis=1)
    same, stems = (ours[:, :, None] == theirs[:, None]).astype(np.float32)
    rows, columns = stems.shape

    def moved(table: Floats, step: int) -> Floats:
        return table[_REACH + step : rows - _REACH + step, _REACH + step : columns - _REACH + step]

    near = sum(moved(stems, step) for step in range(-_REACH, _REACH + 1) if step) / (2 * _REACH)
    centre = moved(stems, 0)
    kinds = np.stack(
        [centre, moved(same, 0), centre * moved(stems, -1), centre * moved(stems, 1), near]
    )
    starts = np.cumsum([0, *(each.shape[1] + _REACH for each in others)]).tolist()
    return [kinds[:, :, at : at + each.shape[1]] for at, each in zip(starts, others, strict=False)]
