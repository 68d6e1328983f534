"""Matches and the concordance."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from assistant.model.access import Token
from assistant.model.concordance import DATE, Filters, Query
from assistant.model.memory import Neighbours, PenaltyName
from assistant.server.access import Reader, TheLookups, TheRights
from assistant.server.config import LARGEST_BATCH
from assistant.server.shapes import (
    Id,
    InPair,
    Language,
    Name,
    Names,
    Offsets,
    Plain,
    Shape,
    TagShape,
    TextShape,
    checked_length,
    parse_language,
)
from assistant.workflow.serving.lookups import HIT, Lookups
from assistant.workflow.serving.rights import Rights

router = APIRouter(tags=["memories"])


class MemoryShape(Shape):
    name: str
    units: int
    languages: list[str] = Field(description="The commonest first.")
    writable: bool
    confidential: bool


class SegmentShape(TextShape):
    neighbours: tuple[Plain, Plain] | None = Field(None, description="For a match in context.")


class MatchesWanted(InPair):
    segments: list[SegmentShape] = Field(max_length=LARGEST_BATCH)
    memories: Names = None
    least: int = Field(50, ge=30, le=101, description="The lowest score wanted.")
    limit: int = Field(5, ge=1, le=50)


class StoredText(Shape):
    plain: str
    tags: list[TagShape]


class PenaltyShape(Shape):
    name: PenaltyName
    points: int


class UnitFacts(Shape):
    unit: int
    memory: str
    document: str
    author: str
    date: str


class MatchShape(UnitFacts):
    source: StoredText
    target: StoredText
    score: int = Field(description="101 in the same context, 100 for the same text.")
    penalties: list[PenaltyShape]
    conflicts: bool = Field(description="Another unit translates this source differently.")


class OfferShape(Shape):
    match: MatchShape
    differences: list[tuple[Offsets, Offsets]] = Field(description="In the unit and the segment.")
    target: StoredText = Field(description="To insert: with the segment's tags, and any repair.")
    is_repaired: bool


class Matches(Shape):
    matches: list[list[OfferShape]] = Field(description="For each segment, best first.")


class InColumns(InPair):
    third: Language | None = Field(None, description="A language to show beside the two.")
    memories: Names = None

    def query(self, rights: Rights, token: Token, phrase: str = "", *filters: str) -> Query:
        chosen = Filters(rights.memory_names(token, self.memories), *filters)
        third = parse_language(self.third) if self.third else None
        return Query(phrase, self.languages, third=third, filters=chosen)


class Sought(InColumns):
    phrase: Plain = Field(description="In `source`. A last * stands for the rest of the word.")
    inflected: bool = False
    document: Name = Field("", description="Part of its name.")
    author: Name = ""
    since: str = Field("", pattern=f"^{DATE}$")
    until: str = Field("", pattern=f"^{DATE}$")
    limit: int = Field(50, ge=0, le=1000)


class LineShape(Shape):
    text: str
    span: Offsets | None = Field(description="The phrase, or the words that translate it.")


class HitShape(UnitFacts):
    lines: list[LineShape] = Field(description="In the source, the target and the third language.")


class TranslationShape(Shape):
    text: str
    units: list[int]


class Concordance(Shape):
    hits: list[HitShape] = Field(description="Newest first.")
    translations: list[TranslationShape] = Field(description="In those hits, commonest first.")
    total: int
    is_capped: bool = Field(description="Counting stopped at the total.")


class UnitWanted(InColumns):
    unit: Id


class FragmentsWanted(InPair):
    text: Plain
    memories: Names = None


class FragmentShape(Shape):
    text: str
    translation: str | None


@router.get("/memories")
def list_memories(token: Reader, rights: TheRights) -> list[MemoryShape]:
    """Those that the token may read."""
    return [
        MemoryShape(
            name=memory.name,
            units=rights.library.count(memory.name),
            languages=list(rights.library.languages(memory.name)),
            writable=token.may_write(memory) and not memory.read_only,
            confidential=memory.confidential,
        )
        for memory in rights.memories(token)
    ]


@router.post("/matches", response_model=Matches)
def find_matches(
    wanted: MatchesWanted, token: Reader, rights: TheRights, shared: TheLookups
) -> Any:
    """The best units for each segment."""
    length = checked_length(segment.plain for segment in wanted.segments)
    segments = [(s.value(), s.neighbours and Neighbours(*s.neighbours)) for s in wanted.segments]
    asked = wanted.languages, rights.memory_names(token, wanted.memories), segments
    return {"matches": shared.run(length, Lookups.matches, *asked, wanted.least, wanted.limit)}


@router.post("/concordance", response_model=Concordance)
def search_concordance(sought: Sought, token: Reader, rights: TheRights, shared: TheLookups) -> Any:
    """The units that hold a phrase, and how each translates it.

    A negative `unit` is a sentence of a reference document that has no sure translation.
    """
    filters = sought.document, sought.author, sought.since, sought.until
    query = replace(
        sought.query(rights, token, sought.phrase, *filters), inflected=sought.inflected
    )
    return shared.run(sought.limit * HIT, Lookups.concordance, query, sought.limit)


@router.post("/concordance/context", response_model=list[HitShape])
def unit_in_context(
    wanted: UnitWanted, token: Reader, rights: TheRights, shared: TheLookups
) -> Any:
    """A unit, among up to 500 of its document on either side."""
    return shared.around(wanted.query(rights, token), wanted.unit)


@router.post("/concordance/fragments", response_model=list[FragmentShape])
def find_fragments(
    wanted: FragmentsWanted, token: Reader, rights: TheRights, shared: TheLookups
) -> Any:
    """Words of a segment that the memories hold together, with their usual translation."""
    asked = wanted.text, wanted.languages, rights.memory_names(token, wanted.memories)
    return shared.run(len(wanted.text), Lookups.fragments, *asked)
