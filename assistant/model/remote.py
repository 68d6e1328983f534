"""An engine on another machine, and the ways in which one fails."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from assistant.model.errors import EngineError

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
