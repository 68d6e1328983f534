"""Phrase's MXLIFF: each unit is a segment, whose codes are written as text: {1>like this<1}."""

import re
from collections.abc import Sequence

from assistant.formats.xliff.codes import OBJECT, Code
from assistant.formats.xliff.dialect import (
    CONFIRMED,
    DRAFT,
    EDITED,
    Dialect,
    Standing,
    is_from_memory,
    percent,
)
from assistant.formats.xliff.units import Entry, Slot, note_in
from assistant.formats.xliff.xml_file import Attributes, XmlFile
from assistant.model.text import TagKind

NAMESPACE = "http://www.memsource.com/mxlf/2.0"

_M = f"{{{NAMESPACE}}}"
_FORMATTING = {"b": "bold", "i": "italic", "u": "underline", "^": "superscript", "_": "subscript"}
_PAIR = r"(\d+|[biu^_]{1,4})"


class Phrase(Dialect):
    keeps_space = True
    written_codes = re.compile(rf"\{{{_PAIR}>|<{_PAIR}\}}|\{{(\d+|j)\}}")

    def __init__(self, file: XmlFile) -> None:
        super().__init__(file)
        self._step = percent(file.root.get(f"{_M}level")) or 1  # of the job's workflow

    def standing(self, slot: Slot) -> Standing:
        unit = slot.unit
        if (confirmed := unit.get(f"{_M}confirmed")) is None:
            return super().standing(slot)
        step = percent(confirmed) or 0  # at which it was last confirmed
        is_inserted = unit.get(f"{_M}trans-origin", "null") != "null"
        if step >= self._step:
            status = CONFIRMED
        else:
            is_typed = step or unit.get(f"{_M}level-edited") == "true" or not is_inserted
            status = EDITED if is_typed else DRAFT
        score = percent(stated := unit.get(f"{_M}score"), 100)
        score = percent(stated) if score and score > 101 else score  # some files give percentages
        comments = (note for comment in unit.iter(f"{_M}comment") for note in note_in(comment))
        return status, score, unit.get(f"{_M}locked") == "true", (*slot.notes, *comments)

    def mark(self, entries: Sequence[Entry]) -> Attributes:
        (unit, *_), segment, content, _ = entries[0]
        if unit.get(f"{_M}confirmed") is None:
            return super().mark(entries)
        values = {"confirmed": str(self._step if segment.status is CONFIRMED else 0)}
        if segment.status is DRAFT:
            origin = "tm" if is_from_memory(segment) else "mt"
            values |= {"trans-origin": origin, "level-edited": "false"}
        elif content is not None or segment.status is EDITED:
            values["level-edited"] = "true"
        self.file.set_attributes(unit, {_M + name: value for name, value in values.items()})
        return {}

    def label(self, code: Code, kind: TagKind) -> str:
        is_pair = isinstance(code.element, str) and kind is not OBJECT
        return (is_pair and _FORMATTING.get(code.key[0][0])) or super().label(code, kind)
