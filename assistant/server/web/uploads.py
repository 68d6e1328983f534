"""A session's texts and files: sending one, following it, answering, and fetching the result."""

import asyncio
from pathlib import PureWindowsPath
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Body, Depends, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field

from assistant.model.access import NotFound
from assistant.model.errors import InputError
from assistant.server.access import Reader, TheRights
from assistant.server.shapes import parse_language
from assistant.server.web.sessions import Session
from assistant.workflow.asking import MAX_ANSWER_LENGTH
from assistant.workflow.serving.uploads.choices import reach_of
from assistant.workflow.serving.uploads.upload import Upload
from assistant.workflow.serving.uploads.values import (
    ENDINGS,
    MOST_MEGABYTES,
    MOST_QUESTIONS,
    Card,
    Sent,
    Translated,
)

router = APIRouter(prefix="/web/uploads")

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_HELD = (0.05,) * 40  # seconds: a look at work in hand is answered when it ends, or after these


async def _session(request: Request) -> Session:
    session: Session | None = getattr(request.state, "session", None)
    if not session:
        raise HTTPException(401, "This is for the web page. Sign in there.")
    return session


TheSession = Annotated[Session, Depends(_session)]
Language = Annotated[str, Field(max_length=50)]
Answers = Annotated[
    dict[int, Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]], Body(max_length=MOST_QUESTIONS)
]


def most_megabytes(request: Request) -> int:
    return int(min(MOST_MEGABYTES, request.app.state.config.body_megabytes))


@router.post("", status_code=201)
async def send(
    request: Request,
    token: Reader,
    session: TheSession,
    rights: TheRights,
    target: Language,
    source: Language = "",
    x_file_name: Annotated[str, Header(max_length=2000)] = "",
) -> Any:
    """The body is the file itself, since a form would be spooled to disk. Its name, which a proxy
    would log if it were in the address, is a header; without one, the body is pasted text."""
    state, name = request.app.state, _file_name(x_file_name) if x_file_name else None
    languages = parse_language(source) if source else None, parse_language(target)
    state.sessions.check_room()
    data, most = bytearray(), most_megabytes(request)
    async for chunk in request.stream():
        data += chunk
        if len(data) > most * 10**6:
            raise HTTPException(413, f"This page takes files of up to {most} MB.")
    reach = await run_in_threadpool(reach_of, rights, token)
    if state.sessions.of(request) is not session:  # it has ended while the file came
        raise HTTPException(401, "Sign in again.")
    state.sessions.check_room()
    session.keep(
        upload := state.uploads.begin(token.id, Sent(name, bytes(data), *languages), reach)
    )
    return _shown(upload)


@router.get("/{id}")
async def follow(id: str, token: Reader, session: TheSession) -> Response:
    upload = session.upload(id)
    for seconds in _HELD:
        if upload.stage.is_work:
            await asyncio.sleep(seconds)
    return JSONResponse(_shown(session.upload(id)), headers=PRIVATE)


@router.put("/{id}/answers")
async def answer(
    id: str,
    answers: Answers,
    request: Request,
    token: Reader,
    session: TheSession,
    rights: TheRights,
) -> Any:
    """By the question's index."""
    reach = await run_in_threadpool(reach_of, rights, token)
    request.app.state.uploads.answer(upload := session.upload(id), answers, reach)
    return _shown(upload)


@router.get("/{id}/file")
async def download(id: str, token: Reader, session: TheSession) -> Response:
    if not (translated := session.upload(id).translated):
        raise NotFound("That text has not been translated yet.")
    named = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(translated.name, '')}"}
    return Response(translated.data, headers=PRIVATE | named, media_type="application/octet-stream")


@router.delete("/{id}", status_code=204)
async def remove(id: str, token: Reader, session: TheSession) -> None:
    session.drop(session.upload(id))


def _file_name(given: str) -> str:
    name = "".join(c if c.isprintable() else " " for c in PureWindowsPath(unquote(given)).name)
    if not name.lower().endswith(ENDINGS) or name.lower() in ENDINGS:
        raise InputError("This page takes Word (.docx), plain text (.txt) and XLIFF files.")
    return name


def _shown(upload: Upload) -> dict[str, Any]:
    stage = upload.stage  # read once: another thread moves it on
    shown = {"id": upload.id, "name": upload.name, "stage": stage, **upload.reached._asdict()}
    if stage.is_work:
        return shown
    return shown | {
        "problem": upload.problem,
        "languages": upload.languages,
        "engine": upload.engine,
        "questions": list(map(_question, upload.cards)),
        "answers": upload.answers,
        "translation": upload.translated and _translation(upload.translated, upload.name),
    }


def _question(card: Card) -> dict[str, Any]:
    question = card.question
    return {
        "source": question.source,
        "count": len(question.occurrences),
        "reasons": question.reasons,
        "draft": question.draft,
        "difference": card.difference,
        "contexts": [context._asdict() for context in card.contexts],
        "candidates": [
            {"text": candidate.text, "provenance": candidate.provenance}
            for candidate in question.candidates
            if candidate.may_be_right
        ],
    }


def _translation(translated: Translated, sent_name: str | None) -> dict[str, Any]:
    return {
        "name": translated.name,
        "text": None if sent_name else translated.data.decode("utf-8-sig"),
        "rows": [row._asdict() for row in translated.rows],
        "notices": [notice.message for notice in translated.notices],
    }
