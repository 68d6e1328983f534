"""Storing what was read from one file: as new, in place of its earlier text, or not at all."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from assistant.language.languages import base_language
from assistant.model.bead import Bead
from assistant.model.reference import NewVersion, Reference, Version
from assistant.references.pairing import pages
from assistant.references.pairing_facts import facts_of
from assistant.store.references.ledger import Ledger
from assistant.workflow.archive.pairing import Pairer, Warn, separate
from assistant.workflow.archive.reading import Read, Text

_MOST_NOTES = 20  # for one file
_TOGETHER = 100  # documents of a table in one transaction


class Keeper:
    def __init__(self, ledger: Ledger, pairer: Pairer, warn: Warn) -> None:
        self._ledger, self._pairer, self._warn = ledger, pairer, warn
        self.updated: set[int] = set()

    def keep(self, read: Read) -> None:
        if not read.is_aligned:
            ((language, text),) = read.texts[0].versions.items()
            self._keep_alone(language, text, read.stamp)
            return
        for note in read.notes[:_MOST_NOTES]:
            self._warn(note)
        if (more := len(read.notes) - _MOST_NOTES) > 0:
            self._warn(f"{read.path.name} has {more:,} more rows that were skipped.")
        for page in pages(read.texts, _TOGETHER):
            with self._ledger.together():
                for aligned in page:
                    self._keep_aligned(aligned)
        self._ledger.note_file(str(read.path), read.stamp)

    def keep_given(self, reads: Mapping[str, Read]) -> None:
        """The user says that these belong together, so they leave any other document."""
        ledger = self._ledger
        texts = {tag: read.texts[0].versions[tag] for tag, read in reads.items()}
        held = [*filter(None, map(self._earlier, texts.values()))]
        given = {version.id for _, version in held}
        hosts = [
            reference
            for reference, _ in held
            if all(v.id in given or v.language not in texts for v in reference.versions)
        ]
        if host := max(hosts, key=lambda reference: len(reference.versions), default=None):
            rest = (v for v in host.versions if v.id not in given or v.language in texts)
            texts = {version.language: ledger.text(version) for version in rest} | texts
        beads = self._pairer.aligned(texts, host)
        with ledger.together():
            for reference, version in held:
                if reference != host:
                    self._discard(ledger.read([reference.id])[0], version)
            self._store(host, texts, beads)
            for language, read in reads.items():
                ledger.note_file(str(read.path), read.stamp, texts[language].sentences)

    def _keep_alone(self, language: str, text: NewVersion, stamp: str) -> None:
        ledger = self._ledger
        with ledger.together():
            if not (held := self._earlier(text)):
                if twin := next((version for _, version in ledger.with_text(text.sentences)), None):
                    self._warn(f"{text.path} is passed over: it has the same text as {twin.path}.")
                else:
                    self._pairer.add_alone(language, text)
                ledger.note_file(text.path, stamp, text.sentences)
        if held:  # aligning may take long, and others must be able to write meanwhile
            self._renew(*held, language, text)
            ledger.note_file(text.path, stamp, text.sentences)

    def _earlier(self, text: NewVersion) -> tuple[Reference, Version] | None:
        """What was read from that file, or from one with the same text that has gone."""
        for reference in self._ledger.from_file(text.path, text.name):
            return reference, next(v for v in reference.versions if v.path == text.path)
        twins = self._ledger.with_text(text.sentences)
        return next((held for held in twins if not Path(held[1].path).exists()), None)

    def _renew(self, reference: Reference, old: Version, language: str, text: NewVersion) -> None:
        ledger = self._ledger
        if ledger.sentences(old.sentences) == text.sentences:
            with ledger.together():
                ledger.move(old, text.name, text.path)
                if old.path != text.path:
                    self._pairer.announce(reference, old._replace(path=text.path))
            return
        if base_language(language) == base_language(old.language):
            texts = {v.language: text if v == old else ledger.text(v) for v in reference.versions}
            self._store(reference, texts, self._pairer.aligned(texts, reference))
        else:
            with ledger.together():
                self._discard(reference, old)
                self._pairer.add_alone(language, text)

    def _keep_aligned(self, text: Text) -> None:
        """Another table may hold the same document in other languages."""
        ledger, first = self._ledger, next(iter(text.versions.values()))
        twins = ledger.with_text(first.sentences, first.name)
        agreeing = (twin for twin, _ in twins if self._agrees(twin, text.versions))
        earlier = next(chain(ledger.from_file(first.path, first.name), agreeing), None)
        texts = dict(text.versions)
        for version in earlier.versions if earlier else ():
            if version.path != first.path and version.language not in texts:
                texts[version.language] = ledger.text(version)
        self._store(earlier, texts, self._pairer.aligned(texts, earlier, text.beads), seeks=False)

    def _agrees(self, reference: Reference, texts: Mapping[str, NewVersion]) -> bool:
        shared = (version for version in reference.versions if version.language in texts)
        return all(
            self._ledger.sentences(v.sentences) == texts[v.language].sentences for v in shared
        )

    def _discard(self, reference: Reference, version: Version) -> None:
        is_lone = len(reference.versions) == 1
        self._ledger.remove(reference if is_lone else separate(self._ledger, reference, version))

    def _store(
        self,
        earlier: Reference | None,
        texts: Mapping[str, NewVersion],
        beads: Mapping[str, list[Bead]],
        *,
        seeks: bool = True,
    ) -> None:
        """Versions whose text is as it was keep their ids."""
        ledger = self._ledger
        kept: dict[str, NewVersion | Version] = dict(texts)
        for old in earlier.versions if earlier else ():
            new = texts.get(old.language)
            if new and new.sentences == ledger.sentences(old.sentences):
                kept[old.language] = old._replace(name=new.name, path=new.path)
        language, first = next(iter(texts.items()))
        symbol, title, date = facts_of(first, language)
        with ledger.together():
            if earlier is None:
                stored = ledger.add(first.name, symbol, kept, beads, title=title, date=date)
            else:
                stored = ledger.change(earlier, kept, beads)
                ledger.describe(stored, symbol or stored.symbol, title, date or stored.date)
                if {v.id for v in stored.versions} != {v.id for v in earlier.versions}:
                    self.updated.add(stored.id)
            for version in stored.versions if seeks else ():
                if isinstance(kept[version.language], NewVersion):
                    self._pairer.announce(stored, version)
