"""A node on another machine has the organization's server check each token."""

import time
from hashlib import sha256

from assistant.model.access import Token, TokenRole
from assistant.model.errors import InputError
from assistant.model.remote import Away
from assistant.remote import faults
from assistant.remote.connection import HASTY, Connection
from assistant.store.remotes import find_remote

_GRACE = 900  # seconds for which that server's word on a token stands, while it is away
_REST = 5  # seconds before it is asked again about such a token: each try may take a time-out


class RemoteDoorkeeper:
    """It asks every time, so revoking holds at once. Those at work outlast a restart."""

    def __init__(self, name: str) -> None:
        if not (server := find_remote(name)):
            raise InputError(
                f"There is no remote engine called “{name}”. Name the server that has the tokens: "
                f"foreword engines add {name} --kind foreword --url URL"
            )
        self._connection = Connection(server, HASTY, scheme=None)
        self._vouched: dict[bytes, tuple[Token, float]] = {}  # by the secret's hash, and when
        self._rests_until = 0.0

    def by_secret(self, secret: str) -> Token | None:
        if not (secret.isascii() and secret.isprintable() and secret.split() == [secret]):
            return None
        key, now = sha256(secret.encode()).digest(), time.monotonic()
        last, when = self._vouched.get(key, (None, now))
        known = last if now - when < _GRACE else None
        if known and now < self._rests_until:
            return known
        try:
            token = self._ask(secret)
        except Away:
            if not known:
                raise
            self._rests_until = time.monotonic() + _REST
            return known
        if token:
            self._vouched[key] = token, now
        else:
            self._vouched.pop(key, None)
        return token

    def close(self) -> None:
        self._connection.close()

    def _ask(self, secret: str) -> Token | None:
        headers = {"Authorization": f"Bearer {secret}"}
        answer = self._connection.request("GET", "/v1/me", headers=headers, accept={401})
        if answer.status == 401:
            return None
        try:
            me = answer.json()
            return Token(str(me["name"]), TokenRole(me["role"]), (), (), int(me["id"]))
        except (KeyError, TypeError, ValueError):
            raise faults.garbled(self._connection.engine) from None
