"""Before any route: a limit on size, a valid token, and a limit on that token's rate."""

import math
import time
from collections.abc import Awaitable, Callable

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.model.access import Token
from assistant.model.errors import ForewordError
from assistant.server.config import Config
from assistant.server.errors import explained
from assistant.server.routes import libretranslate

# One way of showing a token. The app's `state.finders` are tried in turn.
Finder = Callable[[Request], Awaitable[Token | None]]

_UNKNOWN_MEGABYTES = 4  # the most that is read from somebody who has yet to show a token
_NO_TOKEN = "This server needs a token, and got none that is valid. Ask support for one."


async def by_bearer(request: Request) -> Token | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return await by_secret(request, secret.strip()) if scheme.lower() == "bearer" else None


async def by_api_key(request: Request) -> Token | None:
    if request.scope["path"] not in libretranslate.PATHS:
        return None
    secret = (await libretranslate.values_of(request)).get("api_key")
    return await by_secret(request, secret) if isinstance(secret, str) else None


async def by_secret(request: Request, secret: str) -> Token | None:
    state = request.app.state
    find: Callable[[str], Token | None] = state.doorkeeper.by_secret
    return await run_in_threadpool(find, secret) if state.config.tokens_from else find(secret)


class Gate:
    """It stands before the router, so that no route can forget it."""

    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app, self._config = app, config
        self._paid_until: dict[int, float] = {}  # by token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        body = _Body(receive, min(self._config.body_megabytes, _UNKNOWN_MEGABYTES))
        request = Request(scope, body.preview)
        try:
            if scope["path"] not in request.app.state.public:
                request.state.token = token = await self._token(request)
                self._charge(token)
                body.megabytes = self._config.body_megabytes
            body.check(int(request.headers.get("content-length", 0)))
        except (HTTPException, ForewordError) as error:
            return await explained(error)(scope, receive, send)
        return await self._app(scope, body.receive, send)

    async def _token(self, request: Request) -> Token:
        finders: list[Finder] = request.app.state.finders
        for find in finders:
            if token := await find(request):
                return token
        if request.scope["path"] in libretranslate.PATHS:
            raise HTTPException(403, f"Invalid API key. {_NO_TOKEN}")
        raise HTTPException(401, _NO_TOKEN, {"WWW-Authenticate": "Bearer"})

    def _charge(self, token: Token) -> None:
        """Each request costs its share of a minute, and a token may be one minute in debt."""
        now, rate = time.monotonic(), self._config.rate
        until = max(self._paid_until.get(token.id, now), now) + 60 / rate
        if (wait := until - now - 60) > 1e-6:
            message = f"Slowdown: a token may make {rate:,} requests a minute."
            raise HTTPException(429, message, {"Retry-After": str(math.ceil(wait))})
        self._paid_until[token.id] = until


class _Body:
    """It is counted as it comes. What a finder has read of it, the route is given again."""

    def __init__(self, receive: Receive, megabytes: int) -> None:
        self.megabytes, self._receive, self._size = megabytes, receive, 0
        self._seen: list[Message] = []

    def check(self, size: int) -> None:
        if size > self.megabytes * 10**6:
            message = f"The request is over the server's limit of {self.megabytes} MB."
            raise HTTPException(413, message)

    async def preview(self) -> Message:
        self._seen.append(message := await self._next())
        return message

    async def receive(self) -> Message:
        return self._seen.pop(0) if self._seen else await self._next()

    async def _next(self) -> Message:
        message = await self._receive()
        self._size += len(message.get("body", b""))
        self.check(self._size)
        return message
