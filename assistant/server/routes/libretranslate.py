"""LibreTranslate's API, so that tools made for it can use the server unchanged."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, ValidationError

from assistant.model.access import NotFound, Token
from assistant.server.access import Reader
from assistant.server.config import LARGEST_BATCH, LONGEST_BATCH
from assistant.server.errors import faults_in
from assistant.server.shapes import Language, Shape, checked_length, pair_of
from assistant.server.waiting import drafted
from assistant.workflow.serving.drafting import Recipe
from assistant.workflow.serving.lookups import Found, Lookups
from assistant.workflow.serving.texts import Asked, detect_language, language_name, read, written

PATHS = ("/translate", "/languages", "/detect")

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_LARGEST_FIELD = 12 * LONGEST_BATCH  # bytes: the widest characters, percent-encoded

router = APIRouter(tags=["LibreTranslate"])

Whole = Annotated[str, Field(max_length=LONGEST_BATCH)]


class ToDetect(Shape):
    q: Whole = Field(min_length=1)
    api_key: str | None = Field(None, description="The token, if no header has it.")


class ToTranslate(Shape):
    q: Whole | Annotated[list[Whole], Field(max_length=LARGEST_BATCH)]
    source: Language = Field(description="Or auto.", examples=["en", "auto"])
    target: Language = Field(examples=["fr"])
    format: Literal["text", "html", ""] | None = "text"
    alternatives: int = Field(0, ge=0, le=10)
    api_key: str | None = Field(None, description="The token, if no header has it.")


class Detected(Shape):
    language: str
    confidence: float = Field(description="100, or 0 where the language could not be told.")


class Translated(Shape):
    translatedText: str | list[str]
    detectedLanguage: Detected | list[Detected] | None = None
    alternatives: list[str] | list[list[str]] | None = None


class Offered(Shape):
    code: str
    name: str
    targets: list[str]


async def values_of(request: Request) -> dict[str, Any]:
    """From JSON, or else from a form and the query. One client sends a form with GET."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind.endswith("json") and (body := await request.body()):
        try:
            found = json.loads(body)
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict):
            raise HTTPException(400, "Invalid JSON format")
        return {**request.query_params, **found}
    await request.body()
    async with request.form(max_files=0, max_part_size=_LARGEST_FIELD) as form:
        return {**request.query_params, **form}


def _taking(shape: type[Shape]) -> dict[str, Any]:
    content = {
        kind: {"schema": shape.model_json_schema()} for kind in ("application/json", *_FORMS)
    }
    return {"requestBody": {"required": True, "content": content}}


async def _given(request: Request, shape: type[Shape]) -> Any:
    values = await values_of(request)
    for name, field in shape.model_fields.items():
        if field.is_required() and not values.get(name):
            raise HTTPException(400, f"Invalid request: missing {name} parameter")
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        raise HTTPException(400, f"Invalid request: {faults_in(error.errors())}") from None


@router.get("/languages")
async def languages(request: Request, token: Reader) -> list[Offered]:
    """One that is only a target is listed too: clients look for both of a pair's here."""
    pairs = request.app.state.scheduler.engines
    targets: dict[str, list[str]] = {code: [] for pair in pairs for code in pair}
    for source, target in pairs:
        targets[source].append(target)
    return [Offered(code=c, name=language_name(c), targets=to) for c, to in targets.items()]


@router.post("/detect", openapi_extra=_taking(ToDetect))
async def detect(request: Request, token: Reader) -> list[Detected]:
    given: ToDetect = await _given(request, ToDetect)
    return [await run_in_threadpool(_detected, [given.q], "en")]


@router.post("/translate", openapi_extra=_taking(ToTranslate), response_model_exclude_none=True)
async def translate(request: Request, token: Reader) -> Translated:
    """With the exact matches and the terms that the token may read."""
    given: ToTranslate = await _given(request, ToTranslate)
    texts = [given.q] if isinstance(given.q, str) else given.q
    source, detected = given.source, None
    if source == "auto":
        detected = await run_in_threadpool(_detected, texts, _likeliest(request, given.target))
        source = detected.language
    pair, is_html = pair_of(source, given.target), given.format == "html"
    asked = Asked(texts, pair, is_html, given.alternatives + 1)
    best, *others = await _translations(request, token, asked)
    alternatives = [
        [*dict.fromkeys(other[at] for other in others if other[at] != text)]
        for at, text in enumerate(best)
    ]
    is_one = isinstance(given.q, str)
    return Translated(
        translatedText=best[0] if is_one else best,
        detectedLanguage=detected and (detected if is_one else [detected] * len(best)),
        alternatives=(alternatives[0] if is_one else alternatives) if given.alternatives else None,
    )


async def _translations(request: Request, token: Token, asked: Asked) -> list[list[str]]:
    """Of all the texts: the best, and then each rank of alternatives."""
    state, length = request.app.state, checked_length(asked.texts)
    if asked.languages.source == asked.languages.target:
        return [list(asked.texts)]
    try:
        engine = state.scheduler.engine_for(asked.languages)
    except NotFound as error:
        raise HTTPException(400, str(error)) from None

    async def run(work: Callable[..., Found], *arguments: object) -> Found:
        if state.config.is_node:
            return await run_in_threadpool(work, None, *arguments)
        lookups: Lookups = state.lookups
        return await run_in_threadpool(lookups.run, length, work, *arguments)

    if not state.config.is_node:
        asked = asked._replace(
            memories=await run_in_threadpool(state.rights.memory_names, token),
            termbases=await run_in_threadpool(state.rights.termbase_names, token),
        )
    texts = await run(read, asked)
    drafts = await drafted(request, Recipe(engine, asked.languages, asked.memories), texts.requests)
    return await run(written, texts, drafts)


def _likeliest(request: Request, target: str) -> str:
    """For text too short to tell: the first language that is drafted into the target."""
    base = pair_of(target, target).target.partition("-")[0]
    return next((s for s, t in request.app.state.scheduler.engines if t == base), "en")


def _detected(texts: list[str], fallback: str) -> Detected:
    found = detect_language("\n".join(texts))
    return Detected(language=found or fallback, confidence=100.0 if found else 0.0)
