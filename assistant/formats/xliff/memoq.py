"""memoQ's XLIFF: each unit is a segment, with its status in an attribute."""

from collections.abc import Sequence

from assistant.formats.package import Element
from assistant.formats.xliff.dialect import (
    CONFIRMED,
    DRAFT,
    EDITED,
    NEW,
    Dialect,
    Standing,
    is_from_memory,
    percent,
)
from assistant.formats.xliff.units import Entry, Slot, note_in
from assistant.formats.xliff.xml_file import Attributes

NAMESPACE = "MQXliff"

_MQ = f"{{{NAMESPACE}}}"
_STATUSES = {
    NEW: "NotStarted",
    DRAFT: "MachineTranslated",
    EDITED: "PartiallyEdited",
    CONFIRMED: "ManuallyConfirmed",
}


class MemoQ(Dialect):
    keeps_space = True

    def is_locked(self, unit: Element) -> bool:
        return unit.get(f"{_MQ}locked", "false") != "false"

    def standing(self, slot: Slot) -> Standing:
        unit = slot.unit
        if (stated := unit.get(f"{_MQ}status")) is None:
            status = super().standing(slot)[0]
        elif stated.endswith(("Confirmed", "Proofread")):
            status = CONFIRMED
        else:
            status = EDITED if stated.endswith("Edited") else DRAFT
        comments = [
            note
            for comment in unit.iterfind(f"{_MQ}comments/{_MQ}comment")
            if comment.get("deleted") != "true"
            for note in note_in(comment, comment.get("creatoruser"))
        ]
        # memoQ writes each comment as a note too, but without its author.
        notes = [note for note in slot.notes if all(note.text != c.text for c in comments)]
        return status, percent(unit.get(f"{_MQ}percent")), self.is_locked(unit), (*notes, *comments)

    def mark(self, entries: Sequence[Entry]) -> Attributes:
        (unit, *_), segment, *_ = entries[0]
        if unit.get(f"{_MQ}status") is None:
            return super().mark(entries)
        values = {f"{_MQ}status": _STATUSES[segment.status], f"{_MQ}segmentproofread": None}
        if segment.status is DRAFT and is_from_memory(segment):
            values |= {f"{_MQ}status": "PreTranslated", f"{_MQ}percent": str(segment.score or 0)}
        self.file.set_attributes(unit, values)
        return {}
