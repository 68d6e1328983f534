"""DeepL's API, version 2. It takes no constraints, and gives one draft with no alignment."""

from collections.abc import Sequence

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.errors import InputError
from assistant.mt.engine import Abilities, Request
from assistant.mt.remote.kind import Kind, Option, Pace
from assistant.mt.remote.replies import drafts_of, is_traditional
from assistant.remote.connection import Connection, Patience
from assistant.remote.faults import expecting
from assistant.store import codec

_LARGEST = 127 * 1024  # bytes of text; a whole request may have 128 KiB
# The plain "more" and "less" fail for a language that has no such choice.
_FORMALITY = {"formal": "prefer_more", "informal": "prefer_less"}


class DeepL:
    abilities = Abilities(
        translates=True, has_confidences=False, takes_constraints=False, most_drafts=1
    )

    def __init__(self, connection: Connection, languages: LanguagePair) -> None:
        self._connection, options = connection, connection.engine.options
        self._settings: dict[str, object] = {
            "source_lang": _code(languages.source),
            "target_lang": _target_code(languages.target),
            "preserve_formatting": True,  # or a cell's words would gain a capital and a stop
        }
        if formality := _FORMALITY.get(options.get("formality", "")):
            self._settings["formality"] = formality
        if glossary := options.get("glossary"):
            self._settings["glossary_id"] = glossary

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        texts, engine = [request.text for request in requests], self._connection.engine
        if len(codec.encode(longest := max(texts, key=len))) > _LARGEST:
            raise InputError(
                f"The segment “{longest[:40]}…” is longer than {engine.name} takes. Split it."
            )
        answer = self._connection.json(
            "POST", "/v2/translate", json={"text": texts} | self._settings
        )
        with expecting(engine):
            found = zip(texts, answer["translations"], strict=True)
            return [drafts_of(text, [each["text"]]) for text, each in found]


def _code(language: str) -> str:
    return {"no": "NB"}.get(base := base_language(language), base.upper())


def _target_code(language: str) -> str:
    """As targets, "EN" and "PT" alone are deprecated."""
    code, region = _code(language), language.rpartition("-")[2].upper()
    match code:
        case "EN":
            return "EN-US" if region in ("US", "CA", "PH") else "EN-GB"
        case "PT":
            return "PT-BR" if region == "BR" else "PT-PT"
        case "ZH":
            return "ZH-HANT" if is_traditional(language) else "ZH-HANS"
        case "ES" if region not in ("ES", "GQ"):
            return "ES-419"
    return code


def _check(connection: Connection) -> str:
    usage = connection.json("GET", "/v2/usage")
    with expecting(connection.engine):
        used, limit = usage["character_count"], usage["character_limit"]
        return f"DeepL: {used:,} of {limit:,} characters used."


KIND = Kind(
    "DeepL",
    DeepL,
    _check,
    example="https://api.deepl.com, or https://api-free.deepl.com",
    endings=("/translate", "/v2"),
    options=(
        Option("formality", "Formality", choices=("default", *_FORMALITY)),
        Option("glossary", "Glossary", "The id of one in your DeepL account"),
    ),
    scheme="DeepL-Auth-Key",
    patience=Patience(retries=5, pause=1, growth=1.6, longest_pause=120),
    pace=Pace(texts=50, size=_LARGEST),
    is_steady=True,
    always_charges=True,
)
