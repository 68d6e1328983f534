"""Which of some ready-made pairs do not translate each other."""

from collections.abc import Sequence

import numpy as np

from assistant.alignment.sentences import glossary
from assistant.alignment.sentences.side import Side
from assistant.alignment.sentences.signs import Habits, straying
from assistant.alignment.sentences.stretches import Stretches
from assistant.alignment.sentences.wording import Wording
from assistant.model.segment import Place, Segment
from assistant.model.text import Text

_TILE = 32
# Log odds of a mismatch, fitted where one pair in ten had been given its neighbour's translation.
_STRAY, _WORDS = 2.6, -1.2
_LEAST, _TRUST = 5, 1.5  # odds that count where words tell nothing; less, the more they tell


def mismatched(pairs: Sequence[tuple[str, str]], known: glossary.Affinities | None) -> list[int]:
    """Where few words are known, as among few pairs, only a gross difference counts."""
    if not pairs:
        return []
    source, target = (
        Side([Segment(1, Text(text), Place(0, 0, 0)) for text in texts])
        for texts in zip(*pairs, strict=True)
    )
    rows = np.arange(len(pairs))
    beads = np.add.outer(rows, [0, 1, 0, 1])
    expected = glossary.lookalikes(source, target)
    if known:
        expected = expected.maximum(glossary.looked_up(source, target, beads, known))
    wording = Wording(source, target, glossary.learn(source, target, expected, beads))
    tiles = (Stretches(rows[start : start + _TILE] + 1) for start in rows[::_TILE])
    words = np.concatenate([wording.signs(tile, tile)["words"][0] for tile in tiles])
    words /= np.sqrt(np.diff(source.starts + target.starts))
    habits = Habits.seen(source, target, beads)
    strays, _ = straying(np.diff(source.letters), np.diff(target.letters), habits)
    least = max(_LEAST - _TRUST * np.median(words), 0)
    return [*map(int, rows[_STRAY * strays + _WORDS * words > least])]
