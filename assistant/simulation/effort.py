"""What is left to correct in a draft, and what correcting it would cost."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import TypeVar

from rapidfuzz.distance import Levenshtein

from assistant.difficulty.labels import ter_words
from assistant.difficulty.ter import Operation, ter_alignment

_Item = TypeVar("_Item")


def word_edits(draft: str, reference: str) -> int:
    return ter_alignment(ter_words(draft), ter_words(reference)).edits


def character_edits(draft: str, reference: str) -> int:
    """The fewest keys that make those word edits: an ideal editor moves the cursor for nothing."""
    return Levenshtein.distance(*(" ".join(ter_words(text)) for text in (draft, reference)))


def corrections(draft: str, reference: str) -> list[int]:
    """The keys for each word to replace, delete or insert, the dearest first (Ive et al. 2018)."""
    ours, theirs = ter_words(draft), ter_words(reference)
    steps = ter_alignment(ours, theirs).steps
    present = {step.reference for step in steps}
    keys = [len(word) for index, word in enumerate(theirs) if index not in present]
    keys += [
        len(word) if index is None else Levenshtein.distance(word, theirs[index])
        for word, (operation, index) in zip(ours, steps, strict=True)
        if operation in (Operation.SUBSTITUTE, Operation.DELETE)
    ]
    return sorted(keys, reverse=True)


def in_rounds(lists: Iterable[Sequence[_Item]]) -> list[_Item]:
    """The first of every list, then the second, and so on."""
    ranked = (pair for items in lists for pair in enumerate(items))
    return [item for _, item in sorted(ranked, key=itemgetter(0))]
