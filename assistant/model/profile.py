"""What a project works with, and the named sets of that which a client or section keeps."""

from dataclasses import dataclass

from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.typography import Typography


@dataclass(frozen=True, slots=True)
class Sharing:
    """What a project takes from the library, and what it gives."""

    memories: tuple[str, ...] | None = None  # None for all, also those added later
    write_memory: str | None = DEFAULT_MEMORY
    confidential: bool = False  # it keeps its segments to itself
    termbases: tuple[str, ...] | None = None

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


@dataclass(frozen=True, slots=True)
class Profile:
    language: str  # the target that its engine and typography are for
    sharing: Sharing
    engine: str
    typography: Typography
