"""What an opened package keeps in its project, and reads beside the user's library."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from assistant.model.errors import InputError
from assistant.model.package import PROPOSED, Assignment, Enclosure
from assistant.model.term import Entry, Termbase
from assistant.store import codec
from assistant.store.packages import shelves
from assistant.store.packages.scratch import Scratch
from assistant.store.packages.values import parse
from assistant.store.project import Project
from assistant.store.sharing.bodies import of_entry, to_entry
from assistant.store.termbases import Termbases

_CONTENTS = "enclosure.json"


class Enclosed:
    """While the project is open, a private folder holds it as a library. The worker reads that."""

    def __init__(self, project: Project, stored: str, proposed: Sequence[str]) -> None:
        self._project = project
        self.contents = parse(Enclosure, stored)
        try:
            self._scratch = Scratch()
            self.folder = self._scratch.folder
            (self.folder / _CONTENTS).write_text(stored, encoding="utf-8")
        except OSError as error:
            raise InputError(
                f"The temporary folder cannot be written: {error.strerror}."
            ) from error
        shelves.fill(self.folder, self.contents)
        with Termbases.open(self.folder) as store:
            store.save(Termbase(PROPOSED, priority=-1))
            store.add(PROPOSED, (to_entry(json.loads(entry)) for entry in proposed))
        if self.contents.difficulty:
            from assistant.workflow.packages.difficulty import shelve  # NumPy is slow to load

            shelve(self.folder, project.languages(), self.contents)

    def close(self) -> None:
        self._scratch.close()

    def proposed(self) -> list[Entry]:
        with Termbases.open(self.folder) as store:
            return [stored.entry for stored in store.entries(PROPOSED)]

    def propose(self, entries: Sequence[Entry]) -> None:
        """In the place of all that was proposed before."""
        self._project.prefer(proposed=[codec.encode(of_entry(entry)) for entry in entries])
        with Termbases.open(self.folder) as store:
            store.delete(store.ids(PROPOSED))
            store.add(PROPOSED, entries)


def unfold(project: Project, stored: Mapping[str, Any]) -> tuple[Assignment | None, Enclosed]:
    """From a project's preferences."""
    assignment = parse(Assignment, stored["assignment"]) if "assignment" in stored else None
    return assignment, Enclosed(project, stored["enclosure"], stored.get("proposed", ()))


def contents_of(folder: Path) -> Enclosure:
    try:
        return parse(Enclosure, (folder / _CONTENTS).read_bytes())
    except OSError as error:
        raise InputError("The package's working files have gone. Open it again.") from error
