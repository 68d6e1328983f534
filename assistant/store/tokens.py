"""The server's tokens, in a file of their own, which a node can have without any memory."""

import hashlib
import json
import secrets
from typing import Any

from assistant.model.access import NotFound, Right, Token, TokenRole
from assistant.model.errors import InputError
from assistant.store.database import Layout
from assistant.store.named import LibraryFile

_TABLES = """
CREATE TABLE IF NOT EXISTS changes (revision INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    memories TEXT NOT NULL,
    termbases TEXT NOT NULL,
    created TEXT NOT NULL,
    revoked TEXT NOT NULL DEFAULT ''
);
"""
_COLUMNS = "name, role, memories, termbases, id, created, revoked"
_NOW = "strftime('%Y-%m-%dT%H:%M:%SZ')"
_PREFIX = "fw_"  # so that a scanner can tell one that was left in a file


class Tokens(LibraryFile):
    layout = Layout("tokens.sqlite", b"FWtk", 1, _TABLES, "tokens")

    def add(self, token: Token) -> tuple[Token, str]:
        """Returns it with its secret, which cannot be had again."""
        secret = _PREFIX + secrets.token_urlsafe(32)
        rights = json.dumps(token.memories), json.dumps(token.termbases)
        with self._writing() as database:
            if self._named(token.name):
                raise InputError(
                    f"There is already a token called “{token.name}”. "
                    "Revoke it, or choose another name."
                )
            database.execute(
                "INSERT INTO tokens (hash, name, role, memories, termbases, created)"
                f" VALUES (?, ?, ?, ?, ?, {_NOW})",
                (_hash(secret), token.name, token.role, *rights),
            )
            return self.named(token.name), secret

    def all(self) -> list[Token]:
        """The revoked too, oldest first."""
        return self._where("true ORDER BY id")

    def by_secret(self, secret: str) -> Token | None:
        return next(iter(self._where("hash = ? AND revoked = ''", _hash(secret))), None)

    def by_id(self, id: int) -> Token | None:
        return next(iter(self._where("id = ? AND revoked = ''", id)), None)

    def named(self, name: str) -> Token:
        if token := self._named(name):
            return token
        raise NotFound(f"There is no token called “{name}”, or it is revoked already.")

    def change(self, token: Token) -> None:
        """Its role and rights. The secret stays the same."""
        values = token.role, json.dumps(token.memories), json.dumps(token.termbases), token.id
        with self._writing() as database:
            statement = "UPDATE tokens SET role = ?, memories = ?, termbases = ? WHERE id = ?"
            database.execute(statement, values)

    def revoke(self, name: str) -> None:
        with self._writing() as database:
            statement = f"UPDATE tokens SET revoked = {_NOW} WHERE id = ?"
            database.execute(statement, (self.named(name).id,))

    def _named(self, name: str) -> Token | None:
        live = self._where("revoked = ''")
        return next((token for token in live if token.name.casefold() == name.casefold()), None)

    def _where(self, condition: str, *values: object) -> list[Token]:
        rows = self.select(f"SELECT {_COLUMNS} FROM tokens WHERE {condition}", *values)
        return [_token(*row) for row in rows]


def _token(name: str, role: str, memories: str, termbases: str, *rest: Any) -> Token:
    return Token(name, TokenRole(role), _rights(memories), _rights(termbases), *rest)


def _rights(stored: str) -> tuple[Right, ...]:
    return tuple(Right(*right) for right in json.loads(stored))


def _hash(secret: str) -> bytes:
    """256 random bits cannot be guessed, so they need no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
