"""The structure of XLIFF 1.0 to 1.2: units, whose segments are marked inside their text."""

from collections.abc import Iterator, Mapping, Sequence

from assistant.formats.markup import XML, escaped
from assistant.formats.package import XML_SPACE, Element, local_name, namespace
from assistant.formats.xliff.dialect import Dialect
from assistant.formats.xliff.units import Entry, Slot, note_in
from assistant.model.segment import Note


class Version1:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self._file = dialect, dialect.file
        self._namespace = namespace(self._file.root)
        self._waiting: tuple[Note, ...] = ()  # of a file or group, for its first segment

    def languages(self, file: Element) -> tuple[str | None, str | None]:
        target = file.get("target-language")
        if not target and (first := file.find(".//{*}trans-unit/{*}target")) is not None:
            target = first.get(f"{XML}lang")
        return file.get("source-language"), target

    def state_language(self, file: Element, language: str) -> None:
        if not file.get("target-language"):
            self._file.set_attributes(file, {"target-language": language})

    def slots(self, file: Element) -> Iterator[Slot]:
        notes = file.iterfind("{*}header/{*}note")
        self._waiting = tuple(note for n in notes for note in note_in(n, n.get("from")))
        for body in file.iterchildren("{*}body"):
            yield from self._slots_in(body, "yes")

    def _slots_in(self, parent: Element, translate: str) -> Iterator[Slot]:
        unit_tag, source_tag, target_tag, segmented_tag, note_tag = (
            self._namespace + name
            for name in ("trans-unit", "source", "target", "seg-source", "note")
        )
        for unit in parent:
            if (tag := unit.tag) != unit_tag:
                if tag == note_tag:
                    self._waiting += note_in(unit, unit.get("from"))
                elif local_name(unit) in ("group", "bin-unit"):
                    yield from self._slots_in(unit, unit.get("translate", translate))
                continue
            if unit.get("translate", translate) == "no" and not self.dialect.is_locked(unit):
                continue
            source = target = segmented = None
            notes, self._waiting = self._waiting, ()
            for element in unit[:]:  # a slice is quicker than an iterator
                if (tag := element.tag) == source_tag:
                    source = element
                elif tag == target_tag:
                    target = element
                elif tag == segmented_tag:
                    segmented = element
                elif tag == note_tag:
                    notes += note_in(element, element.get("from"))
            if source is None:
                raise self._file.broken("a unit has no source", unit)
            if segmented is not None and (marks := _segments(segmented)):
                translated = {} if target is None else _by_id(_segments(target))
                # A tool that knows no segments has translated the unit as a whole.
                if translated or not _has_text(target):
                    for id, mark in _by_id(marks).items():
                        yield Slot(unit, mark, translated.get(id), target, notes)
                    continue
            yield Slot(unit, source, target, target, notes)

    def write(self, entries: Sequence[Entry], language: str | None) -> None:
        """Takes all the segments of one unit."""
        file, (unit, source, _, target, *_) = self._file, entries[0].slot
        state = self.dialect.mark(entries)
        contents = {e.slot.source: e.content for e in entries if e.content is not None}
        segmented = unit.find("{*}seg-source")
        content = None  # of the whole target
        if local_name(source) == "source":
            content = contents.get(source)
        elif target is not None and _segments(target):
            self._fill(entries, target)
        elif segmented is not None:
            content = self._skeleton(segmented, contents)
        if target is not None:
            file.set_attributes(target, state)
            if content is not None:
                file.set_content(target, content)
        elif content is not None:
            source = next(unit.iterchildren("{*}source"))
            stated = source.get(f"{XML}lang") and language
            values = {f"{XML}lang": stated, XML_SPACE: source.get(XML_SPACE), **state}
            last = source if segmented is None else segmented
            file.insert_after(
                last, file.new_element("target", last, values, content), indented=True
            )

    def _fill(self, entries: Sequence[Entry], target: Element) -> None:
        """A segment that the target lacks goes after the one before it."""
        file, before = self._file, None
        for (_, mark, translated, *_), _, content, _ in entries:
            if translated is not None:
                before = translated
                if content is not None:
                    file.set_content(translated, content)
            elif content:
                xml = file.start_tag(mark) + content + file.end_tag(mark)
                if before is None:
                    file.insert_before(_segments(target)[0], xml + _space(mark))
                else:
                    file.insert_after(before, _space(mark.getprevious()) + xml)

    def _skeleton(self, parent: Element, contents: Mapping[Element, str]) -> str:
        """All that stands around the segments of a source, with these translations for them."""
        xml = escaped(parent.text or "")
        for element in parent:
            if element in contents or (_is_segment(element) and _has_text(element)):
                inside = contents.get(element, "")
            elif _segments(element):
                inside = self._skeleton(element, contents)
            else:
                xml += self.dialect.copied(element) + escaped(element.tail or "")
                continue
            xml += self._file.start_tag(element) + inside + self._file.end_tag(element)
            xml += escaped(element.tail or "")
        return xml


def _is_segment(element: Element) -> bool:
    return element.get("mtype") == "seg"


def _segments(parent: Element) -> list[Element]:
    """Not those of a subflow, which belongs to its code."""
    found = []
    for element in parent:
        if _is_segment(element):
            found.append(element)
        elif len(element) and local_name(element) in ("g", "mrk"):
            found += _segments(element)
    return found


def _by_id(marks: Sequence[Element]) -> dict[str | int, Element]:
    """By position, where they have no ids to tell them apart."""
    by_id: dict[str | int, Element] = {mark.get("mid", ""): mark for mark in marks}
    return by_id if len(by_id) == len(marks) and "" not in by_id else dict(enumerate(marks))


def _has_text(element: Element | None) -> bool:
    """Outside the codes that hold the original's markup."""
    if element is None:
        return False
    return bool((element.text or "").strip()) or any(
        (inner.tail or "").strip() or (local_name(inner) in ("g", "mrk") and _has_text(inner))
        for inner in element
    )


def _space(element: Element | None) -> str:
    tail = "" if element is None else element.tail or ""
    return escaped(tail) if tail.isspace() else ""
