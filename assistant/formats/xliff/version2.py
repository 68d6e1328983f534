"""The structure of XLIFF 2.x: units that list their segments, each with its own state."""

from collections.abc import Iterator, Sequence

from assistant.formats.markup import XML
from assistant.formats.package import XML_SPACE, Element, child, local_name
from assistant.formats.xliff.codes import Code
from assistant.formats.xliff.dialect import CONFIRMED, DRAFT, EDITED, Dialect, Standing
from assistant.formats.xliff.units import Entry, Slot, note_in
from assistant.formats.xliff.xml_file import Attributes
from assistant.language.languages import is_right_to_left
from assistant.model.segment import Note, Segment

# The standard has one state for all that is not yet translated, and lets a tool say more.
_SUBSTATES = {DRAFT: "foreword:draft", EDITED: "foreword:edited"}


class Dialect2(Dialect):
    def standing(self, slot: Slot) -> Standing:
        _, source, target, segment, notes = slot
        state = None if segment is None else segment.get("state")
        if segment is not None and state == "initial":
            status = EDITED if segment.get("subState") == _SUBSTATES[EDITED] else DRAFT
        else:
            status = CONFIRMED if state in ("translated", "reviewed", "final") else EDITED
        for side in (source, target):
            if side is not None and len(side):
                comments = (e.get("value") for e in side.iter() if e.get("type") == "comment")
                notes += tuple(Note(text) for text in comments if text and Note(text) not in notes)
        return status, None, False, notes

    def mark(self, entries: Sequence[Entry]) -> Attributes:
        for slot, segment, _, is_changed in entries:
            if is_changed and slot.stating is not None:
                self.file.set_attributes(slot.stating, state_of(segment))
        return {}

    def native(self, code: Code, element: Element) -> str:
        if reference := element.get("dataRef") or element.get("dataRefStart"):
            for unit in element.iterancestors("{*}unit"):
                for data in unit.iterfind("{*}originalData/*"):
                    if data.get("id") == reference:
                        return data.text or ""
        stated = element.get("disp") or element.get("dispStart") or element.get("equiv")
        return stated or (not code.wraps and element.text) or ""


def state_of(segment: Segment) -> Attributes:
    state = "translated" if segment.status is CONFIRMED else "initial"
    return {"state": state, "subState": _SUBSTATES.get(segment.status)}


class Version2:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self._file = dialect, dialect.file
        self._waiting: tuple[Note, ...] = ()  # of a file or group, for its first segment

    def languages(self, file: Element) -> tuple[str | None, str | None]:
        return self._file.root.get("srcLang"), self._file.root.get("trgLang")

    def state_language(self, file: Element, language: str) -> None:
        if not self._file.root.get("trgLang"):
            self._file.set_attributes(self._file.root, {"trgLang": language})
            if is_right_to_left(language):
                self._file.set_attributes(file, {"trgDir": file.get("trgDir", "rtl")})

    def slots(self, file: Element) -> Iterator[Slot]:
        self._waiting = ()
        return self._slots_in(file, "yes")

    def _slots_in(self, parent: Element, translate: str) -> Iterator[Slot]:
        translate = parent.get("translate", translate)
        for element in parent:
            name = local_name(element)
            if name == "unit":
                yield from self._slots_of(element, element.get("translate", translate))
            elif name == "group":
                yield from self._slots_in(element, translate)
            elif name == "notes":
                self._waiting += _notes(element)

    def _slots_of(self, unit: Element, translate: str) -> Iterator[Slot]:
        notes: tuple[Note, ...] = ()
        spans: dict[str | None, str] = {None: translate}  # open ones, each saying yes or no
        for part in unit[:]:
            name = local_name(part)
            if name == "notes":
                notes += _notes(part)
            if name != "segment" and name != "ignorable":
                continue
            source = target = None
            for element in part[:]:
                if (side := local_name(element)) == "source":
                    source = element
                elif side == "target":
                    target = element
            if source is None:
                raise self._file.broken("a segment has no source", part)
            is_plain = len(spans) == 1 and not len(source)
            is_due = translate != "no" if is_plain else _is_translatable(source, spans)
            if is_due and name == "segment":
                yield Slot(unit, source, target, part, self._waiting + notes)
                self._waiting = ()

    def write(self, entries: Sequence[Entry], language: str | None) -> None:
        """Takes all the segments of one unit."""
        self.dialect.mark(entries)
        for (_, source, target, *_), _, content, _ in entries:
            if content == "" and target is not None and not target.get("order"):
                self._file.remove(target)  # an empty one would be merged as no text at all
            elif content is not None and target is not None:
                self._file.set_content(target, content)
            elif content is not None:
                self._add_target(source, content, language)
        if any(entry.content for entry in entries):
            # The other end of a code may stand in a part that has nothing to translate.
            offered = {entry.slot.source for entry in entries}
            for part in entries[0].slot.unit.iterchildren("{*}segment", "{*}ignorable"):
                for source in part.iterchildren("{*}source"):
                    if source not in offered and len(source) and child(part, "target") is None:
                        self._add_target(source, self._file.content(source), language)

    def _add_target(self, source: Element, content: str, language: str | None) -> None:
        states_language = any(e.get(f"{XML}lang") for e in (source, *source.iterancestors()))
        language = self._file.root.get("trgLang") or language
        values = {f"{XML}lang": language if states_language else None}
        values[XML_SPACE] = source.get(XML_SPACE)
        target = self._file.new_element("target", source, values, content)
        self._file.insert_after(source, target, indented=True)


def _notes(notes: Element) -> tuple[Note, ...]:
    return tuple(note for element in notes for note in note_in(element))


def _is_translatable(parent: Element, spans: dict[str | None, str]) -> bool:
    """Whether any of its text is. It notes the annotations that reach into later segments."""

    def counts(text: str | None) -> bool:
        return bool(text and text.strip()) and next(reversed(spans.values())) != "no"

    found = counts(parent.text)
    for element in parent:
        name, id, translate = local_name(element), element.get("id", ""), element.get("translate")
        if translate and name in ("sm", "mrk"):
            spans[id] = translate
        found |= _is_translatable(element, spans)
        if name in ("em", "mrk"):
            spans.pop(element.get("startRef", id), None)
        found |= counts(element.tail)
    return found
