"""The paper's features: of the three texts' surface, and of their back-translations."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from assistant.learning.linking import Words

Signs = dict[str, float]

BACK = tuple(
    f"back: {name}"
    for name in (
        *(f"{text} {sign}" for text in "tp" for sign in ("words", "letters", "overlap", "new")),
        "t p words",
        "t p letters",
    )
)


def surface(s: Words, t: Words, p: Words) -> Signs:
    """Of the source, the translation and the correction."""
    signs = {
        "t p words": _distance(t.keys, p.keys),
        "t p letters": _distance(t.text, p.text),
        "t p overlap": _shared(t, p) / _size(t),
        "t not in p": (len(t.keys) - _shared(t, p)) / _size(t),
        "p not in t": (len(p.keys) - _shared(t, p)) / _size(p),
        "p is s": float(p.keys == s.keys),
    }
    sizes = {name: _sizes(words) for name, words in zip("stp", (s, t, p), strict=True)}
    for name, words in (("t", t), ("p", p)):
        signs[f"{name} s overlap"] = _shared(s, words) / _size(s)
    for size in sizes["s"]:
        signs |= {f"{name} {size}": own[size] for name, own in sizes.items()}
        signs |= {f"{a}/{b} {size}": sizes[a][size] / sizes[b][size] for a, b in ("ts", "ps", "tp")}
    return signs


def back(s: Words, t: Words, p: Words) -> Signs:
    """Of the source, and the translation and the correction put back into its language."""
    values: list[float] = []
    for words in (t, p):
        values += _distance(s.keys, words.keys), _distance(s.text, words.text)
        values += _shared(s, words) / _size(s), (len(words.keys) - _shared(s, words)) / _size(t)
    values += _distance(t.keys, p.keys), _distance(t.text, p.text)
    return dict(zip(BACK, values, strict=True))


def _distance(one: Sequence[str], other: Sequence[str]) -> float:
    return Levenshtein.distance(one, other) / max(len(one), 1)


def _shared(one: Words, other: Words) -> int:
    return (Counter(one.keys) & Counter(other.keys)).total()


def _size(words: Words) -> int:
    return max(len(words.keys), 1)


def _sizes(words: Words) -> Signs:
    lengths = [*map(len, words.keys)] or [1]
    return {"length": len(lengths), "mean word": fmean(lengths), "longest word": max(lengths)}
