"""A source and its translation, with all that a check may ask about them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from assistant.checks.habits import Habits
from assistant.language.languages import base_language
from assistant.language.replacing import apply_replacements
from assistant.language.scripts import UNSPACED
from assistant.language.verbatim import find_addresses
from assistant.model.draft import Constraint
from assistant.model.text import Replacement, Span, Text
from assistant.model.typography import Typography

_T = TypeVar("_T")

BLANK = "\ufffc"
WORD = re.compile(r"[^\W\d_]+")
HAS_UNSPACED = re.compile(f"[{UNSPACED}]")


class Side:
    def __init__(self, text: Text, language: str) -> None:
        self.text, self.plain = text, text.plain
        self.tag, self.language = language, base_language(language)
        self.addresses = list(find_addresses(text.plain))  # with placeholders and markup
        self.prose = blanked(text.plain, self.addresses)
        self.lower = self.prose.replace("İ", "i").lower()  # of the same length
        self.words: list[str] = WORD.findall(normalize("NFC", self.lower))
        self.vocabulary = frozenset(self.words)

    def has_tag_in(self, span: Span) -> bool:
        """A line break or a picture has no character, but parts what stands around it."""
        return any(span.start <= tag.offset <= span.end for tag in self.text.tags)


class Twin(NamedTuple):
    """Another segment, and the side on which it differs."""

    number: int
    text: str


@dataclass(eq=False, slots=True)
class Pair:
    source: Side
    target: Side
    typography: Typography
    habits: Habits
    number: int = 1
    broken: Sequence[Constraint] = ()  # answers, terms and quotations that it does not follow
    forbidden: Sequence[Span] = ()
    omitted: Sequence[Span] = ()  # by the engine's own account
    unedited_score: int | None = None  # of the fuzzy match that the target still is
    memories_conflict: bool = False
    same_source: Twin | None = None
    same_target: Twin | None = None
    misspelt: Callable[[str], Sequence[Span]] | None = None
    _read: dict[object, Any] = field(default_factory=dict)

    def read(self, reader: Callable[["Pair"], _T]) -> _T:
        """What several checks need is worked out once."""
        if reader not in self._read:
            self._read[reader] = reader(self)
        found: _T = self._read[reader]
        return found


def blanked(text: str, spans: Sequence[Span]) -> str:
    if not spans:
        return text
    return apply_replacements(text, [Replacement(s, BLANK * (s.end - s.start)) for s in spans])
