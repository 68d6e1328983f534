"""What every engine is, embedded or remote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from assistant.model.draft import Constraint, Draft
from assistant.model.remote import Precedent


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    constraints: tuple[Constraint, ...] = ()
    free: Draft | None = None  # an earlier draft without answers, to stay close to
    drafts: int = 1  # how many different ones are wanted
    forbidden: tuple[str, ...] = ()  # terms that the draft must not hold, in any inflection
    # What a person has typed, which may stop inside a word. Every draft starts with exactly this,
    # and constraints that it has rendered otherwise are given up.
    prefix: str | None = None
    words: int | None = None  # the most to add to a prefix; with 0 it is only aligned
    # These two are for an engine that takes prompts.
    precedents: tuple[Precedent, ...] = ()
    amiss: str = ""  # its own earlier draft, which broke constraints that it had been given


@dataclass(frozen=True, slots=True)
class Abilities:
    translates: bool  # or only stands in for an engine, and wants its text left as it is
    takes_sentences: bool = False  # must be given one at a time, in ordinary capitals
    continues: bool = False  # goes on from a prefix
    has_confidences: bool = True  # it knows how sure it is of each word, and what it left out
    takes_constraints: bool = True
    takes_prompts: bool = False  # it can be shown matches, and told what it got wrong
    most_drafts: int = 100


class Aids(NamedTuple):
    """What the library can do for a remote engine."""

    align: Callable[[Sequence[tuple[str, str]]], list[Draft]] | None = None
    precedents: Callable[[str], Sequence[Precedent]] | None = None


class Interrupted(Exception):
    """A continuation was given up, because more has been typed meanwhile."""


class Engine(Protocol):
    @property
    def abilities(self) -> Abilities: ...

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        """At least one draft for each request, best first.

        An engine obeys the constraints as far as it can; the Drafter verifies and repairs.
        """
        ...
