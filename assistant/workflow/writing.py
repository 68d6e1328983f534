"""What the editor does to text for the person who types it."""

from dataclasses import replace

from assistant.language.casing import next_case
from assistant.language.directions import DIRECTION_MARKS, against_direction
from assistant.language.replacing import move_span
from assistant.language.typesetting import is_inside_word, typeset_as_typed
from assistant.model.text import Span, Tag, TagKind, Text

__all__ = [
    "DIRECTION_MARKS",
    "against_direction",
    "is_inside_word",
    "move_span",
    "next_case",
    "typeset_as_typed",
    "unplaced_pairs",
    "wrapped",
]


def unplaced_pairs(source: Text, target: Text) -> list[tuple[Tag, Tag]]:
    """In the order of the source. A pair with only one end in place is among them."""
    placed = {(tag.id, tag.kind) for tag in target.tags}
    return [pair for pair in _pairs(source) if any((t.id, t.kind) not in placed for t in pair)]


def wrapped(text: Text, span: Span, pair: tuple[Tag, Tag]) -> Text | None:
    """With the pair around the span, and nowhere else. None if it would cross another pair."""
    tags = [tag for tag in text.tags if tag.id != pair[0].id]
    # At the span's edges, only the ends of a pair that lies within it go inside.
    within = set()
    for opening, closing in _pairs(Text(text.plain, tuple(tags))):
        other = Span(opening.offset, closing.offset)
        if span.contains(other) and other.start < other.end:
            within.add(opening.id)
        elif other.overlaps(span) and not other.contains(span):
            return None

    def is_before(tag: Tag) -> bool:
        return tag.offset < span.start or (tag.offset == span.start and tag.id not in within)

    def is_inside(tag: Tag) -> bool:
        return tag.offset < span.end or tag.id in within

    before, rest = [t for t in tags if is_before(t)], [t for t in tags if not is_before(t)]
    inside, after = [t for t in rest if is_inside(t)], [t for t in rest if not is_inside(t)]
    opening, closing = replace(pair[0], offset=span.start), replace(pair[1], offset=span.end)
    return Text(text.plain, (*before, opening, *inside, closing, *after))


def _pairs(text: Text) -> list[tuple[Tag, Tag]]:
    ends = {tag.id: tag for tag in text.tags if tag.kind is TagKind.CLOSE}
    return [(tag, ends[tag.id]) for tag in text.tags if tag.kind is TagKind.OPEN and tag.id in ends]
