"""What an engine is asked to obey, and what it proposes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.question import Risk
from assistant.model.text import Span, Text

_MAX_GAP = 2  # words inside a rendering that belong to no word of its source, as in "de la"


class ConstraintKind(StrEnum):
    ANSWER = "answer"
    QUOTATION = "quotation"  # the official translation of a lifted passage
    TERM = "term"
    MEMORY = "memory"  # what the memory settles without a question
    LITERAL = "literal"  # a number, unit, symbol or address


class Role(StrEnum):
    """What the source words are in their sentence, which says how a target inflects."""

    UNKNOWN = ""
    NOUN = "noun"  # its number need not carry over: "the evidence", "les preuves"
    SINGULAR = "singular"
    PLURAL = "plural"
    MODIFIER = "modifier"  # a noun before another, which German joins to it
    ADJECTIVE = "adjective"
    VERB = "verb"
    VERBATIM = "verbatim"  # not to be translated, nor given another case


@dataclass(frozen=True, slots=True)
class Constraint:
    """An answer, a quotation, a term or a literal, applied to one span of one segment."""

    span: Span
    targets: tuple[str, ...]  # any one of them meets it; the first is the plain form
    kind: ConstraintKind = ConstraintKind.ANSWER
    inflects: bool = False  # the targets may take the inflection that the sentence needs
    role: Role = Role.UNKNOWN
    genders: tuple[str, ...] = ()  # of each target, where a termbase gives one: "m", "f" or "n"

    @property
    def is_choice(self) -> bool:
        """Whether a termbase leaves the engine to choose, so that an answer still has a say."""
        return self.kind is ConstraintKind.TERM and len(self.targets) > 1

    @property
    def is_verbatim(self) -> bool:
        return self.kind is ConstraintKind.LITERAL or self.role is Role.VERBATIM


class Rules(NamedTuple):
    """All that holds in one segment."""

    constraints: tuple[Constraint, ...] = ()
    forbidden: tuple[str, ...] = ()


class Link(NamedTuple):
    """A word of the draft, the source word it renders, and how sure the engine was (0 to 1)."""

    source: Span
    target: Span
    confidence: float


class Placement(NamedTuple):
    """Where a draft meets a constraint."""

    constraint: Constraint
    target: Span


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    links: tuple[Link, ...] = ()  # in the draft's order
    placements: tuple[Placement, ...] = ()
    omitted: tuple[Span, ...] = ()  # source words that the draft seems to leave out
    unknown: tuple[Span, ...] = ()  # source words that the engine has no whole pieces for

    def rendering(self, source: Span) -> Span | None:
        """The stretch of the draft that renders these source words.

        A stray link far from the others is ignored: it would swallow all that lies between.
        """
        runs: list[list[int]] = []
        for index, link in enumerate(self.links):
            if link.source.overlaps(source):
                if runs and index - runs[-1][-1] <= _MAX_GAP + 1:
                    runs[-1].append(index)
                else:
                    runs.append([index])
        if not runs:
            return None
        best = max(runs, key=lambda run: sum(len(self.links[i].target.of(self.text)) for i in run))
        return Span(self.links[best[0]].target.start, self.links[best[-1]].target.end)


@dataclass(frozen=True, slots=True)
class Reuse:
    """A match that stands in the place of the engine's draft."""

    target: Text
    score: int
    conflicts: bool  # another unit translates the source differently
    is_repaired: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    """The machine's work on one segment. It can always be made again."""

    draft: Draft | None  # the engine's, where one was needed
    rules: Rules  # that the draft was made under
    free: Draft | None  # the draft without answers, which questions and risks come from
    reuse: Reuse | None = None
    risks: tuple[Risk, ...] = ()  # the difficult words
