"""Where another engine's draft agrees with the embedded engine's, both are more often right."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from rapidfuzz import fuzz

from assistant.difficulty.features.columns import Row
from assistant.difficulty.features.draft import confidence
from assistant.difficulty.sentence import Sentence
from assistant.difficulty.ter import Operation, ter_alignment


def second_opinion(sentence: Sentence) -> Iterator[Row]:
    if sentence.opinion is None:
        yield from ({} for _ in sentence.words)
        return
    other = Sentence(sentence.text, sentence.languages, sentence.opinion)
    words, pairs = set(other.draft_words), set(pairwise(["", *other.draft_words, ""]))
    edits, steps = ter_alignment(sentence.draft_words, other.draft_words)
    for index, sureness in enumerate(confidence(other)):
        row = {
            **sureness,
            "distance": edits / (len(steps) or 1),
            "words": len(other.targets[index]),
        }
        if theirs := other.head_words[index]:
            row["shared"] = _likeness(theirs, sentence.draft_words)
        if indexes := sentence.targets[index]:
            first, last, word = indexes[0], indexes[-1], sentence.draft_word
            row |= {
                "matched": fmean(steps[at].operation is Operation.MATCH for at in indexes),
                "present": fmean(word(at) in words for at in indexes),
                "likeness": _likeness(sentence.head_words[index], other.draft_words),
                "pair before": (word(first - 1), word(first)) in pairs,
                "pair after": (word(last), word(last + 1)) in pairs,
            }
        yield row


def _likeness(word: str, others: Sequence[str]) -> float:
    return max((fuzz.ratio(word, other) for other in others), default=0)
