"""What passes between an engine that can be steered and whatever knows the user's translations."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from assistant.model.learning import Example


class Weights(NamedTuple):
    """How far each kind of evidence counts beside the model's own score."""

    lessons: float = 0.0  # these three are logarithms of factors
    units: float = 0.0
    corrections: float = 0.0
    style: float = 0.0


class Rival(NamedTuple):
    """One of the best ways to go on from the start of a draft."""

    score: float
    slopes: Sequence[float]  # of the score, by weight
    is_right: bool  # the final text goes on so


class Guide(Protocol):
    weights: Weights

    def examples(self, text: str) -> Sequence[Example]: ...


class Learner(Protocol):
    def read(self, final: str, draft: str, weight: int) -> None:
        """Adds a text to the language model; with a weight of -1, takes it back."""

    def rehearse(self, source: str, final: str) -> None:
        """Goes through a new lesson, so that it can be matched more finely from now on."""

    def rivals(self, source: str, final: str) -> list[list[Rival]]:
        """Those of each step of the source's latest draft, if this engine made it."""
        ...


@runtime_checkable
class Steerable(Protocol):
    def follow(self, guide: Guide) -> Learner | None:
        """None if it has guides of its own, as the organization's server has."""
        ...
