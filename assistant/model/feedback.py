"""What other people say of a translation, and the dictionary entries that it yields."""

import html
import re
from enum import StrEnum
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.memory import Problem
from assistant.model.text import Span

RATINGS = range(1, 5)  # from barely comprehensible to fully so
LONGEST_TEXT = 5000  # characters
_ENTITY = re.compile(r"&#?\w+;")


class Feedback(NamedTuple):
    languages: LanguagePair
    source: str
    translation: str  # the one that was shown
    rating: int | None = None
    comment: str = ""
    correction: str = ""
    author: str = ""  # tells two people's identical feedback apart

    @property
    def corrects(self) -> bool:
        return self.correction.split() not in ([], self.translation.split())

    def unescaped(self) -> "Feedback":
        """Web forms store a typed apostrophe as &#039;. A text about entities keeps them."""
        if _ENTITY.search(self.source + self.translation):
            return self
        comment, correction = (
            _ENTITY.sub(lambda entity: html.unescape(entity[0]), typed)
            for typed in (self.comment, self.correction)
        )
        return self._replace(comment=comment, correction=correction)

    @property
    def fault(self) -> str:
        """Why it cannot be taken, if it cannot."""
        texts = self.source, self.translation, self.comment, self.correction, self.author
        if not self.source.strip() or not self.translation.strip():
            return "The source or the translation that was shown is missing."
        if self.rating is not None and self.rating not in RATINGS:
            return "The rating must be 1, 2, 3 or 4."
        if self.rating is None and not (self.comment + self.correction).strip():
            return "There is no rating, comment or correction."
        if max(map(len, texts)) > LONGEST_TEXT:
            return f"A text is over {LONGEST_TEXT:,} characters long."
        return ""


class Pile(StrEnum):
    USEFUL = "useful"
    FILTERED = "filtered"
    REMARKS = "remarks"  # ratings and comments that correct nothing


class Verdict(StrEnum):
    """What a person made of an item, or else of its entries."""

    USEFUL = "useful"
    USELESS = "useless"
    ACCEPTED = "accepted"  # at least one
    REJECTED = "rejected"
    NONE = "none"


class StoredFeedback(NamedTuple):
    id: int
    feedback: Feedback
    origin: str  # the table's name, or wherever else it came from
    pile: Pile
    usefulness: float | None  # the filter's, from 0 to 1
    is_ruled: bool  # a person has put it in its pile


class Excerpt(NamedTuple):
    """A phrase of an item's source, and its counterpart in the correction."""

    source: Span
    target: Span


class Offer(NamedTuple):
    """An entry as one item has it."""

    source: str
    target: str
    excerpt: Excerpt
    core: tuple[str, str]  # only the words that were corrected


class Settled(NamedTuple):
    """A terminologist's decision. With no termbase, a rejection."""

    termbase: str = ""
    is_new: bool = False  # the termbase did not have the entry already
    source: str = ""
    target: str = ""


class Proposal(NamedTuple):
    """An entry in the queue."""

    id: int
    offer: Offer
    items: int  # that bear it out
    evidence: tuple[tuple[StoredFeedback, Excerpt], ...]  # the first few of them
    settled: Settled | None = None


class Received(NamedTuple):
    useful: int = 0
    filtered: int = 0
    remarks: int = 0
    known: int = 0  # were there already
    problems: tuple[Problem, ...] = ()

    @property
    def added(self) -> int:
        return self.useful + self.filtered + self.remarks
