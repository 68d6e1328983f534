"""Who is asking. `Gate` lets nobody in without a token; each route then names the role it needs."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from assistant.model.access import NotAllowed, Token, TokenRole
from assistant.server.errors import failure
from assistant.workflow.serving.rights import Rights

# One way of showing a token. The app's `state.finders` are tried in turn.
Finder = Callable[[Request], Awaitable[Token | None]]


async def by_bearer(request: Request) -> Token | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    keeper = request.app.state.doorkeeper
    return keeper.by_secret(secret.strip()) if scheme.lower() == "bearer" else None


class Gate:
    """It stands before the router, so that no route can forget it, and no body is read first."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in scope["app"].state.public:
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        for find in request.app.state.finders:
            if token := await find(request):
                request.state.token = token
                return await self._app(scope, receive, send)
        message = "This server needs a token, and got none that is valid. Ask support for one."
        return await failure(401, message, {"WWW-Authenticate": "Bearer"})(scope, receive, send)


class Needs:
    def __init__(self, role: TokenRole) -> None:
        self.role = role

    async def __call__(self, request: Request) -> Token:
        token: Token = request.state.token
        if not token.role.covers(self.role):
            raise NotAllowed(f"This needs the role “{self.role}”. The token has “{token.role}”.")
        return token


async def _rights(request: Request) -> Rights:
    rights: Rights = request.app.state.rights
    return rights


Reader = Annotated[Token, Depends(Needs(TokenRole.READ))]
Contributor = Annotated[Token, Depends(Needs(TokenRole.CONTRIBUTE))]
Administrator = Annotated[Token, Depends(Needs(TokenRole.ADMINISTER))]
TheRights = Annotated[Rights, Depends(_rights)]
