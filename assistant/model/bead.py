"""Sentences of two language versions that say the same thing."""

from typing import NamedTuple


class Bead(NamedTuple):
    """Indexes from 0. One side is empty where the other has no counterpart."""

    source: range
    target: range
    confidence: float
    is_doubtful: bool = False  # of low confidence, or beside a gap: a person should look first
