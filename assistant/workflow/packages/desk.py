"""Drafts and questions in a project that came in a package."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from assistant.difficulty.predictor import Predictor
from assistant.model.draft import Constraint, Draft, Proposal
from assistant.model.package import PACKAGED, Enclosure
from assistant.model.question import Plan, Question, Risk, Standing
from assistant.mt.engine import Abilities, Request
from assistant.mt.obeying import obeyed
from assistant.mt.typesetting import typeset
from assistant.questions.answers import answer_key
from assistant.store.library import Library
from assistant.workflow.desk import Desk
from assistant.workflow.orders import Brief, Order
from assistant.workflow.packages.enclosed import contents_of


class Splicer:
    """An engine without a model: it puts what must hold into the drafts that came."""

    abilities = Abilities(translates=False)

    def __init__(self, brief: Brief, proposals: Mapping[int, Proposal]) -> None:
        self._language, self._typography = brief.languages.target, brief.typography
        self._by_source = {
            brief.sources[number - 1]: made for number, made in proposals.items() if made.free
        }

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        return [[self._draft(request)] for request in requests]

    def _draft(self, request: Request) -> Draft:
        if not (made := self._by_source.get(request.text)):
            return Draft("")
        still_holds = {*made.rules.constraints} <= {*request.constraints}
        base = (made.draft if still_holds else None) or made.free or Draft("")
        spliced = obeyed(base, request.constraints, self._language)
        return typeset(spliced, self._language, self._typography) if spliced != base else base


class EnclosedDesk(Desk):
    """The sender's whole library was behind the questions and risks that came, so they stand."""

    def __init__(self, brief: Brief, folder: Path, *, learns: bool) -> None:
        self._folder, self._came = folder, contents_of(folder)
        self._is_splicing = brief.engine == PACKAGED
        self._goes_on = bool(self._came.proposals) and _drafts_alike(brief.engine, self._came)
        splicer = Splicer(brief, self._came.proposals) if self._is_splicing else None
        super().__init__(brief, learns=learns, engine=splicer)

    @cached_property
    def may_settle(self) -> bool:
        return not self._goes_on and super().may_settle

    @cached_property
    def predictor(self) -> Predictor:
        if not (self._came.proposals or self._came.difficulty):
            return super().predictor
        brief = self._brief
        return Predictor(
            Library.open(self._folder), brief.languages, brief.sources, engine=PACKAGED
        )

    def propose(self, orders: Sequence[Order], *, analyse: bool) -> dict[int, Proposal]:
        kept = {order.number: made for order in orders if (made := self._as_it_came(order))}
        return kept | super().propose([o for o in orders if o.number not in kept], analyse=analyse)

    def read(
        self, orders: Sequence[Order], drafts: Mapping[int, Draft]
    ) -> dict[int, tuple[Risk, ...]]:
        for number, *_ in orders if self._goes_on else ():
            made = self._came.proposals.get(number)
            if made and made.free == drafts[number] and not made.reuse:
                self._risks.setdefault(number, made.risks)
        return super().read(orders, drafts)

    def plan(self, so_far: Standing, limit: int) -> Plan:
        if not self._goes_on:
            return super().plan(so_far, limit)
        answered = {answer_key(a.source) for a in so_far.answers if not a.occurrences}
        places = {place for answer in so_far.answers for place in answer.occurrences}
        left = [
            replace(question, occurrences=open_places)
            for question in self._came.questions
            if question.name not in so_far.skipped and answer_key(question.source) not in answered
            if (open_places := tuple(o for o in question.occurrences if o not in places))
        ]
        worths = [question.worth for question in left if question.pays]
        return Plan(left[:limit], list(self._came.settled), len(worths), sum(worths))

    def past(self, names: Sequence[str]) -> list[Question]:
        if not self._goes_on:
            return super().past(names)
        return [question for question in self._came.questions if question.name in names]

    def _quoted(self, order: Order) -> Sequence[Constraint]:
        """What stands around a quotation cannot be drafted apart without a model."""
        return () if self._is_splicing else order.quoted

    def _as_it_came(self, order: Order) -> Proposal | None:
        """A match that the sender repaired, unless something here says otherwise."""
        made = self._came.proposals.get(order.number) if self._goes_on else None
        if not (made and made.reuse and made.rules == order.rules) or order.repeated:
            return None
        best = self._best(order)
        return made if not best or best.score <= made.reuse.score else None


def _drafts_alike(engine: str, came: Enclosure) -> bool:
    return engine == PACKAGED or engine.partition("+")[0] == came.model.partition("+")[0]
