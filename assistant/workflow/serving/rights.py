"""The memories and termbases that a token reaches. To it, the others do not exist."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from assistant.model.access import NotAllowed, NotFound, Token
from assistant.model.memory import Memory
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.term import Termbase
from assistant.store.library import Library
from assistant.store.termbases import Termbases

Held = TypeVar("Held", Memory, Termbase)


class Rights(threading.local):
    """For any thread: each has connections of its own, which last as long as it does."""

    @cached_property
    def library(self) -> Library:
        return Library.open()

    @cached_property
    def term_store(self) -> Termbases:
        return Termbases.open()

    def memories(self, token: Token, named: Sequence[str] | None = None) -> list[Memory]:
        """Those named, or else all that it may read."""
        return _chosen(token, self.library.memories(), named, "memory")

    def termbases(self, token: Token, named: Sequence[str] | None = None) -> list[Termbase]:
        return _chosen(token, self.term_store.termbases(), named, "termbase")

    def memory_names(self, token: Token, named: Sequence[str] | None = None) -> tuple[str, ...]:
        return tuple(memory.name for memory in self.memories(token, named))

    def termbase_names(self, token: Token, named: Sequence[str] | None = None) -> tuple[str, ...]:
        return tuple(termbase.name for termbase in self.termbases(token, named))

    def check_references(self, token: Token) -> None:
        """They go with the memory that is made of them."""
        memories = {memory.name: memory for memory in self.library.memories()}
        if not token.may_read(memories.get(REFERENCE_MEMORY, Memory(REFERENCE_MEMORY))):
            raise NotAllowed(f"This token may not read “{REFERENCE_MEMORY}”. Ask support.")

    def memory(self, token: Token, name: str, *, to_write: bool = False) -> Memory:
        (memory,) = self.memories(token, [name])
        return _writable(token, memory, "memory") if to_write else memory

    def termbase(self, token: Token, name: str, *, to_write: bool = False) -> Termbase:
        (termbase,) = self.termbases(token, [name])
        return _writable(token, termbase, "termbase") if to_write else termbase


def _chosen(token: Token, known: list[Held], named: Sequence[str] | None, noun: str) -> list[Held]:
    readable = {held.name: held for held in known if token.may_read(held)}
    for name in named or ():
        if name not in readable:
            raise NotFound(f"The server has no {noun} called “{name}” that this token may read.")
    return [held for name, held in readable.items() if named is None or name in named]


def _writable(token: Token, held: Held, noun: str) -> Held:
    if not token.may_write(held):
        raise NotAllowed(f"This token may not change the {noun} “{held.name}”. Ask support.")
    if held.read_only:
        raise NotAllowed(f"The server's {noun} “{held.name}” is read-only.")
    return held
