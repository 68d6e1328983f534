"""What a project works with, and the named sets of that which a client or section keeps."""

from dataclasses import dataclass, replace

from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.typography import Typography


@dataclass(frozen=True, slots=True)
class Sharing:
    """What a project takes from the library, and what it gives."""

    memories: tuple[str, ...] | None = None  # None for all, also those added later
    write_memory: str | None = DEFAULT_MEMORY
    confidential: bool = False  # it keeps its segments to itself
    termbases: tuple[str, ...] | None = None
    preferred: tuple[str, ...] = ()  # reference documents, by name
    excluded: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()  # where it departs from the library's levels: "spelling=off"
    adapts: bool = True  # corrections and similar units steer its drafts
    forbids_mt: bool = False

    @property
    def destination(self) -> str | None:
        """The memory that confirmed segments go to."""
        return None if self.confidential else self.write_memory

    @property
    def consulted(self) -> tuple[str, ...] | None:
        """A project always reads the memory that it writes to."""
        if self.memories is None or self.destination is None:
            return self.memories
        return tuple(dict.fromkeys((self.destination, *self.memories)))

    def with_memory_renamed(self, old: str, new: str) -> "Sharing":
        write_memory = new if self.write_memory == old else self.write_memory
        return replace(self, memories=_renamed(self.memories, old, new), write_memory=write_memory)

    def with_termbase_renamed(self, old: str, new: str) -> "Sharing":
        return replace(self, termbases=_renamed(self.termbases, old, new))


def _renamed(names: tuple[str, ...] | None, old: str, new: str) -> tuple[str, ...] | None:
    return names and tuple(new if name == old else name for name in names)


@dataclass(frozen=True, slots=True)
class Profile:
    language: str  # the target that its engine and typography are for
    sharing: Sharing
    engine: str
    typography: Typography
