"""The sure beads of reference documents as units: in their memory, and in a file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from assistant.formats.memories import files
from assistant.model.errors import InputError
from assistant.model.memory import Unit, Variant
from assistant.model.reference import REFERENCE_MEMORY, Reference, Version
from assistant.model.text import Text
from assistant.store.files import replacing
from assistant.store.references import Archive
from assistant.store.references.beads import is_sure
from assistant.store.references.ledger import Ledger
from assistant.store.references.mirror import Mirror, count_stale, next_stale, strike_off
from assistant.store.references.reading import join_sentences
from assistant.workflow.gathering import absolute

Progress = Callable[[int, int], None]

_DOCUMENTS, _SENTENCES = 200, 8000  # at most, in one transaction


def update_memory(progress: Progress = lambda done, total: None) -> None:
    """After any change to the archive, by this process or by one that was killed."""
    with Archive.open() as archive, Mirror.open() as mirror:
        mirror.make(archive)
        done, total = 0, max(count_stale(archive), 1)
        while stale := next_stale(archive, _DOCUMENTS):
            progress(min(done, total), total)
            done += _copy(archive, mirror, stale)
        if done:
            from assistant.memory.index import update_indexes  # slow to load
            from assistant.workflow.lifting import lifting

            update_indexes(mirror, REFERENCE_MEMORY)
            lifting.update_indexes()


def export_references(
    ids: Sequence[int], path: Path, progress: Progress = lambda done, total: None
) -> int:
    """How many units were written."""
    written = 0

    def units(archive: Archive) -> Iterator[Unit]:
        nonlocal written
        for done, id in enumerate(ids):
            progress(done, len(ids))
            for reference in archive.read([id]):
                own, _ = _units(archive, reference)
                written += len(own)
                files.check_writable(path.name, written)
                yield from own

    files.check_writable(path.name, 0)
    with Ledger.open() as archive, replacing(path) as scratch, scratch.open("wb") as output:
        if path.exists() and archive.from_file(str(absolute(path))):
            raise InputError(f"{path} is one of the reference documents. Choose another name.")
        languages = dict.fromkeys(
            tag for id in ids for r in archive.read([id]) for tag in r.languages
        )
        files.write_units(output, path.name, units(archive), [*languages])
    return written


def _copy(archive: Archive, mirror: Mirror, stale: Sequence[tuple[int, str]]) -> int:
    units: dict[str, list[Unit]] = {}
    loose, size = [], 0
    for _, name in stale:
        units[name] = []
        if reference := archive.by_name(name):
            units[name], sentences = _units(archive, reference)
            loose.append((reference, sentences))
            size += sum(len(version.sentences) for version in reference.versions)
        if size > _SENTENCES:
            break
    mirror.put(units)
    strike_off(archive, [ticket for ticket, _ in stale[: len(units)]], loose)
    return len(units)


def _units(archive: Archive, reference: Reference) -> tuple[list[Unit], dict[int, str]]:
    """And the sentences, by id, that no unit holds in all the document's languages.

    Languages that divide the text alike share a unit.
    """
    first, *others = versions = reference.versions
    texts = {version: archive.sentences(version.sentences) for version in versions}
    loose = {id: text for v in versions for id, text in zip(v.sentences, texts[v], strict=False)}
    shared: dict[tuple[int, int], dict[Version, range]] = {}
    for other in others:
        for source, target, _, _ in filter(is_sure, archive.beads(first, other)):
            shared.setdefault((source.start, source.stop), {first: source})[other] = target
    date, units = reference.date and f"{reference.date}T00:00:00Z", []
    for _, sides in sorted(shared.items()):
        variants = []
        for version, side in sides.items():
            text = join_sentences(texts[version][side.start : side.stop], version.language)
            variants.append(Variant(version.language, Text(text)))
            for index in side if len(sides) == len(versions) else ():
                loose.pop(version.id + index, None)
        units.append(Unit(tuple(variants), reference.name, date=date))
    return units, loose
