"""What the memory knows of a word, and whether its translators wrote what the draft has."""

from collections.abc import Sequence

import numpy as np

from assistant.difficulty.features.columns import Columns
from assistant.difficulty.sentence import Sentence
from assistant.difficulty.witnesses import Grams, Witnesses, unit_counts

# A run of the source, and the runs of the draft that are looked for in the units that hold it.
_COMPARED = {
    "stem": ("stem",),
    "word": ("word", "stem", "before", "after", "weakest"),
    "before": ("word", "before", "after"),
    "after": ("word", "before", "after"),
    "around": ("word", "around"),
}


def familiarity(sentences: Sequence[Sentence], memory: Witnesses) -> Columns:
    source = Grams.of(sentence.words for sentence in sentences)
    columns = {name: unit_counts(memory.sources, keys) for name, keys in source._asdict().items()}
    return columns | {"rate": columns["word"] / len(memory.texts)}


def agreement(sentences: Sequence[Sentence], memory: Witnesses) -> Columns:
    source = Grams.of(sentence.words for sentence in sentences)
    draft = Grams.of(sentence.draft_words for sentence in sentences)
    places, offset = [], 0
    for sentence in sentences:
        sizes = list(map(len, sentence.draft_words))
        for head, indexes in zip(sentence.heads, sentence.targets, strict=True):
            shortest = min(indexes, key=sizes.__getitem__, default=0)
            places.append((-1, -1) if head is None else (offset + head, offset + shortest))
        offset += len(sizes)
    heads, shortest_words = np.array(places, np.intp).reshape(-1, 2).T
    linked = np.flatnonzero(heads >= 0)
    probes = {name: keys[heads[linked]] for name, keys in draft._asdict().items()}
    probes["weakest"] = draft.word[shortest_words[linked]]
    found = {f"has {n}": unit_counts(memory.targets, k) for n, k in probes.items()}
    for context, names in _COMPARED.items():
        shares = memory.shares(getattr(source, context)[linked], [probes[name] for name in names])
        found |= {f"{context} as {name}": s for name, s in zip(names, shares, strict=True)}
    found["by chance"] = found["has word"] / len(memory.texts)
    found["beyond chance"] = found["word as word"] - found["by chance"]
    found["follows"] = found["has before"] / (found["has word"] + 1)
    found["precedes"] = found["has after"] / (found["has word"] + 1)
    columns = {name: np.full(len(heads), np.nan) for name in found}
    for name, values in found.items():
        columns[name][linked] = values
    return columns
