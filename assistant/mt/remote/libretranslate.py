"""LibreTranslate. It takes no constraints, and gives alternatives but no alignment.

Whoever runs one chooses its limits, and it tells of most of them only by refusing.
"""

from collections.abc import Sequence
from functools import cached_property
from http import HTTPStatus
from typing import Any

from assistant.language.languages import base_language, language_name
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.errors import InputError
from assistant.model.remote import Refused
from assistant.mt.engine import Abilities, Request
from assistant.mt.remote.kind import Kind, Pace
from assistant.mt.remote.replies import drafts_of, is_traditional
from assistant.remote.connection import Connection, Patience
from assistant.remote.faults import expecting

_BATCH = 16
_ALTERNATIVES = 3
_MOST_NAMED = 12  # languages


class LibreTranslate:
    abilities = Abilities(
        translates=True,
        takes_sentences=True,
        has_confidences=False,
        takes_constraints=False,
        most_drafts=_ALTERNATIVES + 1,
    )

    def __init__(self, connection: Connection, languages: LanguagePair) -> None:
        self._connection, self._languages = connection, languages
        self._batch, self._alternatives = _BATCH, _ALTERNATIVES

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        found: list[list[Draft]] = []
        while batch := requests[len(found) : len(found) + self._batch]:
            others = min(max(request.drafts for request in batch) - 1, self._alternatives)
            try:
                found += self._translate([request.text for request in batch], others)
            except Refused as refusal:
                # Its messages come in the server's language, so they cannot tell which limit.
                if refusal.status != HTTPStatus.BAD_REQUEST or not (others or len(batch) > 1):
                    raise
                if len(batch) > 1:
                    self._batch = len(batch) // 2
                else:
                    self._batch, self._alternatives = _BATCH, others - 1
        return found

    def _translate(self, texts: list[str], others: int) -> list[list[Draft]]:
        source, target = self._codes
        asked: dict[str, Any] = {"q": texts, "source": source, "target": target, "format": "text"}
        asked |= {"alternatives": others} if others else {}
        answer = _post(self._connection, asked)
        with expecting(self._connection.engine):
            best = answer["translatedText"]
            best = [best] if isinstance(best, str) else best
            rest = answer.get("alternatives") or [[]] * len(texts)
            found = zip(texts, best, rest, strict=True)
            return [drafts_of(text, [first, *more]) for text, first, more in found]

    @cached_property
    def _codes(self) -> tuple[str, str]:
        offered = _offered(self._connection)
        for source in filter(offered.__contains__, _spellings(self._languages.source)):
            for target in filter(offered[source].__contains__, _spellings(self._languages.target)):
                return source, target
        pair = " to ".join(map(language_name, self._languages))
        raise InputError(f"{self._connection.engine.name} does not translate {pair}.")


def _post(connection: Connection, asked: dict[str, Any]) -> Any:
    key = {"api_key": connection.key} if connection.key else {}
    return connection.json("POST", "/translate", json=asked | key)


def _offered(connection: Connection) -> dict[str, list[str]]:
    """The targets of each source. Early versions list none, and translate between any two."""
    listed = connection.json("GET", "/languages")
    with expecting(connection.engine):
        codes = [str(language["code"]) for language in listed]
        return {c: list(each.get("targets", codes)) for c, each in zip(codes, listed, strict=True)}


def _spellings(language: str) -> list[str]:
    """Best first. Early versions have codes of their own: "zt", "pb"."""
    base = base_language(language)
    if base == "zh":
        return ["zh-Hant", "zt"] if is_traditional(language) else ["zh-Hans", "zh"]
    return [language, *["pb"] * (language == "pt-BR"), base, *["nb"] * (base == "no")]


def _check(connection: Connection) -> str:
    """Only a translation tries the key."""
    offered = _offered(connection)
    if pair := next(((s, t) for s in offered for t in offered[s] if s != t), None):
        _post(connection, {"q": "1", "source": pair[0], "target": pair[1]})
    more = f" and {len(offered) - _MOST_NAMED} more" * (len(offered) > _MOST_NAMED)
    return f"LibreTranslate: {', '.join([*offered][:_MOST_NAMED]) or 'no languages'}{more}."


KIND = Kind(
    "LibreTranslate",
    LibreTranslate,
    _check,
    example="http://translate.example.org:5000",
    endings=("/translate",),
    scheme=None,
    # It counts requests by the minute, sends no Retry-After, and bans a client that keeps at it.
    patience=Patience(read=120, retries=3, pause=1, growth=2, slow_down=20),
    pace=Pace(texts=_BATCH),
    is_steady=True,
)
