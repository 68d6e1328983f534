"""What a drafting process does with a batch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from threadpoolctl import threadpool_limits

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Span
from assistant.mt.engine import Engine, Request
from assistant.mt.engines import open_engine
from assistant.workflow import preferences
from assistant.workflow.worker import Bench

if TYPE_CHECKING:
    from assistant.learning.tutor import Tutor

__all__ = ["Recipe", "Request", "draft"]

LONGEST_SENTENCE = 2000  # characters; five times what the drafter cuts sentences to
_KEPT_ENGINES = 3  # in one process; more pairs than that are for nodes of their own


class Recipe(NamedTuple):
    """Only requests with the same one share a batch."""

    engine: str
    languages: LanguagePair
    memories: tuple[str, ...] = ()  # whose similar units steer the drafts
    is_raw: bool = False  # the engine's own drafts, for a client that verifies and repairs them


def draft(bench: Bench, recipe: Recipe, requests: Sequence[Request]) -> list[list[Draft]]:
    return _desk(recipe.engine, recipe.languages).draft(recipe, requests)


class _Guarded:
    """A model's memory grows with the square of a sentence. One that could not be cut to size is
    a code or a blob, and is carried over as unknown."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self.abilities = engine, engine.abilities

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        found = iter(self._engine.translate([*filter(self._fits, requests)]))
        return [next(found) if self._fits(r) else [_carried_over(r)] for r in requests]

    def _fits(self, request: Request) -> bool:
        forced = sum(max(map(len, c.targets), default=0) for c in request.constraints)
        longest = max(len(request.text), len(request.prefix or ""), forced)
        return longest <= LONGEST_SENTENCE or not self.abilities.translates


def _carried_over(request: Request) -> Draft:
    text = request.text if request.prefix is None else request.prefix
    return Draft(text, unknown=(Span(0, len(request.text)),))


class _Desk:
    def __init__(self, name: str, languages: LanguagePair) -> None:
        from assistant.mt.drafter import Drafter  # the server's own process has no use for it

        # A process a core is quicker than a thread a core: much of the search is Python.
        self._steerable, self._languages = open_engine(name, languages, threads=1), languages
        self._engine = _Guarded(self._steerable)
        threadpool_limits(1)
        self._drafter = Drafter(self._engine, languages, preferences.typography(languages.target))
        self._memories: tuple[str, ...] | None = ()
        self._tutor: Tutor | None = None

    def draft(self, recipe: Recipe, requests: Sequence[Request]) -> list[list[Draft]]:
        self._follow(recipe.memories)
        whole = [request for request in requests if request.prefix is None]
        found = iter(self._engine.translate(whole) if recipe.is_raw else self._finished(whole))
        return [next(found) if r.prefix is None else self._go_on(recipe, r) for r in requests]

    def _follow(self, memories: tuple[str, ...]) -> None:
        """A new tutor leaves the engine nothing of the memories that the last batch might read."""
        if memories != self._memories:
            from assistant.workflow.serving.steering import tutor_for  # nor has a node

            self._memories = None  # in case it fails half-way
            self._tutor = tutor_for(self._steerable, self._languages, memories)
            self._memories = memories
        if self._tutor:
            self._tutor.catch_up()

    def _go_on(self, recipe: Recipe, request: Request) -> list[Draft]:
        if recipe.is_raw and self._engine.abilities.continues:
            return self._engine.translate([request])[0]
        return self._drafter.continuations(request)

    def _finished(self, requests: Sequence[Request]) -> list[list[Draft]]:
        best = self._drafter.draft([replace(request, drafts=1) for request in requests])
        return [self._with_others(*each) for each in zip(requests, best, strict=True)]

    def _with_others(self, request: Request, best: Draft) -> list[Draft]:
        """Going on from nothing gives several drafts that all obey."""
        drafts = {best.text: best}
        if request.drafts > 1:
            for other in self._drafter.continuations(replace(request, prefix="")):
                if other.text and len(other.placements) >= len(best.placements):
                    drafts.setdefault(other.text, other)
        return [*drafts.values()][: request.drafts]


_desk = lru_cache(_KEPT_ENGINES)(_Desk)
