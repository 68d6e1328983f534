"""Trados SDLXLIFF: a unit describes its segments in a list of their own."""

import re
import uuid
from collections.abc import Sequence
from functools import cached_property

from assistant.formats.markup import attributes
from assistant.formats.package import Element
from assistant.formats.xliff.codes import Code
from assistant.formats.xliff.dialect import (
    CONFIRMED,
    DRAFT,
    EDITED,
    NEW,
    TOOL,
    Dialect,
    Standing,
    is_from_memory,
    percent,
)
from assistant.formats.xliff.units import Entry, Slot, note_in
from assistant.formats.xliff.xml_file import Attributes, XmlFile
from assistant.model.segment import Note

NAMESPACE = "http://sdl.com/FileTypes/SdlXliff/1.0"

_SDL = f"{{{NAMESPACE}}}"
_CONFIRMED = ("Translated", "ApprovedTranslation", "ApprovedSignOff")
_ORIGIN = ("origin", "origin-system", "percent", "struct-match", "text-match")
_FORMATTING = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "superscript": "sup",
    "subscript": "sub",
}


class Trados(Dialect):
    keeps_space = True

    def __init__(self, file: XmlFile) -> None:
        super().__init__(file)
        self._unit: Element | None = None
        self._definitions: dict[str | None, Element] = {}  # of that unit's segments
        self._tags: dict[Element | None, dict[str | None, str]] = {}  # by <file> and id
        self._copies = 0
        self._comments = {
            group.get("id"): [
                note
                for comment in group.iter("{*}Comment")
                for note in note_in(comment, comment.get("user"))
            ]
            for group in file.root.iterfind(f"{_SDL}doc-info/{_SDL}cmt-defs/*")
        }
        self._commented: set[Element] = set()

    def standing(self, slot: Slot) -> Standing:
        notes = slot.notes + self._notes(slot) if self._comments else slot.notes
        if (definition := self._definition(slot)) is None:
            return *super().standing(slot)[:3], notes
        level = definition.get("conf", "")
        is_typed = definition.get("origin") == "interactive" and not level.startswith("Rejected")
        status = CONFIRMED if level in _CONFIRMED else EDITED if is_typed else DRAFT
        return status, percent(definition.get("percent")), definition.get("locked") == "true", notes

    def mark(self, entries: Sequence[Entry]) -> Attributes:
        definitions = [self._definition(entry.slot) for entry in entries]
        for entry, definition in zip(entries, definitions, strict=True):
            if definition is not None and entry.is_changed:
                level = {NEW: None, CONFIRMED: "Translated"}.get(entry.segment.status, "Draft")
                self.file.set_attributes(definition, {"conf": level})
                if entry.content is not None or entry.segment.status is not CONFIRMED:
                    self._set_origin(definition, entry)
        return super().mark(entries) if None in definitions else {}

    def native(self, code: Code, element: Element) -> str:
        file = next(element.iterancestors("{*}file"), None)
        if file is not None and file not in self._tags:
            tags = file.iterfind(f"{{*}}header/{_SDL}tag-defs/*")
            self._tags[file] = {tag.get("id"): _native(tag) for tag in tags}
        return self._tags.get(file, {}).get(element.get("id")) or super().native(code, element)

    def copied(self, element: Element) -> str:
        """Locked content stands in units of its own: one for the source, one for the target."""
        held = self._locked_content.get(original := element.get("xid"))
        if held is None or next(element.iterancestors("{*}target"), None) is not None:
            return super().copied(element)
        self._copies += 1
        id = f"lockTU_{uuid.uuid5(uuid.NAMESPACE_OID, f'{original} {self._copies}')}"
        start = self.file.start_tag(held, {"id": id})
        self.file.insert_after(held, start + self.file.content(held) + self.file.end_tag(held))
        return f"{self.file.start_tag(element, {'xid': id})[:-1]}/>"

    @cached_property
    def _locked_content(self) -> dict[str | None, Element]:
        units = self.file.root.iter("{*}trans-unit")
        return {id: unit for unit in units if (id := unit.get("id", "")).startswith("lockTU_")}

    def _definition(self, slot: Slot) -> Element | None:
        if slot.unit is not self._unit:
            self._unit = slot.unit
            self._definitions = {seg.get("id"): seg for seg in slot.unit.iter(f"{_SDL}seg")}
        return self._definitions.get(slot.source.get("mid", "").replace("_x0020_", " "))

    def _notes(self, slot: Slot) -> tuple[Note, ...]:
        """The first segment of a file or unit also shows the comments on all of that."""
        ids = []
        for header in (
            *(f.find("{*}header") for f in slot.unit.iterancestors("{*}file")),
            slot.unit,
        ):
            if header is not None and header not in self._commented:
                self._commented.add(header)
                ids += [comment.get("id") for comment in header.iter(f"{_SDL}cmt")]
        for side in (slot.source, slot.target):
            ids += [] if side is None else [m.get(f"{_SDL}cid") for m in side.iter("{*}mrk")]
        return tuple(note for id in dict.fromkeys(ids) for note in self._comments.get(id, ()))

    def _set_origin(self, definition: Element, entry: Entry) -> None:
        """The match that was there goes into the segment's history, as it does in Trados."""
        segment = entry.segment
        origin: dict[str, str | None] = dict.fromkeys(_ORIGIN)
        if segment.status is NEW:
            origin["origin"] = "not-translated"
        elif segment.status is not DRAFT:
            origin |= {"origin": "interactive", "percent": definition.get("percent")}
        elif is_from_memory(segment):
            score = segment.score and str(min(segment.score, 100))
            origin |= {"origin": "tm", "origin-system": TOOL, "percent": score or None}
        else:
            origin |= {"origin": "mt", "origin-system": TOOL}
        self.file.set_attributes(definition, origin)

        old = {name: value for name in _ORIGIN if (value := definition.get(name))}
        if old.get("origin", "not-translated") not in ("not-translated", origin["origin"]):
            earlier = definition.find(f"{_SDL}prev-origin")
            history = "" if earlier is None else self.file.whole(earlier)
            name = self.file.end_tag(definition)[2:].removesuffix("seg>") + "prev-origin"
            rest = self.file.content(definition).replace(history, "", 1)
            self.file.set_content(definition, f"<{name}{attributes(old)}>{history}</{name}>{rest}")


def _native(tag: Element) -> str:
    """Word's formatting is given as the HTML that does the same."""
    code = (tag[0].text or "") if len(tag) else ""
    if not code.startswith("<cf "):
        return code
    names = re.findall(r"(\w+)=(?!false)", code.lower())
    return f"<{next((_FORMATTING[name] for name in names if name in _FORMATTING), 'font')}>"
