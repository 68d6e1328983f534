"""Preparing a memory for training an engine."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from assistant.model.document import LanguagePair

MAX_WORDS = 40
PARTS = ("train", "tune", "test")


class Flaw(StrEnum):
    """Why a pair is dropped. It counts under the first that it has."""

    UNTRANSLATED = "untranslated"
    CAPITALS = "capitals"
    LONG = "long"
    DUPLICATE = "duplicate"
    WRONG_LANGUAGE = "wrong_language"
    MISALIGNED = "misaligned"


class Cleaning(NamedTuple):
    memory: str
    source: str | None = None  # needless if the memory has two languages
    target: str | None = None
    flaws: frozenset[Flaw] = frozenset(Flaw)  # that drop a pair
    max_words: int = MAX_WORDS


class Split(NamedTuple):
    tune: int = 1000  # pairs
    test: int = 1000
    seed: int = 1
    tokenise: bool = False  # as Moses does
    lowercase: bool = False


@dataclass(slots=True)
class Tally:
    languages: LanguagePair
    kept: int = 0
    dropped: Counter[Flaw] = field(default_factory=Counter)

    @property
    def pairs(self) -> int:
        return self.kept + self.dropped.total()
