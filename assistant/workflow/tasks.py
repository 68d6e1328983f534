"""What the window has its worker do."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.model.document import LanguagePair
from assistant.model.draft import Proposal
from assistant.model.errors import EngineError
from assistant.model.learning import Lesson
from assistant.model.question import Plan, Question, Standing
from assistant.mt.catalogue import Model
from assistant.mt.engines import NO_ENGINE
from assistant.workflow import downloads
from assistant.workflow.orders import Brief, Order
from assistant.workflow.worker import Bench

if TYPE_CHECKING:
    from assistant.workflow.desk import Desk


def download(bench: Bench, model: Model) -> str | EngineError:
    """Its name, or why it is not installed: another may do instead."""
    try:
        if not model.is_installed:
            downloads.install(model, None, bench.report_progress)
    except EngineError as error:
        return error
    return model.name


def install_folder(bench: Bench, folder: Path, languages: LanguagePair) -> str:
    return downloads.install_folder(folder, languages, bench.report_progress).name


def set_up(bench: Bench, brief: Brief) -> list[int]:
    """Loads the engine. Returns the open segments in the order that brings questions soonest."""
    from assistant.workflow.desk import desk_for  # the window has no use for it

    bench.kept = desk = desk_for(brief)
    numbers = range(1, len(brief.sources) + 1)
    order = numbers if brief.engine == NO_ENGINE else desk.planner.reading_order()
    return [number for number in order if number not in brief.locked]


def propose(bench: Bench, orders: Sequence[Order]) -> dict[int, Proposal]:
    desk: Desk = bench.kept
    return desk.propose(orders, analyse=True)


def learn(bench: Bench, lessons: Mapping[str, Lesson | None]) -> None:
    desk: Desk = bench.kept
    desk.learn(lessons)


def plan(
    bench: Bench, so_far: Standing, limit: int, names: Sequence[str]
) -> tuple[Plan, list[Question]]:
    """Also the questions of these names, which are no longer open."""
    desk: Desk = bench.kept
    found = desk.plan(so_far, limit)
    return found, desk.past([*names, *(answer.source for answer in found.settled)])
