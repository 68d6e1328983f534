"""The words of a sentence's translation that render a stretch of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.alignment.aligner import Aligner
from assistant.alignment.stretches import Cut, cut_up
from assistant.language.words import is_determiner, is_stop_word
from assistant.memory.index_part import Array
from assistant.model.document import LanguagePair
from assistant.model.text import Span
from assistant.references.lifting.changes import negations
from assistant.references.lifting.marks import with_marks

_FAINTEST = 0.04  # link that is counted
P = dict(
    glue=0.5, pause=0.5, det=0.5, bare=0.3, leak=0.6, margin=0.3, linked=0.45, loose=0.1, end=1.0
)


class Cutting(NamedTuple):
    span: Span
    is_sure: bool


class _Edge(NamedTuple):
    """What an end of a stretch is like. A translation's tends to be like its source's."""

    is_outer: bool  # the end of its sentence
    is_pause: bool  # at a mark of punctuation
    is_bare: bool  # its word is a function word
    is_article: bool


def cut(aligner: Aligner, source: str, span: Span, target: str, languages: LanguagePair) -> Cutting:
    ours, theirs = cut_up(source), cut_up(target)
    own = [at for at, word in ours.words.items() if word.overlaps(span)]
    if not own or not theirs.words:
        return Cutting(Span(0, len(target)), False)
    links = np.zeros((len(ours.pieces), len(theirs.pieces)))
    for i, j, chance in aligner.link_words([(ours.pieces, theirs.pieces)], _FAINTEST)[0]:
        links[i, j] = chance
    links *= np.minimum.outer(_weights(ours, languages.source), _weights(theirs, languages.target))
    inside = links[own[0] : own[-1] + 1].sum(axis=0)
    outside = links.sum(axis=0) - inside
    gains = np.append(0, (inside - outside).cumsum())
    words = np.array(list(theirs.words))
    opening = _likeness(_edge(ours, own[0], -1, languages.source), theirs, -1, languages.target)
    closing = _likeness(_edge(ours, own[-1], 1, languages.source), theirs, 1, languages.target)
    scores = (gains[words + 1] + closing) - (gains[words] - opening)[:, None]
    scores[np.tril_indices(len(words), -1)] = -np.inf
    first, last = np.unravel_index(scores.argmax(), scores.shape)
    best, start, end = scores[first, last], int(words[first]), int(words[last])
    scores[first, last] = -np.inf
    found = with_marks(target, Span(theirs.words[start].start, theirs.words[end].end))
    kept = inside[start : end + 1].sum()
    leak = inside.sum() - kept + outside[start : end + 1].sum()
    is_clear = leak <= P["leak"] and best - scores.max() >= P["margin"]
    is_known = kept >= P["linked"] * _weights(ours, languages.source)[own].sum()
    agrees = _agree(span.of(source), found.of(target), languages)
    return Cutting(found, bool(is_clear and is_known and agrees))


def _weights(text: Cut, language: str) -> Array:
    """The links of function words and of punctuation say less."""
    return np.array(
        [
            1 if at % 2 and not is_stop_word(piece, language) else P["glue"]
            for at, piece in enumerate(text.pieces)
        ]
    )


def _edge(text: Cut, at: int, step: int, language: str) -> _Edge:
    word, is_outer = text.pieces[at], at + 2 * step not in text.words
    is_pause = is_outer or bool(text.pieces[at + step].strip().strip("%"))
    return _Edge(is_outer, is_pause, is_stop_word(word, language), is_determiner(word, language))


def _likeness(ours: _Edge, target: Cut, step: int, language: str) -> Sequence[float]:
    """For each word of the target, as that end."""
    edges = (_edge(target, at, step, language) for at in target.words)
    return [
        P["end"] * (ours.is_outer and theirs.is_outer)
        + P["pause"] * (ours.is_pause and theirs.is_pause)
        + P["loose"] * theirs.is_pause
        + P["det"] * (ours.is_article and theirs.is_article)
        + P["bare"] * (ours.is_bare == theirs.is_bare)
        for theirs in edges
    ]


def _agree(source: str, target: str, languages: LanguagePair) -> bool:
    """Whatever the links say, neither may have a figure or a negation that the other lacks."""
    digits = [sorted(int(c) for c in text if c.isdecimal()) for text in (source, target)]
    negated = bool(negations(source, languages.source)), bool(negations(target, languages.target))
    return digits[0] == digits[1] and negated[0] == negated[1]
