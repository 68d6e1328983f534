"""An XLIFF file of any version and dialect, as a document."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

from assistant.formats.blocks import Block
from assistant.formats.collector import uncollected
from assistant.formats.package import Element, local_name, namespace
from assistant.formats.xliff import memoq, phrase, trados
from assistant.formats.xliff.codes import Content, Key, unwrapped
from assistant.formats.xliff.composing import codes_in, compose, written
from assistant.formats.xliff.dialect import NEW, Dialect
from assistant.formats.xliff.languages import Languages, choose_languages
from assistant.formats.xliff.texts import Texts
from assistant.formats.xliff.units import Entry, Slot
from assistant.formats.xliff.version1 import Version1
from assistant.formats.xliff.version2 import Dialect2, Version2
from assistant.formats.xliff.xml_file import XmlFile
from assistant.model.document import Notice, NoticeKind
from assistant.model.errors import InputError
from assistant.model.segment import Place, Segment, Status
from assistant.model.text import Text

_DIALECTS: dict[str, type[Dialect]] = {
    trados.NAMESPACE: trados.Trados,
    memoq.NAMESPACE: memoq.MemoQ,
    phrase.NAMESPACE: phrase.Phrase,
}


class Xliff:
    def __init__(self, name: str, data: bytes, asked: Languages = (None, None)) -> None:
        self._file = XmlFile(name, data)
        root = self._file.root
        if local_name(root) != "xliff" or not (files := list(root.iterchildren("{*}file"))):
            raise InputError(
                f"{name}, line {root.sourceline}: this is not XLIFF, which has an <xliff> element "
                "with a <file> in it. Ask for a new copy of it."
            )
        self._version = _version(self._file)
        self.dialect = self._version.dialect
        if len(set(map(self._version.languages, files))) > 1:  # an empty one has no say
            files = [file for file in files if any(self._version.slots(file))] or files
        stated = [self._version.languages(file) for file in files]
        choice = choose_languages(name, asked, stated)
        self.languages, self.other_languages = choice.languages, choice.others
        self.notices = [*choice.notices(name), *self._notices()]
        self._files = [files[index] for index in choice.parts]
        with uncollected():
            self.blocks = [block for _, block in self.read()]

    def read(self) -> Iterator[tuple[Slot, Block]]:
        """Slots are found again when they are needed, which costs less than keeping them."""
        dialect = self.dialect
        standing, spaced, has_written_codes = (
            dialect.standing,
            dialect.spaced,
            dialect.written_codes,
        )
        for slot in chain.from_iterable(map(self._version.slots, self._files)):
            source, target = slot.source, slot.target
            if is_coded := len(source):
                source, target = unwrapped(source, target)
                is_coded = len(source)
            if is_coded or has_written_codes or (target is not None and len(target)):
                texts, _ = self.texts(slot)
                text, translation = texts.source, texts.target
                if not texts.source_side.has_text:
                    continue
            else:
                if not (plain := (source.text or "").strip()):
                    continue
                text = Text(spaced(source, plain))
                plain = "" if target is None else (target.text or "").strip()
                translation = Text(spaced(source, plain)) if plain else None
            status, score, is_locked, notes = standing(slot)
            yield slot, Block(text, "", translation, False, status, score, is_locked, notes)

    def texts(self, slot: Slot, *, framed: bool = False) -> tuple[Texts, list[Element]]:
        """With the annotations of its target. Framed texts show every code as a tag."""
        spaced, pattern = partial(self.dialect.spaced, slot.source), self.dialect.written_codes
        source, target = (
            Content(slot.source, spaced, pattern),
            Content(slot.target, spaced, pattern),
        )
        return Texts(source.row, target.row, self.dialect.label, not framed), target.annotations

    def write_segments(self, segments: Mapping[int, Segment]) -> tuple[bytes, list[int]]:
        repaired: list[int] = []
        language = self.languages[1]
        slots = [slot for slot, _ in self.read()]
        for unit, own in groupby(enumerate(slots), lambda item: item[1].unit):
            entries = self._entries(dict(own), segments, repaired)
            if any(entry.is_changed for entry in entries):
                self._version.write(entries, language)
                if language:
                    self._version.state_language(next(unit.iterancestors("{*}file")), language)
        return self._file.save(), repaired

    def _entries(
        self, slots: Mapping[int, Slot], segments: Mapping[int, Segment], repaired: list[int]
    ) -> list[Entry]:
        """For the segments of one unit."""
        entries = []
        moved: set[Key] | None = None
        for index, slot in slots.items():
            block = self.blocks[index]
            before = block.segment(0, block.text, Place(index, 0, 0))
            segment = _settled(segments.get(index, before))
            content = None
            if segment.target != before.target:
                moved = self._moved(slots.values()) if moved is None else moved
                texts, annotations = self.texts(slot)
                row, is_repaired = (
                    compose(texts, segment.target, moved) if segment.target else ([], False)
                )
                content = written(self._file, row, annotations, self.dialect.copied)
                repaired += [segment.number] * is_repaired
            is_changed = content is not None or segment.status is not before.status
            entries.append(Entry(slot, segment, content, is_changed))
        return entries

    def _moved(self, slots: Collection[Slot]) -> set[Key]:
        """The codes that a unit's targets hold in another segment than its sources do."""
        sources: set[Key] = set()
        strays: set[Key] = set()
        for slot in slots if len(slots) > 1 else ():
            texts, _ = self.texts(slot, framed=True)
            own = {code.key for code in codes_in(texts.source_side.row)}
            sources |= own
            strays |= {code.key for code in codes_in(texts.target_side.row)} - own
        # Trados gives all the text that is formatted alike one id.
        return set() if isinstance(self.dialect, trados.Trados) else sources & strays

    def _notices(self) -> Iterator[Notice]:
        name, root = self._file.name, self._file.root
        if self._file.cleaning_note:
            yield Notice(
                NoticeKind.LEFT_OUT,
                f"{name} holds control characters that XML forbids. They are not shown.",
            )
        if next(root.iter(f"{namespace(root)}sub"), None) is not None:
            yield Notice(
                NoticeKind.LEFT_OUT, f"The text inside the tags of {name} is not translated."
            )
        if root.find("{*}doc-info/{*}rev-defs/*") is not None:
            yield Notice(
                NoticeKind.TRACKED_CHANGES,
                f"{name} has tracked changes. A segment that you change has its own accepted.",
            )


def _version(file: XmlFile) -> Version1 | Version2:
    root = file.root
    if root.get("version", "").startswith("2") or ":document:2" in namespace(root):
        return Version2(Dialect2(file))
    known = (_DIALECTS[uri] for uri in root.nsmap.values() if uri in _DIALECTS)
    return Version1(next(known, Dialect)(file))


def _settled(segment: Segment) -> Segment:
    """With a status that agrees with its having a target or none."""
    if segment.target is None or segment.target.is_empty:
        return replace(segment, target=None, status=NEW)
    return replace(segment, status=Status.EDITED) if segment.status is NEW else segment
