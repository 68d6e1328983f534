"""Applying replacements to a string, and following spans through them."""

from collections.abc import Sequence

from assistant.model.text import Replacement, Span


def apply_replacements(text: str, replacements: Sequence[Replacement]) -> str:
    """The text after replacements that are in order and do not overlap."""
    pieces, end = [], 0
    for span, new in replacements:
        pieces += [text[end : span.start], new]
        end = span.end
    return "".join([*pieces, text[end:]])


def move_span(span: Span, replacements: Sequence[Replacement]) -> Span:
    """Where a span stands after them.

    Text inserted at its edges stays outside it; text that replaces a part of it is inside.
    """
    start, end = span
    for old, new in replacements:
        growth = len(new) - (old.end - old.start)
        if old.end <= span.start:
            start += growth
            end += growth
        elif old.start >= span.end:
            break
        else:
            start -= max(0, span.start - old.start)
            end += growth + max(0, old.end - span.end)
    return Span(start, end)
