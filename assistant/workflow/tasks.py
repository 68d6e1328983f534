"""The heavy work of a job: drafts and questions. It runs in the worker, or in a command."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft, Proposal
from assistant.model.question import Question
from assistant.model.typography import Typography
from assistant.mt.catalogue import Model
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine
from assistant.questions.planner import Planner
from assistant.workflow.job import Job
from assistant.workflow.worker import Bench


@dataclass(frozen=True, slots=True)
class Brief:
    """All that drafting needs to know of a job."""

    sources: list[str]
    languages: LanguagePair
    engine: str
    typography: Typography

    @classmethod
    def of(cls, job: Job) -> "Brief":
        sources = [segment.source.plain for segment in job.segments]
        return cls(sources, job.languages, job.engine, job.typography)


class Order(NamedTuple):
    """One segment to draft."""

    number: int
    constraints: tuple[Constraint, ...]
    free: Draft | None  # its draft without answers, where that has been made

    @classmethod
    def of(cls, job: Job, number: int) -> "Order":
        proposal = job.project.proposal(number) if job.is_analysed(number) else None
        return cls(number, job.constraints(number), proposal.free if proposal else None)


class Desk:
    def __init__(self, brief: Brief) -> None:
        self._sources = brief.sources
        engine = open_engine(brief.engine, brief.languages)
        self._drafter = Drafter(engine, brief.languages, brief.typography)
        self.planner = Planner(brief.sources, brief.languages, self._drafter)

    def propose(self, orders: Sequence[Order], *, analyse: bool) -> dict[int, Proposal]:
        """Drafts the segments. To analyse them is to make their free drafts too."""
        free = {order.number: order.free for order in orders if order.free}
        free |= self._draft(
            Order(order.number, (), None)
            for order in orders
            if not order.free and (analyse or not order.constraints)
        )
        drafts = free | self._draft(
            order._replace(free=free.get(order.number)) for order in orders if order.constraints
        )
        if analyse:
            self.planner.add(free)
        return {n: Proposal(drafts[n], constraints, free.get(n)) for n, constraints, _ in orders}

    def _draft(self, orders: Iterable[Order]) -> dict[int, Draft]:
        requests = {n: Request(self._sources[n - 1], answers, free) for n, answers, free in orders}
        return dict(zip(requests, self._drafter.draft(list(requests.values())), strict=True))


def install(bench: Bench, model: Model, folder: Path | None) -> None:
    from assistant.mt.installing import install_model

    install_model(model, folder, bench.report_progress)


def set_up(bench: Bench, brief: Brief) -> list[int]:
    """Loads the engine. Returns the segments in the order that brings questions soonest."""
    bench.kept = desk = Desk(brief)
    return desk.planner.reading_order()


def propose(bench: Bench, orders: Sequence[Order]) -> dict[int, Proposal]:
    desk: Desk = bench.kept
    return desk.propose(orders, analyse=True)


def plan(bench: Bench, limit: int) -> list[Question]:
    desk: Desk = bench.kept
    return desk.planner.questions(limit)
