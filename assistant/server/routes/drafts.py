"""Drafts. The pair is in the path, so that a proxy can send each pair to its own nodes."""

from itertools import pairwise
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from assistant.model.draft import Draft
from assistant.server.access import Reader
from assistant.server.config import LARGEST_BATCH, LONGEST_TEXT
from assistant.server.shapes import (
    ConstraintShape,
    Name,
    Names,
    Offsets,
    Plain,
    Shape,
    checked_length,
    pair_of,
)
from assistant.server.waiting import drafted
from assistant.workflow.serving import drafting
from assistant.workflow.serving.scheduler import MOST_AWAITED

router = APIRouter(tags=["drafts"])

Source = Annotated[str, Path(max_length=50, examples=["en"])]
Target = Annotated[str, Path(max_length=50, examples=["fr"])]


class Wanted(Shape):
    text: Plain = Field(examples=["The panel met in May."])
    constraints: list[ConstraintShape] = Field([], max_length=1000, description="None overlap.")
    forbidden: list[Name] = Field([], max_length=5000, description="Terms, in any inflection.")
    drafts: int = Field(1, ge=1, le=20, description="The most different drafts wanted.")
    prefix: Plain | None = Field(None, description="Typed text, which every draft starts with.")
    words: int | None = Field(
        None, ge=0, le=LONGEST_TEXT, description="The most to add to a prefix; 0 only aligns it."
    )
    near: Plain | None = Field(None, description="With `raw`, an earlier draft to stay close to.")

    def request(self, *, is_raw: bool) -> drafting.Request:
        constraints = tuple(each.value() for each in self.constraints)
        edges = [0, *(edge for span in sorted(c.span for c in constraints) for edge in span)]
        if any(a > b for a, b in pairwise([*edges, len(self.text)])):
            raise HTTPException(400, "Constraints must lie in their text, and may not overlap.")
        for each in constraints:
            if not each.span.of(self.text).strip() or not all(map(str.strip, each.targets)):
                raise HTTPException(400, "A constraint needs source words and target words.")
            if len(each.genders) not in (0, len(each.targets)):
                raise HTTPException(400, "A constraint has a gender for each target, or for none.")
        free = Draft(self.near) if is_raw and self.near is not None else None
        forbidden = tuple(filter(str.strip, self.forbidden))
        typed = self.prefix, self.words
        return drafting.Request(self.text, constraints, free, self.drafts, forbidden, *typed)


class DraftsWanted(Shape):
    segments: list[Wanted] = Field(max_length=LARGEST_BATCH)
    memories: Names = None
    bulk: bool = Field(False, description=f"Nobody waits. Over {MOST_AWAITED} segments always are.")
    raw: bool = Field(
        False, description="The engine's own drafts of sentences, for a client that repairs them."
    )


class LinkShape(Shape):
    source: Offsets
    target: Offsets
    confidence: float


class PlacementShape(Shape):
    constraint: ConstraintShape
    target: Offsets


class DraftShape(Shape):
    text: str
    links: list[LinkShape] = Field(description="Each word, and the source word that it renders.")
    placements: list[PlacementShape] = Field(description="Where each constraint is met.")
    omitted: list[Offsets] = Field(description="Source words that it seems to leave out.")
    unknown: list[Offsets] = Field(description="Source words that the engine does not know.")


class Drafted(Shape):
    engine: str
    drafts: list[list[DraftShape]] = Field(description="For each segment, best first.")


class Pair(Shape):
    source: str
    target: str
    engine: str


@router.get("/drafts")
async def list_pairs(request: Request, token: Reader) -> list[Pair]:
    """The language pairs that are drafted here, each with its engine."""
    engines = request.app.state.scheduler.engines
    return [Pair(source=s, target=t, engine=engine) for (s, t), engine in engines.items()]


@router.post("/drafts/{source}/{target}")
async def make_drafts(
    source: Source, target: Target, wanted: DraftsWanted, request: Request, token: Reader
) -> Drafted:
    """Constrained drafts, their alternatives, or the completion of typed text.

    On a server that is set to, similar units of the `memories` steer them. Nothing is stored.
    """
    state, languages = request.app.state, pair_of(source, target)
    engine = state.scheduler.engine_for(languages)
    checked_length(segment.text for segment in wanted.segments)
    checked_length(t for s in wanted.segments for c in s.constraints for t in c.targets)
    requests = [segment.request(is_raw=wanted.raw) for segment in wanted.segments]
    memories: tuple[str, ...] = ()
    if not state.config.is_node and wanted.memories != []:
        memories = await run_in_threadpool(state.rights.memory_names, token, wanted.memories)
    recipe = drafting.Recipe(engine, languages, memories, wanted.raw)
    drafts = await drafted(request, recipe, requests, is_bulk=wanted.bulk)
    return Drafted.model_validate({"engine": engine, "drafts": drafts}, from_attributes=True)
