"""Who may do what on the organization's server."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.model.term import Termbase

ALL = "*"  # as a name in a right: every one that is not confidential, also those added later


class TokenRole(StrEnum):
    """Each may do all that those before it may."""

    READ = "read"
    CONTRIBUTE = "contribute"
    ADMINISTER = "administer"

    def covers(self, other: "TokenRole") -> bool:
        roles = list(TokenRole)
        return roles.index(self) >= roles.index(other)


class Right(NamedTuple):
    name: str  # of a memory or a termbase, or ALL
    writes: bool = True  # as far as the role allows


@dataclass(frozen=True, slots=True)
class Token:
    """All that is kept of one, but for its secret's hash."""

    name: str
    role: TokenRole = TokenRole.READ
    memories: tuple[Right, ...] = (Right(ALL),)
    termbases: tuple[Right, ...] = (Right(ALL),)
    id: int = 0  # never used again, as a name may be once its token is revoked
    created: str = ""
    revoked: str = ""

    def may_read(self, held: Memory | Termbase) -> bool:
        return self._right(held) is not None

    def may_write(self, held: Memory | Termbase) -> bool:
        right = self._right(held)
        return bool(right and right.writes) and self.role.covers(TokenRole.CONTRIBUTE)

    def _right(self, held: Memory | Termbase) -> Right | None:
        rights = {
            r.name: r for r in (self.memories if isinstance(held, Memory) else self.termbases)
        }
        if isinstance(held, Memory) and held.confidential:
            return rights.get(held.name) if held.name != ALL else None
        return rights.get(held.name) or rights.get(ALL)


class NotAllowed(InputError):
    """The token's role or rights do not reach that far."""


class NotFound(InputError):
    """There is no such thing, or none that the token may know of."""
