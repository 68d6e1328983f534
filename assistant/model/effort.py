"""What translating has cost, measured as Simianer, Karimova and Riezler (2016) do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.model.segment import Origin


class Spent(NamedTuple):
    seconds: float = 0.0  # of active time
    keys: int = 0
    clicks: int = 0
    breaks: int = 0  # that were left out of the seconds

    @classmethod
    def total(cls, parts: Iterable["Spent"]) -> "Spent":
        return cls(*map(sum, zip(*parts, strict=True)))


class Heading(NamedTuple):
    """Whose work it is, and on what."""

    project: str  # its identity
    subject: str  # the person's name
    languages: str
    document: str  # empty if it is confidential


class Texts(NamedTuple):
    source: str
    draft: str | None  # what the translator started from; None if that is not known
    free: str | None = None  # the engine's draft without answers and terms
    final: str = ""


@dataclass(frozen=True, slots=True)
class Work:
    """One person's work on one segment, over all their visits. It holds none of its text."""

    key: int
    words: int  # of the source
    origin: Origin  # of the draft
    engine: str
    adapts: bool
    sentence: str = ""  # the same wherever the source is; empty if it is confidential
    spent: Spent = Spent()  # noqa: RUF009
    confirmed: float | None = None  # first, in seconds since 1970
    stands: bool = False  # it is confirmed now
    characters: int = 0  # of the final text
    tokens: int = 0  # likewise, its words and punctuation
    bleu: float | None = None  # HBLEU+1, in per cent
    edits: int | None = None  # from the draft to the final text
    free_edits: int | None = None  # from the draft without answers and terms
    static_edits: int | None = None  # from the draft with nothing learned either

    @property
    def hter(self) -> float | None:
        return None if self.edits is None else 100 * self.edits / max(self.tokens, 1)

    @property
    def awaits_static_draft(self) -> bool:
        return self.adapts and self.free_edits is not None and self.static_edits is None


class Asking(NamedTuple):
    """Work on the questions."""

    answers: int = 0
    spent: Spent = Spent()


class Sum(NamedTuple):
    """Of some confirmed segments."""

    segments: int
    words: int
    spent: Spent
    hter: float | None  # None where none had a draft
    hbleu: float | None
    until: float  # when the last was confirmed

    @property
    def words_an_hour(self) -> float | None:
        return 3600 * self.words / self.spent.seconds if self.spent.seconds else None

    @property
    def keys_a_word(self) -> float | None:
        return self.spent.keys / self.words if self.words else None


class Saving(NamedTuple):
    """The word edits that two drafts of the same segments leave to make."""

    segments: int
    before: int
    after: int

    @property
    def edits(self) -> int:
        return self.before - self.after


class Start(NamedTuple):
    """What a translator starts a segment from."""

    origin: Origin
    adapts: bool = False  # only the engine's drafts do


@dataclass(frozen=True, slots=True)
class EffortReport:
    total: Sum
    by_start: Mapping[Start, Sum]
    over_time: Sequence[Sum]  # runs of segments, in the order of their confirmation
    asking: Asking
    answers: Saving
    learning: Saving
    unmeasured: int  # segments whose static draft has yet to be made


class Pace(NamedTuple):
    segments: int  # that it rests on
    words_an_hour: float


class Paces(NamedTuple):
    """A person's latest work in a pair of languages, in all their projects."""

    unmatched: Pace  # with the engine's drafts, or with none in a project that has no engine
    matched: Mapping[Origin, Pace]
    asking: float  # hours on questions, for each word

    def hours(self, words: Mapping[Origin, int]) -> float:
        return sum(n / self.matched.get(o, self.unmatched).words_an_hour for o, n in words.items())

    @property
    def all_in(self) -> Pace:
        """For words without a match, questions included."""
        segments, words_an_hour = self.unmatched
        return Pace(segments, 1 / (1 / words_an_hour + self.asking))
