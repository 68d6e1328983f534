"""Three ways to cut a sentence into units that are each easy or difficult."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate

from assistant.difficulty.labels import covered, linked
from assistant.language.phrases import noun_phrases
from assistant.language.tagging import TaggedWord, tag_words
from assistant.language.words import find_words, is_determiner
from assistant.model.draft import Draft
from assistant.model.text import Span

_LONGEST_PHRASE = 7  # words, as in a phrase-based engine
_VERBAL = ("AUX", "VERB")
_BEFORE_NOUNS = ("DET", "NUM", "ADJ")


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
    """Runs of word indexes, each with its kind: NP, VP, or the part of speech of a lone word."""
    spans = [word.span for word in words]

    def is_joined(index: int) -> bool:
        return not source[spans[index - 1].end : spans[index].start].strip()

    def opens_noun_phrase(word: TaggedWord) -> bool:
        return word.tag in _BEFORE_NOUNS or is_determiner(word.span.of(source), language)

    nominal, free = {}, 0
    for phrase in noun_phrases(source, language):
        run = covered(spans, phrase)
        start = run.start
        while start > free and is_joined(start) and opens_noun_phrase(words[start - 1]):
            start -= 1
        nominal[start] = free = run.stop
    start = 0
    while start < len(words):
        end, kind = start + 1, words[start].tag
        if start in nominal:
            end, kind = nominal[start], "NP"
        elif kind in (*_VERBAL, "PART"):  # "to be", "has not yet been shown"
            for index in range(end, len(words)):
                tag = words[index].tag
                if index in nominal or not is_joined(index) or tag not in (*_VERBAL, "PART", "ADV"):
                    break
                end = index + 1 if tag in _VERBAL else end
            kind = "VP" if words[end - 1].tag in _VERBAL else kind
        yield range(start, end), kind
        start = end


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
