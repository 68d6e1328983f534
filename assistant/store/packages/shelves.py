"""A small library of its own for what a project encloses, so that it is searched like any other."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from assistant.model.memory import Neighbours, Unit
from assistant.model.package import Enclosure
from assistant.model.reference import REFERENCE_MEMORY
from assistant.store.library import Library, rows
from assistant.store.termbases import Termbases

_NOWHERE = Neighbours("\ufffc", "")  # no segment stands there, so it is never in context


class _Memories(Library):
    def fill(self, enclosure: Enclosure) -> None:
        """In their order, which decides between equal matches."""
        self.select("PRAGMA synchronous = OFF")
        for memory in enclosure.memories:
            self.save_memory(replace(memory, name=shown_name(memory.name), confidential=False))
        with self._writing() as database:
            for name, run in groupby(enclosure.units, itemgetter(0)):
                made = [rows.to_row(_placed(unit)) for _, unit in run]
                rows.insert(
                    database, self._existing(shown_name(name)), made, rows.next_id(database)
                )


def shown_name(name: str) -> str:
    """Not to be taken for one of the user's. The references' memory is known by its name."""
    return name if name == REFERENCE_MEMORY else f"{name} (package)"


def fill(folder: Path, enclosure: Enclosure) -> None:
    with _Memories.open(folder) as memories:
        memories.fill(enclosure)
    with Termbases.open(folder) as store:
        store.select("PRAGMA synchronous = OFF")
        for termbase in enclosure.termbases:
            name = shown_name(termbase.name)
            store.add(name, (entry for own, entry in enclosure.entries if own == termbase.name))
            store.save(replace(termbase, name=name, read_only=True))


def _placed(unit: Unit) -> Unit:
    variants = (v._replace(neighbours=v.neighbours or _NOWHERE) for v in unit.variants)
    return unit._replace(variants=tuple(variants))
