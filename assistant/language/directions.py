"""Stretches that run against their paragraph, as Latin names and numbers do in Arabic."""

import re
from unicodedata import bidirectional

from assistant.model.text import Span, Text

DIRECTION_MARKS = "\u200f\u200e"  # right to left, left to right

_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "NSM": "^"}
_RIGHTWARD_RUN = re.compile(r"L(?:[^R]*[L9])?\^*|9(?:,?9)*")
_LEFTWARD_RUN = re.compile(r"R(?:[^L]*[R9])?\^*")


def against_direction(text: Text, is_right_to_left: bool) -> list[int]:
    """The indexes of the tags inside such a stretch, and of their partners at its edges."""
    if not text.tags or (text.plain.isascii() and not is_right_to_left):
        return []
    classes = "".join(_CLASSES.get(bidirectional(character), " ") for character in text.plain)
    found = []
    for match in (_RIGHTWARD_RUN if is_right_to_left else _LEFTWARD_RUN).finditer(classes):
        run = Span(*match.span())
        inside = {tag.id for tag in text.tags if run.start < tag.offset < run.end}
        found += [
            index
            for index, tag in enumerate(text.tags)
            if tag.id in inside and run.start <= tag.offset <= run.end
        ]
    return found
