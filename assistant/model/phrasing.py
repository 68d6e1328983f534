"""A source and its translation, cut into phrases that are linked."""

from typing import NamedTuple

from assistant.model.draft import Link
from assistant.model.text import Span


class Phrase(NamedTuple):
    span: Span
    sources: frozenset[int] = frozenset()  # the source phrases that it renders, by index
    is_done: bool = False


class Phrasing(NamedTuple):
    """On each side the phrases are in order, and only white space lies between them."""

    sources: tuple[Span, ...]
    text: str
    targets: tuple[Phrase, ...]
    is_drawn: bool = False  # a person has corrected its links

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(
            Link(self.sources[index], phrase.span, 1.0)
            for phrase in self.targets
            for index in sorted(phrase.sources)
        )
