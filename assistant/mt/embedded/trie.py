"""The token sequences that meet one constraint."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class Trie:
    children: dict[int, "Trie"] = field(default_factory=dict)
    form: str | None = None  # the text spelled, where a sequence ends here
    ends_word: bool = False  # a new word may follow it
    opens_compound: bool = False  # the word may go on

    def add(self, tokens: Sequence[int], form: str) -> "Trie":
        node = self
        for token in tokens:
            node = node.children.setdefault(token, Trie())
        node.form = node.form or form
        return node
