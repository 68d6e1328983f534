"""What standard XLIFF says of a segment and its codes. Each tool's dialect adds to it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from assistant.formats.blocks import Label
from assistant.formats.labels import known_label
from assistant.formats.package import XML_SPACE, Element
from assistant.formats.passages import code_label
from assistant.formats.xliff.codes import OBJECT, Code
from assistant.formats.xliff.units import Entry, Slot
from assistant.formats.xliff.xml_file import Attributes, XmlFile
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.text import TagKind

# The status of its target, the score of the match behind that, whether it is locked, and notes.
Standing = tuple[Status, int | None, bool, tuple[Note, ...]]

NEW, DRAFT, EDITED, CONFIRMED = Status.NEW, Status.DRAFT, Status.EDITED, Status.CONFIRMED
TOOL = "Foreword"

_SPACES = re.compile(r"[ \t\r\n]+")
_STATES = {"new": DRAFT, "needs-translation": DRAFT, "translated": CONFIRMED}
_SIGNED = ("final", "signed-off")
_UNREVIEWED = ("mt-", "tm-", "leveraged-", "exact-match", "fuzzy-match", "id-match", "rejected-")
_QUALIFIERS = {
    Origin.MEMORY: "exact-match",
    Origin.QUOTATION: "exact-match",
    Origin.REPAIRED: "fuzzy-match",
}
_TYPES = {"b": "bold", "i": "italic", "u": "ulined", "underlined": "ulined"}


class Dialect:
    """XLIFF 1.2, where the segments of a unit share one state."""

    keeps_space = False  # whatever xml:space says
    written_codes: re.Pattern[str] | None = None

    def __init__(self, file: XmlFile) -> None:
        self.file = file

    def spaced(self, source: Element, text: str) -> str:
        """Text of that source or its target. A run of spaces is one, unless it is to be kept."""
        if self.keeps_space or not ("\n" in text or "  " in text or "\t" in text):
            return text
        stated = (element.get(XML_SPACE) for element in (source, *source.iterancestors()))
        return text if next(filter(None, stated), "") == "preserve" else _SPACES.sub(" ", text)

    def is_locked(self, unit: Element) -> bool:
        """Whether a unit that is not to be translated is still a segment."""
        return False

    def standing(self, slot: Slot) -> Standing:
        unit, _, _, target, notes = slot
        if target is None:
            return NEW, None, False, notes
        state = target.get("state")
        if state in _SIGNED:
            status = CONFIRMED
        elif (qualifier := target.get("state-qualifier")) and qualifier.startswith(_UNREVIEWED):
            is_machine = state != "translated" or "mt" in qualifier.split("-")
            status = DRAFT if is_machine and unit.get("approved") != "yes" else CONFIRMED
        elif (status := _STATES.get(state or "", NEW)) is NEW:
            status = CONFIRMED if unit.get("approved") == "yes" else EDITED
        return status, None, False, notes

    def mark(self, entries: Sequence[Entry]) -> Attributes:
        """Writes the statuses of a unit's segments. Returns the attributes for its <target>."""
        weakest = min((e.segment for e in entries), key=lambda s: list(Status).index(s.status))
        unit = entries[0].slot.unit
        if unit.get("approved") == "yes":  # of the text that was there
            self.file.set_attributes(unit, {"approved": "no"})
        return state_of(weakest)

    def label(self, code: Code, kind: TagKind) -> str:
        """A pair that is not known to be formatting gets a label that keeps it from being lost."""
        element = code.element
        if isinstance(element, str):
            return code_label(element) if kind is OBJECT else Label.MARKUP.value
        stated = element.get("ctype") or element.get("subType") or element.get("type") or ""
        return _label(stated, self.native(code, element), kind is OBJECT)

    def native(self, code: Code, element: Element) -> str:
        """What the code stands for in the original document."""
        return (not code.wraps and element.text) or element.get("equiv-text", "")

    def copied(self, element: Element) -> str:
        """A code's markup, for a target."""
        return self.file.whole(element)


def state_of(segment: Segment) -> Attributes:
    state = {NEW: "needs-translation", CONFIRMED: "translated"}.get(segment.status)
    qualifier = _QUALIFIERS.get(segment.origin, "mt-suggestion")
    return {
        "state": state or "needs-review-translation",
        "state-qualifier": qualifier if segment.status is DRAFT else None,
    }


def percent(value: str | None, scale: int = 1) -> int | None:
    try:
        return round(float(value or 0) * scale) or None
    except (ValueError, OverflowError):
        return None


def is_from_memory(segment: Segment) -> bool:
    return segment.origin in _QUALIFIERS


@lru_cache(maxsize=4096)
def _label(stated: str, native: str, is_object: bool) -> str:
    stated = re.sub(r"^(xlf:|x-html-|x-)", "", stated)
    if label := known_label(_TYPES.get(stated, stated), native or f"<{stated}"):
        return label
    if not is_object:
        return Label.MARKUP.value
    return code_label(native) if native.strip() else Label.CODE.value
