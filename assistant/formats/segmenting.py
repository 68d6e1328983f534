"""Splits a block into segments and joins their translations back, for every format."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from assistant.formats.blocks import BREAKS, Block, Label
from assistant.formats.mending import mend
from assistant.formats.pieces import Inline, Piece, shared_depth, to_pieces, to_text
from assistant.language.scripts import HAN, HIRAGANA, KATAKANA
from assistant.model.segment import Segment
from assistant.model.text import Span, Text

# Objects that read as part of a sentence, so that they are tags even at its edge.
_READ_AS_WORD = frozenset({Label.FIELD, Label.EQUATION, Label.CODE})
_READ_AT_START = _READ_AS_WORD | {Label.SYMBOL}
_READ_AT_END = _READ_AT_START | {Label.FOOTNOTE, Label.ENDNOTE}

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_PARAGRAPH_NUMBER = re.compile(r"\s*\(?\d+(\.\d+)*[.)]?\s*")
_RUNS_ON = re.compile(r"\s*+(\S)")
# With their punctuation. Thai and its neighbours do put spaces between sentences.
_UNSPACED = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}\u3001-\u303f\uff01-\uff60]")


def split(block: Block, sentences: Callable[[str], list[Span]]) -> list[tuple[Span, Text]]:
    """The block's segments, each with its place."""
    plain = block.text.plain
    if block.splits:
        spans = list(_sentences(block.text, sentences))
    else:
        spans = [Span(len(plain) - len(plain.lstrip()), len(plain.rstrip()))] * bool(plain.strip())
    if not block.text.tags:
        return [(span, Text(span.of(plain))) for span in spans]
    _, insides = partition(block.text, spans)
    return [(span, Stretch(inside).source) for span, inside in zip(spans, insides, strict=True)]


def join(block: Block, segments: Sequence[Segment]) -> tuple[Text, list[int]]:
    """The block in translation, and the numbers of the segments whose tags needed repair.

    The segments are in the block's order and do not overlap.
    """
    gaps, insides = partition(block.text, [Span(*segment.place[1:]) for segment in segments])
    pieces = gaps[0]
    repaired = []
    for segment, inside, gap in zip(segments, insides, gaps[1:], strict=True):
        if segment.target and not segment.target.is_empty:
            inside, needed_repair = Stretch(inside).translated(segment.target)
            if needed_repair:
                repaired.append(segment.number)
            if segment is not segments[-1]:
                gap = respace(gap, segment.source.plain, segment.target.plain, inside[-1])
        pieces += inside + gap
    return to_text(pieces), repaired


def _sentences(text: Text, sentences: Callable[[str], list[Span]]) -> Iterator[Span]:
    cuts = [tag.offset for tag in text.tags if tag.label in BREAKS and _ends_line(text, tag.offset)]
    for start, end in pairwise([0, *cuts, len(text.plain)]):
        line = text.plain[start:end]
        if not _LETTER_OR_DIGIT.search(line):
            continue
        if start == 0 and text.plain[end:].strip() and _PARAGRAPH_NUMBER.fullmatch(line):
            continue
        for span in sentences(line):
            if _LETTER_OR_DIGIT.search(span.of(line)):
                yield span.shifted(start)


def _ends_line(text: Text, offset: int) -> bool:
    """Whether a tab or line break parts two things, rather than standing inside a sentence."""
    following = _RUNS_ON.match(text.plain, offset)
    return not (following and following[1].islower())


def partition(text: Text, spans: Sequence[Span]) -> tuple[list[list[Piece]], list[list[Piece]]]:
    """The pieces around the spans (one list more than there are spans), and those inside them."""
    cuts = [*(offset for span in spans for offset in span), len(text.plain) + 1]
    parts: list[list[Piece]] = [[] for _ in cuts]
    part = offset = 0
    for piece in to_pieces(text):
        if piece.object:
            if part % 2 and offset == cuts[part]:
                part += 1
            parts[part].append(piece)
        start, end = offset, offset + len(piece.text)
        while offset < end:
            while cuts[part] <= offset:
                part += 1
            stop = min(end, cuts[part])
            parts[part].append(Piece(piece.text[offset - start : stop - start], piece.within))
            offset = stop

    gaps, insides = parts[::2], parts[1::2]
    for (before, after), inside, span in zip(pairwise(gaps), insides, spans, strict=True):
        for _ in range(_reach(before[::-1], _READ_AT_START, text.plain[span.start].islower())):
            inside.insert(0, before.pop())
        taken = _reach(after, _READ_AT_END, text.plain[span.end - 1].isalpha())
        inside += after[:taken]
        del after[:taken]
    return gaps, insides


def _reach(gap: Sequence[Piece], labels: frozenset[Label], is_unfinished: bool) -> int:
    """How many of the pieces that open a gap belong to the segment that touches them.

    A sentence that lacks its first or last word finds it across a space: "Page 1 of 9".
    """
    reach = 0
    for count, piece in enumerate(gap, 1):
        if is_unfinished and not reach and piece.text in (" ", "\u00a0"):
            labels, is_unfinished = _READ_AS_WORD, False
        elif not piece.object or piece.object.label in BREAKS:
            break
        elif _kind(piece.object) in labels:
            reach = count
    return reach


