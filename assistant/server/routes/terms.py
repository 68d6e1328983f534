"""Known terms in segments."""

from typing import Any

from fastapi import APIRouter
from pydantic import AliasPath, Field

from assistant.model.term import TermStatus
from assistant.server.access import Reader, TheLookups, TheRights
from assistant.server.config import LARGEST_BATCH
from assistant.server.shapes import (
    ConstraintShape,
    InPair,
    Names,
    Offsets,
    Plain,
    Shape,
    checked_length,
)
from assistant.workflow.serving.lookups import Lookups

router = APIRouter(tags=["terms"])


class TermbaseShape(Shape):
    name: str
    entries: int
    writable: bool


class TermsWanted(InPair):
    segments: list[Plain] = Field(max_length=LARGEST_BATCH)
    termbases: Names = None


class TermShape(Shape):
    language: str
    text: str
    status: TermStatus
    is_abbreviation: bool
    part_of_speech: str
    gender: str
    definition: str
    context: str
    note: str


class SenseShape(Shape):
    entry: int = Field(validation_alias=AliasPath("stored", "id"))
    termbase: str = Field(validation_alias=AliasPath("stored", "termbase"))
    domain: str = Field(validation_alias=AliasPath("stored", "entry", "domain"))
    definition: str = Field(validation_alias=AliasPath("stored", "entry", "definition"))
    do_not_translate: bool = Field(
        validation_alias=AliasPath("stored", "entry", "do_not_translate")
    )
    term: TermShape = Field(description="The one that was found.")
    targets: list[TermShape] = Field(description="Preferred, admitted, then forbidden.")


class TermHitShape(Shape):
    span: Offsets
    senses: list[SenseShape] = Field(description="The one that counts most comes first.")


class RulesShape(Shape):
    constraints: list[ConstraintShape]
    forbidden: list[str]


class SegmentTerms(Shape):
    hits: list[TermHitShape]
    rules: RulesShape = Field(description="What they ask of a draft, to send with its segment.")


class Terms(Shape):
    terms: list[SegmentTerms]


@router.get("/termbases")
def list_termbases(token: Reader, rights: TheRights) -> list[TermbaseShape]:
    """Those that the token may read."""
    return [
        TermbaseShape(
            name=termbase.name,
            entries=rights.term_store.count(termbase.name),
            writable=token.may_write(termbase) and not termbase.read_only,
        )
        for termbase in rights.termbases(token)
    ]


@router.post("/terms", response_model=Terms)
def find_terms(wanted: TermsWanted, token: Reader, rights: TheRights, shared: TheLookups) -> Any:
    """The terms in each segment, in any inflection."""
    asked = wanted.languages, rights.termbase_names(token, wanted.termbases), wanted.segments
    return {"terms": shared.run(checked_length(wanted.segments), Lookups.terms, *asked)}
