"""What the search is given, and the partial drafts that it grows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from assistant.mt.embedded.network import Floats

_LONGEST_LOOP = 8  # tokens


@dataclass(slots=True)
class Trie:
    """The token sequences that meet one constraint."""

    children: dict[int, "Trie"] = field(default_factory=dict)
    form: str | None = None  # the text spelled, where a sequence ends here

    def add(self, tokens: Sequence[int], form: str) -> None:
        node = self
        for token in tokens:
            node = node.children.setdefault(token, Trie())
        node.form = node.form or form

    def tokens(self) -> Iterator[int]:
        for token, child in self.children.items():
            yield token
            yield from child.tokens()


@dataclass(frozen=True, slots=True)
class Goal:
    """A constraint, in tokens."""

    positions: list[int]  # of its source tokens, within the text
    opening: Trie  # at the start of the draft
    spaced: Trie
    attached: Trie  # after an apostrophe or bracket


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: list[int]  # the prompt, the text and the end mark
    words: slice  # the text among them
    goals: list[Goal]
    extras: list[int]  # the tokens that it may need beyond the shortlist
    drafts: int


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
    length: int = 0
    row: int = 0  # in the step that extends it
    attention: Floats | None = None  # on the text's tokens, as its successor was chosen
    recent: tuple[int, ...] = ()  # its last tokens

    def __post_init__(self) -> None:
        if self.parent:
            self.length = self.parent.length + 1
            self.recent = (*self.parent.recent[1 - 2 * _LONGEST_LOOP :], self.token)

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
