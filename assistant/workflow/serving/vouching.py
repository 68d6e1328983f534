"""A node on another machine has the organization's server check each token."""

from assistant.model.access import Token, TokenRole
from assistant.model.errors import InputError
from assistant.remote import faults
from assistant.remote.connection import HASTY, Connection
from assistant.store.remotes import find_remote


class RemoteDoorkeeper:
    """It remembers nothing, so revoking holds at once; while that server is away, nobody enters."""

    def __init__(self, name: str) -> None:
        if not (server := find_remote(name)):
            raise InputError(
                f"There is no remote engine called “{name}”. Name the server that has the tokens: "
                f"foreword engines add {name} --kind foreword --url URL"
            )
        self._connection = Connection(server, HASTY, scheme=None)

    def by_secret(self, secret: str) -> Token | None:
        if not (secret.isascii() and secret.isprintable() and secret.split() == [secret]):
            return None
        headers = {"Authorization": f"Bearer {secret}"}
        answer = self._connection.request("GET", "/v1/me", headers=headers, accept={401})
        if answer.status == 401:
            return None
        try:
            me = answer.json()
            return Token(str(me["name"]), TokenRole(me["role"]), (), (), int(me["id"]))
        except (KeyError, TypeError, ValueError):
            raise faults.garbled(self._connection.engine) from None

    def close(self) -> None:
        self._connection.close()
