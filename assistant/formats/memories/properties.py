"""What tools say of a unit in attributes and props: who, when, which document, which neighbours."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from assistant.formats.markup import BrokenRecord, parse
from assistant.formats.memories.inline import SegReader
from assistant.language.languages import parse_language
from assistant.model.errors import InputError
from assistant.model.memory import Neighbours

Fields = Sequence[tuple[str, str]]

DOCUMENT, BEFORE, AFTER = "x-document", "x-context-pre", "x-context-post"  # as memoQ has them

# Also OmegaT's "file", Okapi's "Txt::FileName" and Trados's "x-FileName:MultipleString".
_DOCUMENT_NAME = re.compile(
    r"(?:x-|txt::|att::)?(?:matecat-)?(?:source[ _-]?)?"
    r"(?:doc|document|file)(?:[ _-]?name)?(?::\w+)?",
    re.IGNORECASE,
)


@lru_cache(1024)
def language(code: str) -> str:
    """A code that is not known is still the variant's language."""
    with suppress(InputError):
        return parse_language(code)
    return "-".join(code.split())


@lru_cache(1024)
def names_document(name: str) -> bool:
    return bool(_DOCUMENT_NAME.fullmatch(name))


def document_in(fields: Fields) -> str:
    return next((value for name, value in fields if value and names_document(name)), "")


def neighbours_in(fields: Fields) -> Neighbours | None:
    named = dict(fields)
    before, after = named.get(BEFORE, named.get("prev")), named.get(AFTER, named.get("next"))
    if before is None and after is None:
        return None
    return Neighbours(_plain(before or ""), _plain(after or ""))


def last_change(elements: Iterable[Mapping[str, str]]) -> tuple[str, str]:
    """Author and date from the attributes of a unit and its variants, where OmegaT puts them."""
    author = date = ""
    for values in elements:
        who = values.get("changeid") or values.get("creationid", "")
        when = iso_date(values.get("changedate") or values.get("creationdate", ""))
        if when > date:
            author, date = who or author, when
        author = author or who
    return author, date


def change_attributes(author: str, date: str) -> dict[str, str]:
    values = {"changeid": author, "changedate": tmx_date(date)}
    return {name: value for name, value in values.items() if value}


@lru_cache(1024)
def iso_date(text: str) -> str:
    """Empty unless it is some form of ISO 8601. A time without a zone is in UTC."""
    try:
        moment = datetime.fromisoformat(text.strip())
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return ""
    return f"{moment.isoformat()[:19]}Z"


def tmx_date(date: str) -> str:
    return date.replace("-", "").replace(":", "")


def _plain(neighbour: str) -> str:
    if neighbour.startswith("<seg"):
        with suppress(BrokenRecord):
            return SegReader().read(parse(neighbour)[0])[0].plain
    return neighbour
