"""Choosing a few examples that between them show how each phrase of a sentence was translated.

Texts are compared by `code`, which has a character for each word.
"""

from collections.abc import Sequence

import numpy as np

_LATEST = 5  # lessons with a word, or with two in a row
_LONGEST_RUN = 3
_AGAIN = 0.55  # what a run of words is still worth once a chosen example has it


class Recent:
    """Lessons by their words and pairs of words."""

    def __init__(self) -> None:
        self._lists: dict[str, list[int]] = {}

    def add(self, id: int, code: str) -> None:
        for run in _runs(code):
            self._lists.setdefault(run, []).append(id)

    def remove(self, id: int, code: str) -> None:
        for run in _runs(code):
            self._lists[run].remove(id)
            if not self._lists[run]:
                del self._lists[run]

    def sharing(self, code: str) -> list[int]:
        """The latest first."""
        found = {id for run in _runs(code) for id in self._lists.get(run, [])[-_LATEST:]}
        return sorted(found, reverse=True)


def chosen(code: str, candidates: Sequence[str], merits: Sequence[float], count: int) -> list[int]:
    """Greedily, by the runs of words that each adds. A run that few candidates have counts most."""
    if not code or not candidates:
        return []
    ours, theirs = (
        np.frombuffer(text.encode("utf-32-le"), "<u4") for text in (code, " ".join(candidates))
    )
    sizes = np.array(list(map(len, candidates)))
    owners = np.arange(len(sizes)).repeat(sizes + 1)
    same = runs = theirs[:, None] == ours
    held = np.zeros((len(sizes), _LONGEST_RUN, len(ours)), np.float32)
    for length in range(_LONGEST_RUN):
        rows, starts = np.divmod(np.flatnonzero(runs), max(runs.shape[1], 1))
        held[owners[rows], length, starts] = 1
        runs = runs[:-1, :-1] & same[length + 1 :, length + 1 :]
    has = held.reshape(len(sizes), -1)
    worth = np.log1p(len(sizes) / (1 + has.sum(axis=0)))
    worth[len(ours) :] /= 2  # a run of words has counted for each of them already
    scales = np.array(merits) / np.sqrt(sizes + len(ours))
    found: list[int] = []
    while len(found) < count and (gains := has @ worth * scales).max() > 0:
        found.append(best := int(gains.argmax()))
        worth *= 1 - (1 - _AGAIN) * has[best]
        scales[best] = 0
    return found


def _runs(code: str) -> set[str]:
    return {*code, *map(str.__add__, code, code[1:])}
