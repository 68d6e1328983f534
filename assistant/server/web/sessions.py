"""Who is signed in. Sessions and their uploads are in memory alone, and end with the server."""

import secrets
import time
from collections.abc import Callable

from fastapi import HTTPException, Request

from assistant.model.access import NotFound, Token
from assistant.workflow.serving.helper import Busy
from assistant.workflow.serving.uploads.upload import Upload

COOKIE = "foreword_session"
HEADER = "x-foreword-page"  # another site's page cannot send it without leave, which none gets
SESSION_SECONDS = 12 * 3600  # since it was last used
UPLOAD_SECONDS = 3600

_MOST_SESSIONS = 2000  # of one token, which a whole staff may share
_MOST_UPLOADS = 3  # of one session
_MOST_AT_WORK = 50
_MOST_BYTES = 1_000_000_000
_API = ("/v1/concordance", "/v1/feedback")  # all that a cookie opens of it


class Session:
    def __init__(self, token: int) -> None:
        self.secret, self.token, self.used = secrets.token_urlsafe(32), token, time.monotonic()
        self._uploads: dict[Upload, float] = {}  # with when each was last used

    @property
    def uploads(self) -> list[Upload]:
        return list(self._uploads)

    def keep(self, upload: Upload) -> None:
        self._uploads[upload] = time.monotonic()
        if len(self._uploads) > _MOST_UPLOADS:
            self.drop(min(self._uploads, key=self._uploads.__getitem__))

    def upload(self, id: str) -> Upload:
        for upload in self._uploads:
            if upload.id == id:
                self.keep(upload)
                return upload
        raise NotFound("The server no longer holds that text. Send it again.")

    def drop(self, upload: Upload) -> None:
        del self._uploads[upload]
        upload.drop()

    def drop_unused(self, since: float) -> None:
        for upload in [upload for upload, used in self._uploads.items() if used <= since]:
            self.drop(upload)


class Sessions:
    """For the server's own thread."""

    def __init__(self, token_by_id: Callable[[int], Token | None]) -> None:
        self._token_by_id = token_by_id
        self._open: dict[str, Session] = {}

    def open(self, token: Token) -> Session:
        own = [session for session in self._open.values() if session.token == token.id]
        if len(own) >= _MOST_SESSIONS:
            self.end(min(own, key=lambda session: session.used))
        session = Session(token.id)
        self._open[session.secret] = session
        return session

    def end(self, session: Session) -> None:
        self._open.pop(session.secret, None)
        session.drop_unused(since=float("inf"))

    def close(self) -> None:
        for session in list(self._open.values()):
            self.end(session)

    def of(self, request: Request) -> Session | None:
        return self._open.get(request.cookies.get(COOKIE, ""))

    async def find_token(self, request: Request) -> Token | None:
        """A finder for the gate. The token is looked up each time, so revoking it holds at once."""
        path, session = request.scope["path"], self.of(request)
        if not session or not (path.startswith("/web/") or path in _API):
            return None
        refuse_other_sites(request)
        if token := self._token_by_id(session.token):
            request.state.session, session.used = session, time.monotonic()
        else:
            self.end(session)
        return token

    def check_room(self) -> None:
        held = [upload for session in self._open.values() for upload in session.uploads]
        at_work, size = sum(u.stage.is_work for u in held), sum(u.size for u in held)
        if at_work >= _MOST_AT_WORK or size >= _MOST_BYTES:
            raise Busy("The server has too many texts to translate. Try again in a few minutes.")

    def sweep(self, now: float) -> None:
        live = set(filter(self._token_by_id, {session.token for session in self._open.values()}))
        for session in list(self._open.values()):
            session.drop_unused(since=now - UPLOAD_SECONDS)
            if session.token not in live or session.used <= now - SESSION_SECONDS:
                self.end(session)


def refuse_other_sites(request: Request) -> None:
    """SameSite alone would trust every other host of the organization's domain."""
    is_own = request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if not is_own or (request.method != "GET" and HEADER not in request.headers):
        raise HTTPException(403, "Only Foreword's own page may send this.")
