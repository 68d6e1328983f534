"""Keys and passwords: in the system keyring or the environment, and nowhere else.

The keyring files each under the address that it is for. An engine that is pointed at another
host therefore has no key until it is given one.
"""

import os
import re
from contextlib import suppress

from assistant.model.errors import InputError
from assistant.model.remote import RemoteEngine, origin_of

PROXY_VARIABLE = "FOREWORD_PROXY_LOGIN"  # as user:password

_SERVICE = "Foreword"
_FIT_FOR_A_HEADER = re.compile(r"[!-~]+")


def key_of(engine: RemoteEngine) -> str | None:
    """The environment's, else the keyring's."""
    key = os.environ.get(engine.variable, "").strip() or _stored(_account(engine))
    return key and checked(key, f"The key of {engine.name}")


def where_key_is(engine: RemoteEngine) -> str | None:
    if os.environ.get(engine.variable, "").strip():
        return "environment"
    return "keyring" if _stored(_account(engine)) else None


def keep_key(engine: RemoteEngine, key: str) -> None:
    _keep(_account(engine), checked(key.strip(), "The key"), engine.variable)


def forget_key(engine: RemoteEngine) -> None:
    import keyring

    if _stored(_account(engine)):
        with suppress(Exception):
            keyring.delete_password(_SERVICE, _account(engine))


def proxy_login(proxy: str) -> str | None:
    return os.environ.get(PROXY_VARIABLE) or _stored(f"proxy at {origin_of(proxy)}")


def keep_proxy_login(proxy: str, login: str) -> None:
    _keep(f"proxy at {origin_of(proxy)}", login, PROXY_VARIABLE)


def checked(key: str, what: str) -> str:
    """The HTTP library would refuse such a key with a message that quotes it."""
    if not _FIT_FOR_A_HEADER.fullmatch(key):
        raise InputError(f"{what} holds spaces or characters that no key has. Copy it again.")
    return key


def _account(engine: RemoteEngine) -> str:
    return f"{engine.name.casefold()} at {engine.origin}"


def _stored(account: str) -> str | None:
    import keyring  # slow to import

    try:
        return keyring.get_password(_SERVICE, account)
    except Exception:  # there is none, or it is locked: each backend has errors of its own
        return None


def _keep(account: str, secret: str, variable: str) -> None:
    import keyring

    try:
        keyring.set_password(_SERVICE, account, secret)
    except Exception:
        raise InputError(
            "This machine has no system keyring that Foreword can use, or it is locked. "
            f"Unlock it, or set the environment variable {variable} instead."
        ) from None
