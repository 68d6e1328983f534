"""Where a file's segments stand, and what it says of them."""

from typing import NamedTuple

from assistant.formats.package import Element
from assistant.model.segment import Note, Segment


class Slot(NamedTuple):
    """The elements of one segment."""

    unit: Element
    source: Element  # these two hold its text
    target: Element | None
    stating: Element | None  # has the standard state: the <target> in 1.2, the <segment> in 2.x
    notes: tuple[Note, ...]  # of its unit, and of any file or group that it opens


class Entry(NamedTuple):
    """A segment on its way into its slot."""

    slot: Slot
    segment: Segment
    content: str | None = None  # XML, where the target's text has changed
    is_changed: bool = False  # in text or status


def note_in(element: Element, author: str | None = None) -> tuple[Note, ...]:
    text = "".join(map(str, element.itertext())).strip()
    return (Note(text, author or ""),) if text else ()
