"""Reference documents, and the passages that a new document lifts from them."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field

from assistant.model.lifting import Doubt
from assistant.model.profile import Sharing
from assistant.server.access import Reader, TheRights
from assistant.server.config import LARGEST_BATCH
from assistant.server.shapes import (
    ConstraintShape,
    InPair,
    Name,
    Offsets,
    Plain,
    Shape,
    checked_length,
)
from assistant.workflow.serving import references

router = APIRouter(prefix="/references", tags=["references"])


class VersionShape(Shape):
    language: str
    name: str
    first_sentence: int = Field(validation_alias="id")


class ReferenceShape(Shape):
    name: str
    symbol: str
    title: str
    date: str
    versions: list[VersionShape]


class RowShape(Shape):
    sentences: dict[str, tuple[int, int]] = Field(description="Ids by language, end excluded.")
    texts: dict[str, str]
    is_sure: bool


class Context(Shape):
    reference: ReferenceShape
    rows: list[RowShape]


class PassagesWanted(InPair):
    segments: list[Plain] = Field(max_length=LARGEST_BATCH, description="In reading order.")
    preferred: list[Name] = Field([], max_length=100, description="Documents, by name.")
    excluded: list[Name] = Field([], max_length=1000)


class HolderShape(Shape):
    document: str = Field(description="Its file's name.")
    reference: str
    sentence: int = Field(description="Where the passage begins, for /references/context.")


class OfficialShape(Shape):
    text: str
    holder: HolderShape


class PassageShape(Shape):
    span: Offsets
    original: str = Field(description="As the earlier document words it.")
    holders: list[HolderShape]
    officials: list[OfficialShape] = Field(description="Its translations, the likeliest first.")
    doubt: Doubt | None = Field(description="Why the first is not to be forced on a draft.")
    is_quotation: bool


class CitationShape(Shape):
    span: Offsets
    holder: HolderShape


class SegmentPassages(Shape):
    passages: list[PassageShape]
    citations: list[CitationShape] = Field(description="Symbols of documents that are held.")
    constraints: list[ConstraintShape]


class Passages(Shape):
    segments: list[SegmentPassages]


@router.get("", response_model=list[ReferenceShape])
def list_references(
    token: Reader,
    rights: TheRights,
    words: Annotated[str, Query(max_length=500)] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Any:
    """The newest documents whose name, symbol, title or date holds each of the words."""
    rights.check_references(token)
    return references.documents(words, limit)


@router.get("/context", response_model=Context)
def sentence_in_context(
    token: Reader,
    rights: TheRights,
    sentence: Annotated[int, Query(ge=1, le=2**53)],
    around: Annotated[int, Query(ge=0, le=2000)] = 10,
) -> Any:
    """A sentence in all its document's languages, with so many rows on either side."""
    rights.check_references(token)
    reference, rows = references.context(sentence, around)
    ends = ({tag: (ids.start, ids.stop) for tag, ids in row.sentences.items()} for row in rows)
    shown = [row._asdict() | {"sentences": ids} for row, ids in zip(rows, ends, strict=True)]
    return {"reference": reference, "rows": shown}


@router.post("/passages", response_model=Passages)
def find_passages(
    wanted: PassagesWanted, request: Request, token: Reader, rights: TheRights
) -> Any:
    """What each segment lifts from earlier documents, with the official translation."""
    rights.check_references(token)
    checked_length(wanted.segments)
    sharing = Sharing(preferred=tuple(wanted.preferred), excluded=tuple(wanted.excluded))
    asked = wanted.segments, wanted.languages, sharing
    return {"segments": request.app.state.helper.call(references.passages, *asked)}
