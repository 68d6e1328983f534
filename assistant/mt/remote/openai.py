"""A chat server with OpenAI's API. It is asked for the constraints, but cannot be made to obey."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from assistant.language.languages import uses_spaces
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.remote import Refused
from assistant.mt.engine import Abilities, Request
from assistant.mt.remote import openai_prompt
from assistant.mt.remote.kind import Kind, Option, Pace
from assistant.mt.remote.replies import drafts_of, untranslated
from assistant.remote.connection import Connection, Patience
from assistant.remote.faults import expecting, fit_to_show, named

_LIMIT = "max_completion_tokens"
_THINKING = 8000  # tokens, which count towards the limit
_INVALID = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
# These are about one segment, and need not stop the others.
_DECLINED = ("context_length_exceeded", "exceed_context_size_error", "content_filter")
_STRETCH, _SLACK = 2.5, 30  # a translation is not so many times, and characters, longer or shorter
_LONGEST_NAME = 4  # words; a longer text that comes back as it went is not translated
_MOST_NAMED = 8  # models


class Chat:
    abilities = Abilities(translates=True, has_confidences=False, takes_prompts=True)

    def __init__(self, connection: Connection, languages: LanguagePair) -> None:
        self._connection, self._languages = connection, languages
        self._options = connection.engine.options
        self._unsupported: set[str] = set()
        self._thinks = False

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        return list(map(self._translate, requests))

    def _translate(self, request: Request) -> list[Draft]:
        had_room = self._thinks
        if (answer := self._complete(request)) is None:
            return [untranslated(request.text)]
        with expecting(self._connection.engine):
            choice = answer["choices"][0]
            reply, ending = choice["message"].get("content") or "", choice.get("finish_reason")
            if ending == "length" and not had_room and _has_thought(answer):
                self._thinks = True
                return self._translate(request)
            is_cut = ending in ("length", "content_filter")
            texts = [] if is_cut else openai_prompt.translations(reply, request.text)
        if request.drafts == 1 and len(texts) > 1:  # variants, or else a sentence to each
            texts = sorted(
                (texts[0], " ".join(texts)), key=lambda t: abs(len(t) - len(request.text))
            )
        fitting = [text for text in texts if self._fits(text, request.text)]
        return drafts_of(request.text, fitting[: request.drafts])

    def _complete(self, request: Request) -> Any:
        """None if it declines this text. Servers differ in the parameters that they refuse."""
        style = self._options.get("style", "")
        asked: dict[str, Any] = {
            "messages": openai_prompt.messages(request, self._languages, style)
        }
        asked |= {"model": model} if (model := self._options.get("model")) else {}
        limit = (60 + 2 * len(request.text)) * request.drafts + _THINKING * self._thinks
        extras = {"temperature": 0, "response_format": openai_prompt.FORMAT, _LIMIT: limit}
        while True:
            tried = {name: value for name, value in extras.items() if name not in self._unsupported}
            try:
                return self._connection.json("POST", "/chat/completions", json=asked | tried)
            except Refused as refusal:
                if refusal.code in _DECLINED:
                    return None
                blamed = {name for name in tried if name in str(refusal)}
                if refusal.status not in _INVALID or not blamed:
                    raise
                self._unsupported |= blamed

    def _fits(self, text: str, source: str) -> bool:
        """What is far longer or shorter is talk, a refusal, or the document's orders obeyed."""
        if text.strip() == source.strip():
            return len(source.split()) <= _LONGEST_NAME
        stretch = _STRETCH if all(map(uses_spaces, self._languages)) else 3 * _STRETCH
        shorter, longer = sorted((len(text), len(source)))
        return longer <= stretch * shorter + _SLACK


def _has_thought(answer: Any) -> bool:
    message = answer["choices"][0]["message"]
    details = (answer.get("usage") or {}).get("completion_tokens_details") or {}
    signs = (
        details.get("reasoning_tokens"),
        message.get("reasoning_content"),
        message.get("reasoning"),
    )
    return any(signs) or "<think>" in (message.get("content") or "")


def _check(connection: Connection) -> str:
    engine, listed = connection.engine, connection.json("GET", "/models")
    # Some list their models to anyone. A request for nothing tries the key, and is free.
    connection.request("POST", "/chat/completions", json={}, accept=(*_INVALID, 404, 500))
    with expecting(engine):
        models = [str(model["id"]) for model in listed["data"] or ()]
    chosen, some = engine.options.get("model"), fit_to_show(", ".join(models[:_MOST_NAMED]), None)
    if len(models) > 1 and not any(chosen in (m, m.removesuffix(":latest")) for m in models):
        problem = f"has no model called “{chosen}”" if chosen else "has several models"
        raise Refused(f"{named(engine)} {problem}. Give the engine one of them: {some}…")
    return f"A chat server, with {chosen if len(models) > 1 else some or 'no model'}."


KIND = Kind(
    "Chat server (OpenAI-compatible)",
    Chat,
    _check,
    example="http://chat.example.org:8080/v1",
    path="/v1",
    endings=("/chat/completions",),
    options=(
        Option("model", "Model", "Needed where the server has several"),
        Option("style", "Style", "As in: Use formal address."),
    ),
    patience=Patience(connect=5, read=600, retries=2, pause=0.5, longest_pause=120),
    pace=Pace(texts=1, calls=4),
    is_steady=True,
)
