"""Which engine drafts each pair, and who goes first."""

import os
from collections.abc import Sequence
from concurrent.futures import Future
from itertools import permutations, product

from assistant.language.languages import base_language, common_languages
from assistant.model.access import NotFound
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.mt.catalogue import all_models, models_for
from assistant.mt.engines import NO_ENGINE, is_built_in, model_of, pair_name
from assistant.mt.stand_ins import STAND_INS
from assistant.workflow.serving.drafting import Recipe, Request
from assistant.workflow.serving.helper import AFTER_LOOKUPS, LAST
from assistant.workflow.serving.lane import Bounds, Drafts, Lane

MOST_AWAITED = 32  # segments in a request that a person may be said to wait for
_MOST_PROCESSES = 4  # in a lane, unless more are asked for: each holds a model


class Scheduler:
    """Each lane has processes of its own. Those of bulk jobs have a low priority, so the system
    stops them in mid-batch for a person, and their batches can still be large."""

    def __init__(
        self, engine: str | None, pairs: Sequence[LanguagePair], processes: int | None
    ) -> None:
        self.engines = _engines(engine, [LanguagePair(*map(base_language, p)) for p in pairs])
        count = processes or min(os.cpu_count() or 1, _MOST_PROCESSES)
        self.lanes = {
            "typing": Lane((count + 1) // 2, Bounds(1, 100_000, 20_000)),
            "waiting": Lane(count, Bounds(700, 500_000, 100_000), AFTER_LOOKUPS),
            "bulk": Lane(count, Bounds(2_600, 20_000_000, 2_000_000), LAST),
        }

    @property
    def is_well(self) -> bool:
        return not any(lane.is_failing for lane in self.lanes.values())

    def start(self, warm: Recipe | None) -> None:
        for name, lane in self.lanes.items():
            lane.start(None if name == "bulk" else warm)

    def close(self) -> None:
        for lane in self.lanes.values():
            lane.close()

    def engine_for(self, languages: LanguagePair) -> str:
        if name := self.engines.get(LanguagePair(*map(base_language, languages))):
            return name
        raise NotFound(f"This server does not draft {pair_name(languages)}.")

    def submit(
        self, owner: int, recipe: Recipe, requests: Sequence[Request], *, is_bulk: bool = False
    ) -> Future[Drafts]:
        if is_bulk or len(requests) > MOST_AWAITED:
            lane = "bulk"
        else:
            lane = "typing" if all(r.prefix is not None for r in requests) else "waiting"
        return self.lanes[lane].submit(owner, recipe, requests)


def _engines(name: str | None, pairs: Sequence[LanguagePair]) -> dict[LanguagePair, str]:
    """With no pairs named, all that the engine, or else any installed model, can draft."""
    if name == NO_ENGINE:
        return {}
    if name and not is_built_in(name):
        raise InputError(f"“{name}” is no model of the embedded engine. See: foreword models list")
    if pairs:
        return {pair: _checked(name, pair) for pair in pairs}
    if name in STAND_INS:
        bases = dict.fromkeys(map(base_language, common_languages()))
        return {LanguagePair(*pair): name for pair in permutations(bases, 2)}
    models = (m for m in all_models() if (m.name == name if name else m.is_installed))
    pairs = [LanguagePair(s, t) for m in models for s, t in product(m.sources, m.targets) if s != t]
    return {pair: _checked(name, pair) for pair in pairs}


def _checked(name: str | None, pair: LanguagePair) -> str:
    name = name or next((model.name for model in models_for(pair) if model.is_installed), None)
    if not name:
        raise InputError(f"No model for {pair_name(pair)} is installed. See: foreword models list")
    if (model := model_of(name, pair)) and not model.is_installed:
        raise InputError(f"{name} is not installed. Run: foreword models install {name}")
    return name
