"""The worker's tasks that have to do with what a project teaches."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from assistant.model.draft import Proposal
from assistant.model.learning import Lesson, Scope
from assistant.workflow import tasks
from assistant.workflow.learning.learning import Claim, Report
from assistant.workflow.orders import Brief, Order
from assistant.workflow.worker import Bench

if TYPE_CHECKING:
    from assistant.workflow.learning.register import Register

_registers: "WeakKeyDictionary[Bench, Register]" = WeakKeyDictionary()


def set_up(bench: Bench, brief: Brief, scope: Scope) -> list[int]:
    from assistant.workflow.learning.register import Register  # not for the window to load

    adapts = brief.scope is not None
    _registers[bench] = Register(brief.open_sources, brief.languages, scope, adapts=adapts)
    return tasks.set_up(bench, brief)


def check(bench: Bench, claims: Mapping[str, Claim | None]) -> Report:
    return _registers[bench].check(claims)


def teach(bench: Bench, lessons: Mapping[str, Lesson | None], has_engine: bool) -> Report:
    return _registers[bench].teach(lessons, bench.kept.learn if has_engine else None)


def propose(bench: Bench, orders: Sequence[Order]) -> dict[int, Proposal]:
    proposals = tasks.propose(bench, orders)
    return {number: _registers[bench].shaded(number, made) for number, made in proposals.items()}
