"""Making, changing, revoking and checking the server's tokens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from assistant.model.access import ALL, Right, Token
from assistant.model.errors import InputError
from assistant.store.library import Library
from assistant.store.settings import library_folder
from assistant.store.termbases import Termbases
from assistant.store.tokens import Tokens

LONGEST_NAME = 100


def add_token(token: Token) -> tuple[Token, str]:
    """Returns it with its secret, which is shown this once."""
    name = token.name.strip()
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(f"A token needs a name of up to {LONGEST_NAME} characters, on one line.")
    _check_rights(token)
    with Tokens.open() as store:
        return store.add(replace(token, name=name))


def all_tokens() -> list[Token]:
    with Tokens.open() as store:
        return store.all()


def token_named(name: str) -> Token:
    with Tokens.open() as store:
        return store.named(name)


def change_token(token: Token) -> None:
    _check_rights(token)
    with Tokens.open() as store:
        store.change(token)


def revoke_token(name: str) -> None:
    with Tokens.open() as store:
        store.revoke(name)


def follow_memory(old: str, new: str | None) -> None:
    """Rights follow a renaming, and end with a deletion: the name's next bearer inherits none."""
    _rewrite(lambda token: replace(token, memories=_followed(token.memories, old, new)))


def follow_termbase(old: str, new: str | None) -> None:
    _rewrite(lambda token: replace(token, termbases=_followed(token.termbases, old, new)))


class Doorkeeper:
    """For one thread. It remembers nothing, so a token is refused as soon as it is revoked."""

    def __init__(self) -> None:
        self._store = Tokens.open()

    def by_secret(self, secret: str) -> Token | None:
        return self._store.by_secret(secret)

    def by_id(self, id: int) -> Token | None:
        """For a session that was opened with it."""
        return self._store.by_id(id)

    def close(self) -> None:
        self._store.close()


def _rewrite(changed: Callable[[Token], Token]) -> None:
    if (library_folder() / Tokens.layout.file_name).exists():
        with Tokens.open() as store:
            for token in store.all():
                if changed(token) != token:
                    store.change(changed(token))


def _followed(rights: tuple[Right, ...], old: str, new: str | None) -> tuple[Right, ...]:
    kept = (right for right in rights if new or right.name != old)
    return tuple(r._replace(name=new) if new and r.name == old else r for r in kept)


def _check_rights(token: Token) -> None:
    if any(right.name != ALL for right in token.memories):
        with Library.open() as library:
            _check_names(token.memories, (memory.name for memory in library.memories()), "memory")
    if any(right.name != ALL for right in token.termbases):
        with Termbases.open() as store:
            _check_names(token.termbases, (held.name for held in store.termbases()), "termbase")


def _check_names(rights: tuple[Right, ...], known: Iterable[str], noun: str) -> None:
    names = {ALL, *known}
    if unknown := next((right for right in rights if right.name not in names), None):
        raise InputError(f"The library has no {noun} called “{unknown.name}”.")
