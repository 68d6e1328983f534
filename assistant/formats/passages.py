"""Running text within markup, for the formats that are patched as text: HTML and Markdown.

A format cuts its source into tokens. A passage shows them as a block, and gives a translation back
as tokens, which the format spells.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from assistant.formats.blocks import BREAKS, Block, Label
from assistant.formats.encoding import writable
from assistant.formats.pieces import Inline, Piece, pad, shared_depth, to_pieces, to_text, unpad
from assistant.model.text import Replacement, Span, Text

# What a site generator fills in.
TEMPLATE = r"\{\{\{?[^{}]{0,500}\}\}\}?|\{%[^{}]{0,500}%\}"

_DEEPEST = 50  # pairs within pairs; each piece of text names all that are around it
_SHOWN = 40  # characters of code in its tag's label
_WRAP = "wrap"
_WORD = re.compile(r"[^\W_]")


class Kind(Enum):
    TEXT = auto()
    SPACE = auto()  # however much of it there is, it reads as one
    OPEN = auto()
    CLOSE = auto()
    OBJECT = auto()


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    value: str = ""  # text as it reads, or a tag's label
    name: str = ""  # which the two ends of a pair share


def code_label(code: str) -> str:
    return f"{Label.CODE}: {' '.join(code[: _SHOWN * 2].split())[:_SHOWN]}"


def has_words(tokens: Iterable[Token]) -> bool:
    return any(token.kind is Kind.TEXT and _WORD.search(token.value) for token in tokens)


def find_pairs(tokens: Sequence[Token]) -> dict[int, int]:
    """For each opening token that is properly closed, the index of its end."""
    pairs: dict[int, int] = {}
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened = [*opened[1 - _DEEPEST :], index]
        elif token.kind is Kind.CLOSE:
            for depth in reversed(range(len(opened))):
                if tokens[opened[depth]].name == token.name:
                    pairs[opened[depth]] = index
                    del opened[depth:]
                    break
    return pairs


class Edits:
    """Replacements in a text. One that is added around others was spelled with them in it."""

    def __init__(self, text: str, replacements: Iterable[Replacement] = ()) -> None:
        self._text = text
        self._edits: list[Replacement] = []
        self.add(replacements)

    def add(self, replacements: Iterable[Replacement]) -> None:
        self._edits = sorted([*self._edits, *replacements], key=_place)

    def within(self, token: Token) -> str:
        """The token's source, as edited so far."""
        first, last = (
            bisect_left(self._edits, (at, 0), key=_place) for at in (token.start, token.end)
        )
        return self._applied(self._edits[first:last], token.start, token.end)

    def applied(self) -> str:
        return self._applied(self._edits, 0, len(self._text))

    def _applied(self, edits: Iterable[Replacement], done: int, end: int) -> str:
        parts = []
        for span, new in edits:
            if span.start >= done and span.end <= end:
                parts += [self._text[done : span.start], new]
                done = span.end
        return "".join(parts) + self._text[done:end]


def _place(edit: Replacement) -> tuple[int, int]:
    """What is inserted comes before what starts there, and an outer edit before an inner one."""
    start, end = edit.span
    return start, -1 if start == end else sys.maxsize - end


