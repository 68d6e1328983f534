"""What the search is given, and the partial drafts that it grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.mt.embedded.bans import Bans
from assistant.mt.embedded.goals import Goal
from assistant.mt.embedded.network import Floats
from assistant.mt.embedded.trie import Trie

if TYPE_CHECKING:
    from assistant.mt.embedded.steering import Steering

_LONGEST_LOOP = 8  # tokens


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: list[int]  # the prompt, the text and the end mark
    words: slice  # the text among them
    goals: list[Goal]
    extras: list[int]  # the tokens that it may need beyond the shortlist
    drafts: int
    bans: Bans | None = None
    steering: "Steering | None" = None


@dataclass(slots=True)
class Hypothesis:
    parent: "Hypothesis | None"
    token: int
    log_probability: float = 0.0
    score: float = 0.0
    started: int = 0  # a bit for each goal
    goal: int = -1  # the one that this token belongs to
    node: Trie | None = None  # how far into that goal it is
    attended: bool = False  # whether that goal's start has been vouched for by attention
    in_content: bool = False  # whether the word so far is more than an article or preposition
    leads_in: bool = False  # whether it is an article or the like, with a goal about to start
    at_risk: bool = False  # whether it may be writing a forbidden term
    length: int = 0
    row: int = 0  # in the step that extends it
    attention: Floats | None = None  # on the text's tokens, as its successor was chosen
    recent: tuple[int, ...] = ()  # its last tokens

    def __post_init__(self) -> None:
        if self.parent:
            self.length = self.parent.length + 1
            self.recent = (*self.parent.recent[1 - 2 * _LONGEST_LOOP :], self.token)

    @property
    def tokens(self) -> tuple[int, ...]:
        return tuple(step.token for step in self.path())

    def path(self) -> list["Hypothesis"]:
        """Its tokens, from the one after the start mark."""
        steps, step = [], self
        while step.parent:
            steps.append(step)
            step = step.parent
        return steps[::-1]


def repeated(tokens: Sequence[int]) -> Sequence[int]:
    """The stretch that the tokens end with twice over, if any."""
    for size in range(1, min(_LONGEST_LOOP, len(tokens) // 2) + 1):
        if tokens[-1] == tokens[-1 - size] and tokens[-size:] == tokens[-2 * size : -size]:
            return tokens[-size:]
    return ()
