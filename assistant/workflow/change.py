"""What every operation on a job returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Change:
    """What an operation touched, for views to refresh from."""

    segments: frozenset[int] = frozenset()
    questions: bool = False  # the questions or the answers
    confirmations: frozenset[int] = frozenset()  # segments whose last confirmed text may differ
    reshaped: bool = False  # a split or merge has renumbered the segments
    at: int = 0  # the first segment that it made

    def __or__(self, other: "Change") -> "Change":
        return Change(
            self.segments | other.segments,
            self.questions or other.questions,
            self.confirmations | other.confirmations,
            self.reshaped or other.reshaped,
            other.at or self.at,
        )

    def __bool__(self) -> bool:
        return bool(self.segments) or self.questions
