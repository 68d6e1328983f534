"""Requests to one remote engine: its key, time-outs, retries, and errors fit to show."""

import json as jsonlib
import random
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from assistant.model.errors import EngineError
from assistant.model.remote import Away, Refused, RemoteEngine, origin_of
from assistant.remote import faults
from assistant.remote.secrets import key_of
from assistant.remote.session import open_session

MAX_ANSWER_BYTES = 64_000_000
_MAX_REDIRECTS = 3
_REDIRECTS = (301, 302, 303, 307, 308)


@dataclass(frozen=True, slots=True)
class Patience:
    """In seconds."""

    connect: float = 10
    read: float = 60
    retries: int = 3
    pause: float = 0.5  # before the first retry
    growth: float = 2
    longest_pause: float = 60  # a server that asks for more is taken to be away
    slow_down: float = 0  # after a 429 that does not say how long


HASTY = Patience(connect=5, read=15, retries=0)  # for a person who is waiting


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    content: bytes

    def json(self) -> Any:
        """None if it is not JSON."""
        with suppress(ValueError, RecursionError):
            return jsonlib.loads(self.content)
        return None


class Connection:
    """It raises `Away` for what may pass, else `Refused`. Threads may share one."""

    def __init__(
        self,
        engine: RemoteEngine,
        patience: Patience | None = None,
        *,
        scheme: str | None = "Bearer",
        key: str | None = None,
        proxy_login: str | None = None,
    ) -> None:
        """`scheme` comes before the key in the Authorization header; with None there is no such
        header. `key` and `proxy_login` stand in for those that are kept."""
        self.engine = engine
        self._patience, self._scheme, self._given = patience or Patience(), scheme, key
        self._session = open_session(engine, proxy_login)

    @cached_property
    def key(self) -> str | None:
        return self._given or key_of(self.engine)

    def json(self, method: str, path: str = "", **arguments: Any) -> Any:
        """The JSON of the answer to a `request`."""
        if (found := self.request(method, path, **arguments).json()) is None:
            raise faults.garbled(self.engine)
        return found

    def request(
        self,
        method: str,
        path: str = "",
        *,
        headers: Mapping[str, str] | None = None,
        accept: Collection[int] = (),
        **arguments: Any,
    ) -> Answer:
        """`arguments` are `json`, `data` (bytes or a mapping) and `params`. Statuses in `accept`
        are no error. A request may be sent more than once, so that must do no harm."""
        patience, sent = self._patience, dict(headers or {})
        if self._scheme and self.key:
            sent["Authorization"] = f"{self._scheme} {self.key}"
        url = self.engine.url.rstrip("/") + path if path else self.engine.url
        for attempt in range(patience.retries + 1):
            try:
                answer = self._follow(method, url, sent, arguments)
            except requests.RequestException as error:
                fault = faults.unreached(self.engine, error)
                if faults.is_silence(error):
                    break
            else:
                if answer.status < 300 or answer.status in accept:
                    return answer
                fault = self._fault_in(answer)
            if not isinstance(fault, Away) or fault.seconds > patience.longest_pause:
                break
            if attempt < patience.retries:
                pause = patience.pause * patience.growth**attempt * random.uniform(0.77, 1.23)
                time.sleep(max(fault.seconds, min(pause, patience.longest_pause)))
        raise fault

    def close(self) -> None:
        self._session.close()

    def _follow(
        self, method: str, url: str, headers: dict[str, str], arguments: dict[str, Any]
    ) -> Answer:
        """Neither the key nor the text goes to any host but the one that the user named."""
        for _ in range(_MAX_REDIRECTS + 1):
            answer = self._send(method, url, headers, arguments)
            if answer.status not in _REDIRECTS:
                return answer
            try:
                url = urljoin(url, answer.headers.get("Location", ""))
                origin = origin_of(url)
            except ValueError:
                break
            if origin != self.engine.origin:
                raise Refused(
                    f"{faults.named(self.engine)} sends requests on to {origin!a}, and Foreword "
                    "does not follow. If that address is right, give it to the engine.",
                    answer.status,
                )
        raise faults.garbled(self.engine)

    def _send(
        self, method: str, url: str, headers: dict[str, str], arguments: dict[str, Any]
    ) -> Answer:
        patience, content = self._patience, bytearray()
        asked = self._session.prepare_request(requests.Request(method, url, headers, **arguments))
        # The session's own `send` reads all of a redirect, however large, even not to follow it.
        with self._session.get_adapter(url).send(
            asked,
            stream=True,
            timeout=(patience.connect, patience.read),
            proxies=self._session.proxies,
        ) as response:
            for chunk in response.iter_content(2**16):
                content += chunk
                if len(content) > MAX_ANSWER_BYTES:
                    raise faults.garbled(self.engine)
        return Answer(response.status_code, response.headers, bytes(content))

    def _fault_in(self, answer: Answer) -> EngineError:
        seconds = self._patience.slow_down * (answer.status == HTTPStatus.TOO_MANY_REQUESTS)
        with suppress(KeyError, InvalidHeader, ValueError, OverflowError):
            seconds = Retry().parse_retry_after(answer.headers["Retry-After"])
        return faults.answered(self.engine, answer.status, answer.json(), self.key, seconds)
