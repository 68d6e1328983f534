"""The library's termbases and their entries, for the commands and the window."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.formats.termbases.facts import in_order, meaning, one_line
from assistant.language.languages import parse_language
from assistant.model.errors import InputError
from assistant.model.term import Entry, StoredEntry, Termbase
from assistant.model.term_table import Role
from assistant.store.termbases import Termbases
from assistant.workflow.serving import tokens


class Holding(NamedTuple):
    termbase: Termbase
    entries: int
    languages: tuple[str, ...]  # the commonest first


def all_termbases() -> list[Termbase]:
    with Termbases.open() as store:
        return store.termbases()


def known_termbases(names: Iterable[str]) -> tuple[str, ...]:
    """As the library spells them."""
    known = [termbase.name for termbase in all_termbases()]
    spelled = tuple(_spelled(name, known) for name in names)
    if (unknown := next((name for name in spelled if name not in known), None)) is not None:
        others = f" Its termbases are: {', '.join(known)}." if known else ""
        raise InputError(f"The library has no termbase called “{unknown}”.{others}")
    return spelled


def spelled_name(name: str) -> str:
    """The termbase that is meant, so that "main" does not become a twin of "Main"."""
    return _spelled(name, [termbase.name for termbase in all_termbases()])


def holdings() -> list[Holding]:
    with Termbases.open() as store:
        return [
            Holding(termbase, store.count(termbase.name), tuple(store.languages(termbase.name)))
            for termbase in store.termbases()
        ]


def holding(name: str) -> Holding:
    [name] = known_termbases([name])
    return next(held for held in holdings() if held.termbase.name == name)


def create_termbase(termbase: Termbase) -> None:
    _refuse_taken(termbase.name)
    with Termbases.open() as store:
        store.save(termbase)


def change_termbase(name: str, changed: Termbase) -> None:
    """Its settings, and its name, which profiles follow."""
    from assistant.workflow import preferences  # slow to load

    [name] = known_termbases([name])
    _refuse_taken(changed.name, but=name)
    with Termbases.open() as store:
        store.save(replace(changed, name=name))
        store.rename(name, changed.name)
    preferences.follow_renaming(lambda sharing: sharing.with_termbase_renamed(name, changed.name))
    tokens.follow_termbase(name, changed.name)


def delete_termbase(name: str) -> None:
    [name] = known_termbases([name])
    with Termbases.open() as store:
        store.delete_termbase(name)
    tokens.follow_termbase(name, None)


def entry_ids(termbase: str, containing: str | None = None) -> Iterator[int]:
    with Termbases.open() as store:
        yield from store.ids(termbase, containing=containing)


def read_entries(ids: Sequence[int]) -> list[StoredEntry]:
    with Termbases.open() as store:
        return store.read(ids)


def tidied(entry: Entry) -> Entry:
    """What a person typed, as a file's reader would give it: "fr_FR", "n." and "f" are known."""
    terms = []
    for term in entry.terms:
        term = term._replace(language=parse_language(term.language), text=one_line(term.text))
        for role, value in ((Role.GENDER, term.gender), (Role.PART_OF_SPEECH, term.part_of_speech)):
            term = term._replace(**meaning(role, value.strip()) or {})
        terms.append(term)
    return entry._replace(terms=tuple(terms))


def add_entries(termbase: str, entries: Iterable[Entry]) -> tuple[int, int]:
    """How many were added, and how many were there already. Makes the termbase if need be."""
    termbase = spelled_name(termbase)
    with Termbases.open() as store:
        return store.add(termbase, map(in_order, entries))


def replace_entry(id: int, entry: Entry) -> None:
    with Termbases.open() as store:
        store.replace(id, in_order(entry))


def delete_entries(ids: Sequence[int]) -> None:
    with Termbases.open() as store:
        store.delete(ids)


def _spelled(name: str, known: Sequence[str]) -> str:
    alike = (other for other in known if other.casefold() == name.strip().casefold())
    return name if name in known else next(alike, name.strip())


def _refuse_taken(name: str, but: str = "") -> None:
    others = [termbase.name for termbase in all_termbases() if termbase.name != but]
    if _spelled(name, others) in others:
        raise InputError(f"“{name}” is another termbase's name. Choose a new one.")
