"""An engine on another machine, what may go to it, and the ways in which it fails."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from assistant.model.errors import EngineError, InputError

DIRECT = "none"  # as a proxy: not even the system's


@dataclass(frozen=True, slots=True)
class RemoteEngine:
    """Nothing in it is secret: its key is in the system keyring, or in the environment."""

    name: str
    kind: str
    url: str
    inside: bool = False  # the organization's own, so that any text may go to it
    ca_file: str = ""  # certificates to trust, besides the system's
    proxy: str = ""  # empty for the system's
    options: dict[str, str] = field(default_factory=dict, hash=False)  # those of its kind
    key_variable: str = ""  # the environment variable with its key, if not the usual one
    pairs: tuple[str, ...] = ()  # all that it translates, as "en:fr"; empty if that is not known

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def origin(self) -> str:
        return origin_of(self.url)

    @property
    def variable(self) -> str:
        return self.key_variable or "FOREWORD_KEY_" + re.sub(r"\W", "_", self.name.upper())


def origin_of(url: str) -> str:
    """Scheme, host and port: what a key or a consent is given to."""
    parts = urlsplit(url)
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    return f"{parts.scheme}://{parts.hostname}:{port}"


def split_address(url: str, what: str) -> SplitResult:
    """No message quotes it: it may hold a password."""
    try:
        parts = urlsplit(url := url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_whole = False
    if not is_whole or not url.isprintable() or " " in url or "\\" in url:
        raise InputError(f"The {what} must be like https://host.example.org or http://host:8080.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(
            f"The {what} must not hold a user name, a password or anything after a “?”. "
            "Keys and passwords are given apart, and kept in the system keyring."
        )
    return parts


@dataclass(frozen=True, slots=True)
class Clearance:
    """What is known of the text that an engine is to be given. Without one, none goes outside."""

    consents: frozenset[str] = frozenset()  # the addresses that the user has let it go to
    memories: frozenset[str] = frozenset()  # that it comes from, or is stored in
    is_confidential: bool = False
    forbids_mt: bool = False
    project: str = ""  # its identity

    def covering(self, other: "Clearance") -> "Clearance":
        """With the other's restrictions too, for text that comes from both."""
        return replace(
            self,
            memories=self.memories | other.memories,
            is_confidential=self.is_confidential or other.is_confidential,
            forbids_mt=self.forbids_mt or other.forbids_mt,
        )


class Objection(Enum):
    FORBIDDEN = auto()
    CONFIDENTIAL = auto()
    CONFIDENTIAL_MEMORY = auto()
    UNASKED = auto()


class Precedent(NamedTuple):
    """A match, as an engine that takes them is shown it."""

    source: str
    target: str
    memory: str


class Away(EngineError):
    """It is down, busy or out of reach, and may well be back by itself."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds  # that it asked to be left alone for


class Refused(EngineError):
    """It answered with an error, which asking again would not mend."""

    def __init__(self, message: str, status: int = 0, code: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code
