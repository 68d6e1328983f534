"""Text as a row of pieces that each know the pairs around them.

Pieces can be cut and rejoined anywhere: their tags always come out properly nested, and a pair
that was cut in two becomes one again.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from assistant.model.text import Tag, TagKind, Text


class Inline(NamedTuple):
    """A pair or an object, wherever it stands."""

    id: int
    label: str


class Piece(NamedTuple):
    """Some text, or else one object."""

    text: str
    within: tuple[Inline, ...] = ()  # outermost first
    object: Inline | None = None


def to_pieces(text: Text) -> list[Piece]:
    pieces = []
    within: tuple[Inline, ...] = ()
    done = 0
    for tag in text.tags:
        if tag.offset > done:
            pieces.append(Piece(text.plain[done : tag.offset], within))
            done = tag.offset
        if tag.kind is TagKind.OBJECT:
            pieces.append(Piece("", within, Inline(tag.id, tag.label)))
        elif tag.kind is TagKind.OPEN:
            within = (*within, Inline(tag.id, tag.label))
        else:
            within = tuple(pair for pair in within if pair.id != tag.id)
    if done < len(text.plain):
        pieces.append(Piece(text.plain[done:], within))
    return pieces


def to_text(pieces: Sequence[Piece]) -> Text:
    tags = []
    within: tuple[Inline, ...] = ()
    offset = 0
    for piece in (*pieces, Piece("")):
        if piece.within != within:
            kept = shared_depth(within, piece.within)
            tags += [Tag(id, TagKind.CLOSE, offset, label) for id, label in within[kept:][::-1]]
            tags += [Tag(id, TagKind.OPEN, offset, label) for id, label in piece.within[kept:]]
            within = piece.within
        if piece.object:
            tags.append(Tag(piece.object.id, TagKind.OBJECT, offset, piece.object.label))
        offset += len(piece.text)
    return Text("".join(piece.text for piece in pieces), tuple(tags))


def shared_depth(first: Sequence[object], second: Sequence[object]) -> int:
    """How many items the two have in common at their start."""
    depth = 0
    while depth < min(len(first), len(second)) and first[depth] == second[depth]:
        depth += 1
    return depth


def pad(pieces: Sequence[Piece], breaks: Container[str]) -> tuple[list[Piece], set[int]]:
    """Add a space after each break that alone parts two words. Also returns those breaks' ids."""
    result: list[Piece] = []
    padded = set()
    waiting: list[Piece] = []  # the objects since the last text
    after_word = False
    for piece in pieces:
        if piece.object:
            waiting.append(piece)
            continue
        glued = after_word and not piece.text[0].isspace()
        for held in waiting:
            result.append(held)
            if glued and held.object and held.object.label in breaks:
                result.append(Piece(" ", held.within))
                padded.add(held.object.id)
                glued = False
        result.append(piece)
        waiting, after_word = [], not piece.text[-1].isspace()
    return result + waiting, padded


def unpad(pieces: Iterable[Piece], padded: Container[int]) -> list[Piece]:
    """Take away the space that stands in for each of these objects, on whichever side it is."""
    result: list[Piece] = []
    last_text = None
    owed = False
    for piece in pieces:
        if piece.object:
            owed = owed or piece.object.id in padded
            result.append(piece)
            continue
        if owed and piece.text.startswith(" "):
            piece = piece._replace(text=piece.text[1:])
        elif owed and last_text is not None:
            before = result[last_text]
            result[last_text] = before._replace(text=before.text.removesuffix(" "))
        owed, last_text = False, len(result)
        result.append(piece)
    return [piece for piece in result if piece.text or piece.object]
