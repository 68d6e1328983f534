"""Reading reference documents, their sentences and their alignments."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from assistant.language.languages import base_language, uses_spaces
from assistant.language.symbols import symbol_key
from assistant.model.bead import Bead
from assistant.model.reference import Counterpart, NewVersion, Reference, Row, Version
from assistant.store.library.rows import AMONG
from assistant.store.named import LibraryFile
from assistant.store.references.beads import is_sure, side_by_side, unpack_beads
from assistant.store.references.schema import CHUNK, LAYOUT, unpack

_VERSION = "v.id, language, v.name, path, size"


class Documents(LibraryFile):
    layout = LAYOUT

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._unpacked = lru_cache(64)(unpack_beads)

    def references(self) -> list[Reference]:
        """All of them, oldest first."""
        return self._where("1")

    def read(self, ids: Iterable[int]) -> list[Reference]:
        """Those that exist, in id order."""
        return self._where(f"d.id {AMONG}", json.dumps([*ids]))

    def reference(self, id: int) -> Reference | None:
        return next(iter(self._where("d.id = ?", id)), None)

    def by_name(self, name: str) -> Reference | None:
        return next(iter(self._where("d.name = ?", name)), None)

    def by_symbol(self, symbol: str) -> Reference | None:
        """Of several, the one in most languages."""
        found = self._where("symbol_key = ?", key) if (key := symbol_key(symbol)) else []
        return max(found, key=lambda reference: len(reference.versions), default=None)

    def versions(self, ids: Iterable[int]) -> list[Version]:
        """Those that are alive, in order."""
        query = f"SELECT {_VERSION} FROM versions v WHERE id {AMONG} ORDER BY id"
        return [_version(*row) for row in self.select(query, json.dumps([*ids]))]

    def version_ids(self, language: str) -> list[int]:
        """Of those alive in any variant of it, in order."""
        query = "SELECT json_group_array(id) FROM versions WHERE language || '-' LIKE ?"
        return sorted(json.loads(self.select(query, f"{base_language(language)}-%")[0][0]))

    def last_sentence(self) -> int:
        """The highest id ever given."""
        return int(self.select("SELECT next_sentence - 1 FROM counter")[0][0])

    def identity(self) -> int:
        """It tells this archive from one that was made in its place."""
        return int(self.select("SELECT stamp FROM changes WHERE revision = 1")[0][0])

    def sentences(self, ids: range) -> list[str]:
        """Those that exist."""
        query = "SELECT id, sentences FROM chunks WHERE id > ? AND id < ? ORDER BY id"
        return [
            sentence
            for first, data in self.select(query, ids.start - CHUNK, ids.stop)
            for sentence in unpack(data)[max(ids.start - first, 0) : ids.stop - first]
        ]

    def text(self, version: Version) -> NewVersion:
        found = self.select("SELECT layout FROM structures WHERE version = ?", version.id)
        layout = [(block, context) for block, context in unpack(found[0][0])] if found else []
        return NewVersion(version.name, version.path, self.sentences(version.sentences), layout)

    def version_of(self, sentence_id: int) -> tuple[Reference, Version] | None:
        """None if it has been removed."""
        holder = "d.id = (SELECT document FROM versions WHERE id <= ? ORDER BY id DESC LIMIT 1)"
        for reference in self._where(holder, sentence_id):
            for version in reference.versions:
                if sentence_id in version.sentences:
                    return reference, version
        return None

    def beads(self, source: Version, target: Version) -> Sequence[Bead]:
        """Between any two versions of one document, by index within them."""
        return self._unpacked(self._packed(source), self._packed(target))

    def rendering(self, sentence_id: int, language: str) -> Counterpart | None:
        """None if its document lacks the language, or leaves the sentence out there."""
        reference, source = self.version_of(sentence_id) or (None, None)
        target = reference.version(language) if reference else None
        if source is None or target is None or source == target:
            return None
        beads = self.beads(source, target)
        at = bisect_right(beads, sentence_id - source.id, key=lambda bead: bead.source.stop)
        if at == len(beads) or not (bead := beads[at]).target:
            return None
        return Counterpart(_ids(source, bead.source), _ids(target, bead.target), is_sure(bead))

    def outline(self, reference: Reference) -> list[tuple[tuple[range, ...], bool]]:
        """Each row's sentence ids in each version, and whether it is sure."""
        first, *others = reference.versions
        if not others:
            return [((range(id, id + 1),), True) for id in first.sentences]
        return [
            (tuple(map(_ids, reference.versions, sides)), not is_doubtful)
            for sides, _, is_doubtful in side_by_side(
                [self.beads(first, other) for other in others]
            )
        ]

    def context(self, sentence_id: int, around: int) -> list[Row]:
        """The sentence's row, with up to so many on either side."""
        if not (found := self.version_of(sentence_id)):
            return []
        reference, version = found
        outline, side = self.outline(reference), reference.versions.index(version)
        at = bisect_right(outline, sentence_id, key=lambda row: row[0][side].stop)
        rows = []
        for sides, sure in outline[max(at - around, 0) : at + around + 1]:
            ids = dict(zip(reference.languages, sides, strict=True))
            texts = {tag: join_sentences(self.sentences(ids[tag]), tag) for tag in ids}
            rows.append(Row(ids, texts, sure))
        return rows

    def _packed(self, version: Version) -> bytes | None:
        found = self.select("SELECT beads FROM structures WHERE version = ?", version.id)
        return found[0][0] if found else None

    def _where(self, condition: str, *values: object) -> list[Reference]:
        found = self.select(
            f"SELECT d.id, d.name, symbol, title, date, doubts, {_VERSION}"
            " FROM documents d CROSS JOIN versions v ON document = d.id"
            f" WHERE {condition} ORDER BY d.id, position",
            *values,
        )
        return [
            Reference(id, name, symbol, title, date, tuple(_version(*r[6:]) for r in rows), doubts)
            for (id, name, symbol, title, date, doubts), rows in groupby(
                found, itemgetter(slice(6))
            )
        ]


def join_sentences(sentences: Iterable[str], language: str) -> str:
    return (" " if uses_spaces(language) else "").join(sentences)


def _version(id: int, language: str, name: str, path: str, size: int) -> Version:
    return Version(id, language, name, path, range(id, id + size))


def _ids(version: Version, indexes: range) -> range:
    return range(version.id + indexes.start, version.id + indexes.stop)
