"""The library's reference documents, for the commands and the window."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.languages import parse_language as parse_language
from assistant.model.errors import InputError
from assistant.model.reference import Reference, Version
from assistant.store.references import Archive
from assistant.store.references.catalogue import count_documents, find_documents
from assistant.store.references.ledger import Ledger
from assistant.store.references.mirror import count_stale
from assistant.store.references.reading import join_sentences as join_sentences

if TYPE_CHECKING:
    from assistant.workflow.archive.adding import Added

Progress = Callable[[int, int], None]

_PAGE = 500


class Wanted(NamedTuple):
    words: str = ""  # each is part of a name, symbol, title, date or file name
    doubtful: bool = False
    lone: bool = False  # in one language


class Stock(NamedTuple):
    references: list[Reference]  # the newest of those wanted
    documents: int
    doubtful: int
    lone: int
    is_unsettled: bool  # the memory has yet to follow a change


class Spread(NamedTuple):
    """A document in all its languages."""

    reference: Reference
    rows: Sequence[tuple[tuple[range, ...], bool]]  # sentence ids by version, and whether sure
    sentences: dict[int, str]


def find_ids(wanted: Wanted) -> list[int]:
    """Oldest first."""
    with Archive.open() as archive:
        return find_documents(archive, **wanted._asdict())[::-1]


def read_references(ids: Sequence[int]) -> Iterator[Reference]:
    with Archive.open() as archive:
        for start in range(0, len(ids), _PAGE):
            yield from archive.read(ids[start : start + _PAGE])


def stock(wanted: Wanted, limit: int) -> Stock:
    with Archive.open() as archive:
        newest = archive.read(find_documents(archive, **wanted._asdict(), limit=limit))[::-1]
        return Stock(newest, *count_documents(archive), count_stale(archive) > 0)


def named(name: str) -> Reference:
    """By its name or symbol, or the name of one of its files."""
    with Archive.open() as archive:
        if found := archive.by_name(name) or archive.by_symbol(name):
            return found
        near = archive.read(find_documents(archive, name, limit=_PAGE))
    holders = [r for r in near if any(version.name == name for version in r.versions)]
    if len(holders) == 1:
        return holders[0]
    hint = f" Did you mean: {', '.join(r.name for r in near[:5])}?" if near else ""
    if holders:
        raise InputError(f"Several reference documents have a file called “{name}”.{hint}")
    raise InputError(f"There is no reference document called “{name}”.{hint}")


def spread(reference: int) -> Spread:
    with Archive.open() as archive:
        return _spread(archive, archive.reference(reference))


def spread_around(sentence_id: int) -> Spread:
    with Archive.open() as archive:
        held = archive.version_of(sentence_id)
        return _spread(archive, held[0] if held else None)


def add(paths: Sequence[Path], given: Sequence[Mapping[str, Path]], progress: Progress) -> "Added":
    from assistant.workflow.archive.adding import add_references  # slow to load

    return add_references(paths, given, progress=progress)


def export(chosen: int | Wanted, path: Path, progress: Progress) -> int:
    """One document, or all that are wanted."""
    from assistant.workflow.archive.memory import export_references  # slow to load

    return export_references(
        [chosen] if isinstance(chosen, int) else find_ids(chosen), path, progress
    )


def remove(references: Iterable[Reference]) -> None:
    """Their files stay where they are."""
    with Archive.open() as archive, archive.together():
        for reference in references:
            archive.remove(reference)
    settle()


def separate(reference: Reference, version: Version) -> None:
    """A version that was paired wrongly becomes a document of its own."""
    from assistant.workflow.archive import pairing  # slow to load

    if len(reference.versions) < 2:
        raise InputError(f"{reference.name} is in one language only.")
    with Ledger.open() as ledger:
        pairing.separate(ledger, reference, version)
    settle()


def settle() -> None:
    """Brings the memory up to date."""
    from assistant.workflow.archive.memory import update_memory  # slow to load

    update_memory()


def _spread(archive: Archive, reference: Reference | None) -> Spread:
    if reference:
        ids = [version.sentences for version in reference.versions]
        rows, texts = archive.outline(reference), [*map(archive.sentences, ids)]
        if [*map(len, texts)] == [*map(len, ids)]:
            pairs = (
                pair for side in zip(ids, texts, strict=True) for pair in zip(*side, strict=True)
            )
            return Spread(reference, rows, dict(pairs))
    raise InputError("That document has been changed or removed. Look for it in the Library.")
