"""The library's memories and their units, for the commands and the window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.memory import Memory, StoredUnit
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import preferences
from assistant.workflow.serving import tokens


class Holding(NamedTuple):
    memory: Memory
    units: int
    languages: tuple[str, ...]  # the commonest first


class Filter(NamedTuple):
    containing: str | None = None  # a phrase in any language; its last word may be unfinished
    document: str | None = None
    author: str | None = None


def date_now() -> str:
    """As a unit is dated."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def all_memories() -> list[Memory]:
    with Library.open() as library:
        return library.memories()


def holdings() -> list[Holding]:
    with Library.open() as library:
        return [
            Holding(memory, library.count(memory.name), tuple(library.languages(memory.name)))
            for memory in library.memories()
        ]


def holding(name: str) -> Holding:
    known = {held.memory.name: held for held in holdings()}
    if name not in known:
        others = f" Its memories are: {', '.join(known)}." if known else ""
        raise InputError(f"The library has no memory called “{name}”.{others}")
    return known[name]


def create_memory(memory: Memory) -> None:
    with Library.open() as library:
        if any(other.name == memory.name for other in library.memories()):
            raise InputError(f"“{memory.name}” is another memory's name. Choose a new one.")
        library.save_memory(memory)


def change_memory(name: str, changed: Memory) -> None:
    """Its settings, and its name, which profiles follow."""
    holding(name)
    with Library.open() as library:
        library.save_memory(replace(changed, name=name))
        library.rename_memory(name, changed.name)
    preferences.follow_renaming(lambda sharing: sharing.with_memory_renamed(name, changed.name))
    tokens.follow_memory(name, changed.name)
    if changed.confidential:
        _forget_learned()


def delete_memory(name: str) -> None:
    """What was learned from it goes too."""
    with Library.open() as library:
        library.delete_memory(name)
    tokens.follow_memory(name, None)
    _forget_learned()


def _forget_learned() -> None:
    from assistant.memory.lexicons import forget_deleted  # these two are slow to load
    from assistant.workflow.difficulty.difficulty import forget_closed

    with Library.open() as library:
        forget_deleted(library)
        forget_closed(library)


def count_duplicates(name: str) -> int:
    with Library.open() as library:
        return len(library.duplicates(name))


def remove_duplicates(name: str) -> int:
    """Of units with the same text and tags in every language, the last one added stays."""
    with Library.open() as library:
        library.delete(ids := library.duplicates(name))
    return len(ids)


def read_units(ids: Sequence[int]) -> list[StoredUnit]:
    with Library.open() as library:
        return library.read(ids)


def edit_unit(stored: StoredUnit, texts: Mapping[int, Text]) -> None:
    """New texts by variant. The unit is then the user's, as of now."""
    variants = tuple(
        variant._replace(text=texts.get(at, variant.text))
        for at, variant in enumerate(stored.unit.variants)
    )
    if variants == stored.unit.variants:
        return
    now = date_now()
    edited = stored.unit._replace(variants=variants, author=preferences.user_name(), date=now)
    with Library.open() as library:
        library.replace(stored.id, edited)


def delete_unit(stored: StoredUnit) -> None:
    with Library.open() as library:
        library.delete([stored.id])