class Passage:
    """A paragraph, a cell or an attribute's value."""

    def __init__(self, tokens: Sequence[Token], context: str = "") -> None:
        """There are words among the tokens."""
        filled = [index for index, token in enumerate(tokens) if token.kind is not Kind.SPACE]
        tokens = tokens[filled[0] : filled[-1] + 1]
        self.span = Span(tokens[0].start, tokens[-1].end)
        self._marks: dict[int, tuple[Token, ...]] = {}  # by id
        self._wraps: set[int] = set()  # white space that stands for the space after it
        pieces, self._padded = pad(list(self._pieces(tokens)), BREAKS)
        self.block = Block(to_text(pieces), context)

    def translated(self, target: Text, spell: Callable[[list[Token]], str]) -> Replacement:
        return Replacement(self.span, spell(_with_wraps(self._tokens(target))))

    def _pieces(self, tokens: Sequence[Token]) -> Iterator[Piece]:
        tokens = list(_simplified(tokens))
        pairs = find_pairs(tokens)
        within: tuple[Inline, ...] = ()
        is_spaced = True
        for index, token in enumerate(tokens):
            if token.kind is Kind.OPEN:
                within = (*within, self._mark(token.value, token, tokens[pairs[index]]))
            elif token.kind is Kind.CLOSE:
                within = within[:-1]
            elif token.kind is Kind.TEXT:
                yield Piece(token.value, within)
                is_spaced = False
            elif token.kind is Kind.SPACE:
                if is_spaced or token.value != " ":
                    mark = self._mark(Label.UNSEEN, token)
                    self._wraps.update(() if is_spaced else [mark.id])
                    yield Piece("", within, mark)
                if not is_spaced:
                    yield Piece(" ", within)
                is_spaced = True
            else:
                yield Piece("", within, self._mark(token.value, token))
                is_spaced = _is_spaced_after(token, is_spaced)

    def _mark(self, label: str, *tokens: Token) -> Inline:
        self._marks[len(self._marks) + 1] = tokens
        return Inline(len(self._marks), label)

    def _tokens(self, target: Text) -> Iterator[Token]:
        within: tuple[Inline, ...] = ()
        for piece in (*unpad(to_pieces(target), self._padded), Piece("")):
            kept = shared_depth(within, piece.within)
            yield from (self._marks[pair.id][1] for pair in reversed(within[kept:]))
            yield from (self._marks[pair.id][0] for pair in piece.within[kept:])
            within = piece.within
            if piece.object:
                is_wrap = piece.object.id in self._wraps
                yield self._marks[piece.object.id][0]._replace(name=_WRAP * is_wrap)
            elif text := writable(piece.text):
                yield Token(Kind.TEXT, 0, 0, text)


def _simplified(tokens: Sequence[Token]) -> Iterator[Token]:
    """Only a pair around text stays one. A link around an image is an object, like half a pair."""
    pairs, ends, index = find_pairs(tokens), set(), 0
    while index < len(tokens):
        token, whole = tokens[index], tokens[index : pairs.get(index, index) + 1]
        kinds = {part.kind for part in whole}
        label = next((part.value for part in whole if part.kind is Kind.OBJECT and part.value), "")
        if index in pairs and Kind.TEXT in kinds:
            ends.add(pairs[index])
        elif index in pairs and (label or Kind.SPACE not in kinds):
            token, index = Token(Kind.OBJECT, token.start, whole[-1].end, label), pairs[index]
        elif token.kind in (Kind.OPEN, Kind.CLOSE) and index not in ends:
            token = Token(Kind.OBJECT, token.start, token.end, Label.UNSEEN)
        yield token
        index += 1


def _is_spaced_after(token: Token, was_spaced: bool) -> bool:
    return token.value in BREAKS if token.kind is Kind.OBJECT and token.value else was_spaced


def _with_wraps(tokens: Iterable[Token]) -> list[Token]:
    """White space is written again only where it adds none that shows."""
    result: list[Token] = []
    wrap, is_spaced = None, True
    for token in tokens:
        if token.kind is Kind.SPACE and token.name == _WRAP:
            wrap = token
        elif token.kind is Kind.SPACE:
            result += [token] * is_spaced
        elif token.kind is Kind.TEXT:
            is_spaced = token.value.endswith(" ")
            if wrap and token.value.startswith(" "):
                result.append(wrap)
                token = token._replace(value=token.value[1:])
            result += [token] * bool(token.value)
            wrap = None
        else:
            result.append(token)
            is_spaced = _is_spaced_after(token, is_spaced)
    return result
