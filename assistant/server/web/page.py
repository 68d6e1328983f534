"""The page's own files, which hold nothing of the library, and signing in and out."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from assistant.model.access import TokenRole
from assistant.model.errors import ForewordError
from assistant.model.feedback import LONGEST_TEXT
from assistant.server.access import Reader, TheRights
from assistant.server.gate import by_secret
from assistant.server.web import uploads
from assistant.server.web.sessions import COOKIE, Sessions, refuse_other_sites
from assistant.workflow.serving.uploads import choices, values
from assistant.workflow.serving.uploads.upload import Uploads
from assistant_resources import ROOT

SIGN_IN = "/web/sign-in"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)

# Not from the system's table, where Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_FILES = {
    "/": ROOT / "web" / "index.html",
    "/web/foreword.svg": ROOT / "icons" / "foreword.svg",
    **{f"/web/{f.name}": f for f in (ROOT / "web").iterdir() if f.suffix in (".css", ".js")},
}
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_SWEEP = 60  # seconds


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP)
            with suppress(ForewordError):  # each request will say that the tokens cannot be read
                app.state.sessions.sweep(time.monotonic())

    with closing(app.state.uploads), closing(app.state.sessions):
        sweeping = asyncio.create_task(sweep())
        yield
        sweeping.cancel()


async def _uncached(response: Response) -> None:
    response.headers.update(uploads.PRIVATE)


router = APIRouter(include_in_schema=False, lifespan=_running, dependencies=[Depends(_uncached)])


def add_page(app: FastAPI) -> None:
    state = app.state
    state.sessions = Sessions(state.doorkeeper.by_id)
    state.uploads = Uploads(state.scheduler, steers=state.config.steers)
    state.finders.append(state.sessions.find_token)
    state.public |= {SIGN_IN, *_FILES}
    app.include_router(router)


async def page_file(request: Request) -> Response:
    file = _FILES[request.scope["path"]]
    return Response(file.read_bytes(), headers=_HEADERS, media_type=_TYPES[file.suffix])


for _path in _FILES:
    router.get(_path)(page_file)
router.include_router(uploads.router)


@router.post(SIGN_IN, status_code=204)
async def sign_in(
    token: Annotated[str, Body(embed=True, max_length=500)], request: Request, response: Response
) -> None:
    """The cookie holds a secret of its own, and never the token."""
    refuse_other_sites(request)
    if not (found := await by_secret(request, token.strip())):
        raise HTTPException(401, "That token is not valid. Check it, or ask support for another.")
    sessions: Sessions = request.app.state.sessions
    if earlier := sessions.of(request):
        sessions.end(earlier)
    request.state.token = found  # for the log
    # The browser's own word for it holds behind any proxy.
    is_secure = request.headers.get("origin", request.url.scheme).startswith("https")
    secret = sessions.open(found).secret
    response.set_cookie(COOKIE, secret, secure=is_secure, httponly=True, samesite="strict")


@router.get("/web/session")
async def describe_session(
    request: Request, token: Reader, session: uploads.TheSession, rights: TheRights
) -> Any:
    pairs = list(request.app.state.scheduler.engines)
    searchable = await run_in_threadpool(choices.searchable_languages, rights, token)
    return {
        "name": token.name,
        "gives_feedback": token.role.covers(TokenRole.CONTRIBUTE),
        "pairs": pairs,
        "searchable": searchable,
        "right_to_left": choices.right_to_left([*searchable, *(t for p in pairs for t in p)]),
        "endings": values.ENDINGS,
        "megabytes": uploads.most_megabytes(request),
        "longest_feedback": LONGEST_TEXT,
    }


@router.delete("/web/session", status_code=204)
async def sign_out(
    request: Request, response: Response, token: Reader, session: uploads.TheSession
) -> None:
    request.app.state.sessions.end(session)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