def _kind(inline: Inline) -> str:
    return inline.label.partition(":")[0]


def respace(gap: list[Piece], source: str, target: str, last: Piece) -> list[Piece]:
    """Chinese and Japanese put no space between sentences. Other scripts do."""
    had_none, wants_none = (bool(_UNSPACED.search(text[-3:])) for text in (source, target))
    between = "".join(piece.text for piece in gap)
    if wants_none and not had_none and not between.strip(" "):
        return [piece for piece in gap if piece.object]
    if had_none and not wants_none and not between and not target[-1].isspace():
        return [*gap, Piece(" ", (gap[-1] if gap else last).within)]
    return gap


class Stretch:
    """The pieces of one segment, and the translator's simpler view of them."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        # A segment's text neither starts nor ends with a space, even beside a field.
        self._edge_spaces: dict[int, tuple[int, Piece]] = {}
        pieces = list(pieces)
        for edge, order in ((0, range(len(pieces))), (-1, range(-1, -len(pieces) - 1, -1))):
            count, index = next(item for item in enumerate(order) if pieces[item[1]].text)
            if pieces[index].text.isspace():
                self._edge_spaces[edge] = count, pieces.pop(index)

        worded = [piece.within for piece in pieces if piece.text]
        # What covers all the words is no tag.
        self._frame = worded[0][: min(shared_depth(worded[0], within) for within in worded)]
        self._objects = {piece.object: piece for piece in pieces if piece.object}

        shown = [
            inline
            for piece in pieces
            if not (piece.object and piece.object.label == Label.UNSEEN)
            for inline in (*piece.within, piece.object)
            if inline and inline not in self._frame
        ]
        self._inlines = list(dict.fromkeys([*shown, *self._objects]))
        self._text = self._renumbered(pieces)

    @property
    def source(self) -> Text:
        return _seen(self._text)

    def as_shown(self, pieces: Sequence[Piece]) -> Text:
        """Pieces of the block with this segment's tags, and without any that it lacks."""
        return _seen(self._renumbered(pieces))

    def in_block(self, target: Text, *inner_edges: int) -> list[Piece]:
        """The target as pieces of the block. Only the space at these edges is put back."""
        known = dict(enumerate(self._inlines, 1))
        pieces = _renamed(to_pieces(target), lambda inline: known.get(inline.id))
        framed = [piece._replace(within=self._frame + piece.within) for piece in pieces]
        return self._spaced(framed, inner_edges)

    def _renumbered(self, pieces: Sequence[Piece]) -> Text:
        local = {each: Inline(id, str(each.label)) for id, each in enumerate(self._inlines, 1)}
        return to_text(_renamed(pieces, local.get))

    def translated(self, target: Text) -> tuple[list[Piece], bool]:
        """The target as pieces of the block, and whether its tags needed repair."""
        mended, repaired = mend(self._text, target)
        pieces = []
        offset = 0
        for piece in to_pieces(mended):
            frame = self._frame
            inline = self._inlines[piece.object.id - 1] if piece.object else None
            if inline and offset in (0, len(mended.plain)):
                # A footnote mark that followed a link stays out of it.
                frame = frame[: shared_depth(frame, self._objects[inline].within)]
            within = tuple(self._inlines[pair.id - 1] for pair in piece.within)
            pieces.append(Piece(piece.text, frame + within, inline))
            offset += len(piece.text)
        return self._spaced(pieces, (0, -1)), repaired

    def _spaced(self, pieces: list[Piece], edges: Sequence[int]) -> list[Piece]:
        """With the space back that parted a field at an edge from the words, if it is needed."""
        for edge, (objects_outside, space) in self._edge_spaces.items():
            row = pieces[::-1] if edge else pieces
            objects = [piece.object for piece in takewhile(lambda piece: piece.object, row)]
            letter = row[len(objects)].text[edge]
            has_field = any(inline and _kind(inline) in _READ_AS_WORD for inline in objects)
            drops_spaces = _UNSPACED.match(letter) and not _UNSPACED.match(self._text.plain[edge])
            if edge in edges and has_field and letter.isalnum() and not drops_spaces:
                count = min(objects_outside, len(objects))
                pieces.insert(len(pieces) - count if edge else count, space)
        return pieces


def _renamed(pieces: Sequence[Piece], name: Callable[[Inline], Inline | None]) -> list[Piece]:
    """The pairs and objects that get no name are dropped."""
    return [
        Piece(piece.text, tuple(filter(None, map(name, piece.within))), named)
        for piece in pieces
        if (named := piece.object and name(piece.object)) or piece.text
    ]


def _seen(text: Text) -> Text:
    return Text(text.plain, tuple(tag for tag in text.tags if tag.label != Label.UNSEEN))
