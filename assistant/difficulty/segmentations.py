"""Three ways to cut a sentence into units that are each easy or difficult."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate

from assistant.difficulty.labels import linked
from assistant.language.tagging import TaggedWord, has_tagger, tag_words
from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.draft import Draft
from assistant.model.text import Span

_LONGEST_PHRASE = 7  # words, as in a phrase-based engine
# A letter a word, so that a chunk is a pattern: "the two bonded warehouses", "has not been shown".
_LETTERS = {
    "DET": "d", "NUM": "j", "ADJ": "j", "NOUN": "n", "PROPN": "n",
    "AUX": "v", "VERB": "v", "PART": "t", "ADV": "r",
}  # fmt: skip
_CHUNK = re.compile(r"(?P<NP>d{0,2}[jn]{0,11}n)|(?P<VP>t?(?:v[vtr]{0,6})?v)|[^,]")


class Segmentation(StrEnum):
    WORDS = "words"
    PHRASES = "phrases"  # what the engine translated as a piece
    CHUNKS = "chunks"  # noun phrases and verb groups


def units(
    segmentation: Segmentation, source: str, draft: Draft | None, language: str
) -> list[Span]:
    """In order. Each word is in exactly one."""
    words = find_words(source)
    if segmentation is Segmentation.CHUNKS:
        runs = [run for run, _ in chunks(source, tag_words(source, language), language)]
    elif segmentation is Segmentation.PHRASES and draft:
        runs = list(_phrases(linked(words, find_words(draft.text), draft)))
    else:
        return words
    return [Span(words[run[0]].start, words[run[-1]].end) for run in runs]


def chunks(source: str, words: Sequence[TaggedWord], language: str) -> Iterator[tuple[range, str]]:
    """Runs of word indexes, each with its kind: NP, VP, or the part of speech of a lone word.

    In a language without a tagger, every run of words between stop words is an NP.
    """
    letters, places, end = "", {}, 0
    for index, word in enumerate(words):
        letters += "," * bool(source[end : word.span.start].strip())
        places[len(letters)], end = index, word.span.end
        letters += _letter(word, word.span.of(source), language)
    for match in _CHUNK.finditer(letters):
        first = places[match.start()]
        yield range(first, first + len(match[0])), match.lastgroup or words[first].tag


def _letter(word: TaggedWord, written: str, language: str) -> str:
    if has_tagger(language):
        return "j" if word.modifies else _LETTERS.get(word.tag, "-")
    if is_stop_word(written, language):
        return "d" if is_determiner(written, language) else "-"
    return "n"


def _phrases(targets: list[list[int]]) -> Iterator[range]:
    """The shortest runs of words whose links cross no other run's."""
    firsts = (min(indexes, default=float("inf")) for indexes in reversed(targets))
    first_after = [*accumulate(firsts, min)][::-1]
    start, last = 0, -1
    for index, indexes in enumerate(targets):
        last = max([last, *indexes])
        if index + 1 == len(targets) or last < first_after[index + 1]:
            yield from _bounded(targets, range(start, index + 1))
            start = index + 1


def _bounded(targets: list[list[int]], run: range) -> Iterator[range]:
    """One far link makes a whole clause a run. It is cut between words that keep their order."""
    if len(run) <= _LONGEST_PHRASE:
        yield run
        return
    start = run.start
    for index in run[1:]:
        is_in_order = max(targets[index - 1], default=-1) < min(
            targets[index], default=float("inf")
        )
        if is_in_order or index - start == _LONGEST_PHRASE:
            yield range(start, index)
            start = index
    yield range(start, run.stop)
