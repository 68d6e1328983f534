"""Phrases that may be terms, and how they were translated."""

from typing import NamedTuple

from assistant.model.concordance import Line
from assistant.model.document import LanguagePair


class Example(NamedTuple):
    """A sentence pair, with a phrase marked in one and its translation in the other."""

    source: Line
    target: Line
    segment: int | None = None  # its number in a document; None for a unit of a memory


class Rendering(NamedTuple):
    text: str  # in its commonest spelling, with no article, in the number of the phrase
    count: int  # type: ignore[assignment]
    share: float  # of the occurrences looked at


class TermCandidate(NamedTuple):
    source: str  # in its dictionary form
    occurrences: int
    part_of_speech: str = ""
    variants: tuple[str, ...] = ()  # its other spellings, commonest first
    renderings: tuple[Rendering, ...] = ()
    examples: tuple[Example, ...] = ()
    abbreviation: str = ""
    target_abbreviation: str = ""

    @property
    def target(self) -> str | None:
        return self.renderings[0].text if self.renderings else None


class Row(NamedTuple):
    source: str
    target: str = ""  # a person's translation, never a draft
    segment: int | None = None


class Extraction(NamedTuple):
    name: str  # of the document or memory
    languages: LanguagePair  # the target is "und" where nothing says what it is
    candidates: list[TermCandidate]  # best first
    read: int  # segments
    total: int  # more, where only a sample was read
