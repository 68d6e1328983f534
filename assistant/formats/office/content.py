"""A paragraph's content as a tree, and that tree as text with the fewest tags."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import NamedTuple

from assistant.formats.blocks import BREAKS, Label
from assistant.formats.office.looks import Look
from assistant.formats.package import Element
from assistant.formats.pieces import Inline, Piece, pad, to_pieces, to_text, unpad
from assistant.model.text import Text


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    elements: list[Element]
    text: str
    look: Look


@dataclass(frozen=True, slots=True, eq=False)
class Object:
    """What is written back as it is."""

    elements: list[Element]
    label: str
    characters: str = ""  # of one that is no element, such as a line break in a cell


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """Words inside something: a link, a content control, a field."""

    elements: list[Element]
    label: str
    children: "Sequence[Node]"
    # A complex field has no element around its result, but some before it and some after.
    before: Sequence[Element] = ()
    after: Sequence[Element] = ()


Node = Words | Object | Group


class Pair(NamedTuple):
    look: Look
    group: Group | None = None


class Content:
    """The look that most of the words have is no tag, in the paragraph and in each group."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.objects: dict[Inline, Object] = {}
        self.pairs: dict[Inline, Pair] = {}
        self._ids = count(1)
        nodes = _joined(nodes)
        self._look = _dominant(nodes) or Look()
        pieces, self._padded = pad(self._flatten(nodes, (), self._look), BREAKS)
        self.text = to_text(pieces)

    def pieces(self, target: Text) -> list[Piece]:
        """A translation's pieces, as long as their tags allow."""
        return unpad(to_pieces(target), self._padded)

    def look(self, piece: Piece) -> Look:
        return self.pairs[piece.within[-1]].look if piece.within else self._look

    def groups(self, piece: Piece) -> list[Group]:
        """Those around it, outermost first."""
        return [group for pair in piece.within if (group := self.pairs[pair].group)]

    def _flatten(
        self, nodes: Sequence[Node], within: tuple[Inline, ...], usual: Look
    ) -> list[Piece]:
        pieces = []
        for look, stretch in groupby(zip(_looks(nodes, usual), nodes, strict=True), lambda x: x[0]):
            inner = within if look == usual else (*within, self._pair(look.label(usual), look))
            for _, node in stretch:
                if isinstance(node, Words):
                    pieces.append(Piece(node.text, inner))
                elif isinstance(node, Object):
                    inline = Inline(next(self._ids), node.label)
                    self.objects[inline] = node
                    pieces.append(Piece("", inner, inline))
                else:
                    own = _dominant(node.children) or usual
                    pair = self._pair(node.label, own, node)
                    pieces += self._flatten(node.children, (*inner, pair), own)
        return pieces

    def _pair(self, label: str, look: Look, group: Group | None = None) -> Inline:
        inline = Inline(next(self._ids), label)
        self.pairs[inline] = Pair(look, group)
        return inline


def words_of(nodes: Sequence[Node]) -> str:
    return "".join(
        node.text if isinstance(node, Words) else words_of(node.children)
        for node in nodes
        if not isinstance(node, Object)
    )


def grouped(elements: list[Element], label: str, children: Sequence[Node]) -> Node:
    """With no words in it, it is an object like the one that it holds."""
    words = words_of(children)
    if label == Label.CONTENT_CONTROL and len(words) == 1 and not words.isalnum() and words.strip():
        return Object(elements, Label.SYMBOL)  # a check box
    if words:
        return Group(elements, label, children)
    labels = (node.label for node in children if isinstance(node, Object) and node.label)
    return Object(elements, next(labels, Label.UNSEEN))


def _joined(nodes: Sequence[Node]) -> list[Node]:
    """Neighbours with the very same look become one, which spares all later steps."""
    joined: list[Node] = []
    for _, same in groupby(nodes, lambda node: id(node.look if isinstance(node, Words) else node)):
        first, *others = same
        if others and isinstance(first, Words):
            first = Words([], words_of([first, *others]), first.look)
        joined.append(first)
    return joined


def _dominant(nodes: Sequence[Node]) -> Look | None:
    """The commonest look; or a plainer one, since "bold" is a clearer tag than "not bold"."""
    letters: Counter[Look] = Counter()
    for node in nodes:
        if isinstance(node, Words):
            letters[node.look] += len(node.text.strip())
    if not letters:
        return None
    if len(letters) == 1:
        return next(iter(letters))
    # A link must be a tag, or it would spread over a translation that has none.
    (commonest, most), *others = sorted(letters.most_common(), key=lambda item: item[0].is_link)
    plainer = (
        look for look, n in others if look.settings < commonest.settings and 4 * n >= most > 0
    )
    return next(plainer, commonest)


def _looks(nodes: Sequence[Node], usual: Look) -> list[Look]:
    """One for each node. What stands between words that look alike does not end their pair."""
    looks = [usual] * len(nodes)
    last = None
    for index, node in enumerate(nodes):
        if isinstance(node, Words):
            start = last + 1 if last is not None and looks[last] == node.look else index
            looks[start : index + 1] = [node.look] * (index + 1 - start)
            last = index
    return looks
