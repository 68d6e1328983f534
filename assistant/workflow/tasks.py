"""The heavy work of a job: drafts and questions. It runs in the worker, or in a command."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from assistant.difficulty.predictor import Predictor
from assistant.memory.lexicons import WordAligner, is_usable, learn
from assistant.memory.matching import Matcher
from assistant.memory.pretranslation import LEAST_SCORE, Pretranslator
from assistant.memory.renderings import Renderings
from assistant.memory.scoring import EXACT, IN_CONTEXT
from assistant.model.concordance import Filters
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.memory import Match, Neighbours
from assistant.model.question import Plan, Question, Risk, Standing
from assistant.model.text import Text
from assistant.model.typography import Typography
from assistant.mt.catalogue import Model
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import NO_ENGINE, open_engine
from assistant.questions.candidates import Advisers
from assistant.questions.planner import Planner
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from assistant.workflow.job import Job
from assistant.workflow.worker import Bench


@dataclass(frozen=True, slots=True)
class Brief:
    """All that drafting needs to know of a job."""

    sources: list[str]
    languages: LanguagePair
    engine: str
    typography: Typography
    memories: tuple[str, ...] | None
    termbases: tuple[str, ...] | None
    locked: frozenset[int] = frozenset()

    @classmethod
    def of(cls, job: Job) -> "Brief":
        sources = [segment.source.plain for segment in job.segments]
        resources = job.memories, job.sharing.termbases
        locked = frozenset(segment.number for segment in job.segments if segment.locked)
        return cls(sources, job.languages, job.engine, job.typography, *resources, locked)

    @property
    def open_sources(self) -> list[str]:
        """With nothing in the place of a locked one, which no answer could change."""
        return ["" if n in self.locked else text for n, text in enumerate(self.sources, 1)]


class Order(NamedTuple):
    """One segment to draft."""

    number: int
    source: Text
    neighbours: Neighbours
    rules: Rules
    free: Draft | None  # its draft without answers, where that has been made
    done: Draft | None  # its draft under these rules, likewise
    repeated: Match | None  # a confirmed repetition, which outranks the memories
    terms: tuple[Constraint, ...]  # also those that an answer outranks
    least_score: int = LEAST_SCORE  # of a match that may become its draft

    @classmethod
    def of(cls, job: Job, number: int) -> "Order":
        is_analysed, is_drafted = job.is_analysed(number), job.is_drafted(number)
        proposal = job.project.proposal(number) if is_analysed or is_drafted else None
        return cls(
            number,
            job.segment(number).source,
            job.neighbours(number),
            job.rulebook.rules(number),
            proposal.free if proposal else None,
            proposal.draft if proposal and is_drafted else None,
            _confirmed_repetition(job, number),
            job.rulebook.terms.within(number).rules.constraints,
            IN_CONTEXT if job.shares_source_with_other_form(number) else LEAST_SCORE,
        )


def standing(job: Job) -> Standing:
    return Standing(tuple(job.answers), job.skipped)


def _confirmed_repetition(job: Job, number: int) -> Match | None:
    twin = job.confirmed_repetition(number)
    return Match(0, "", twin.source, twin.target, EXACT) if twin and twin.target else None


class Desk:
    def __init__(self, brief: Brief, *, learns: bool = False) -> None:
        """Unless it `learns`, it aligns matches with what has been learned so far."""
        self._brief, self._learns = brief, learns
        self._library = Library.open()
        self._matcher = Matcher(self._library, brief.languages, brief.memories)
        self._drafter: Drafter | None = None
        self._translates = False
        self._risks: dict[int, tuple[Risk, ...]] = {}
        if brief.engine != NO_ENGINE:
            engine = open_engine(brief.engine, brief.languages)
            self._translates = engine.abilities.translates
            self._drafter = Drafter(engine, brief.languages, brief.typography)

    @cached_property
    def may_settle(self) -> bool:
        """Whether there is an engine for a memory to disagree with, and such a memory."""
        filters = Filters(self._brief.memories)
        return self._translates and bool(Bitext(self._library, self._brief.languages, filters).size)

    @cached_property
    def predictor(self) -> Predictor:
        brief = self._brief
        resources = brief.memories, brief.termbases, brief.engine
        return Predictor(self._library, brief.languages, brief.sources, *resources)

    @cached_property
    def planner(self) -> Planner:
        languages = self._brief.languages
        terms = Recogniser(Termbases.open(), languages, self._brief.termbases)
        if self._learns and self.may_settle:
            self._learn()
        # An aligner that has yet to learn would misread the memory, and settle things wrongly.
        is_ready = self.may_settle and is_usable(self._library, languages)
        memories = Renderings(self._library, languages, self._brief.memories if is_ready else ())
        advisers = Advisers(languages, terms, memories, self._drafter)
        return Planner(self._brief.open_sources, languages, advisers)

    def propose(self, orders: Sequence[Order], *, analyse: bool) -> dict[int, Proposal]:
        """Pre-translates the segments. To analyse them is to make their free drafts too."""
        matches = {order.number: match for order in orders if (match := self._best(order))}
        pretranslator = self._pretranslator(matches.values())
        reuses = {
            o.number: pretranslator.without_engine(matches[o.number], o.source, *o.rules)
            for o in orders
            if o.number in matches
        }
        drafts, free = self._draft([o for o in orders if not reuses.get(o.number)], analyse)
        for number, source, _, rules, *_ in orders:
            if number in matches and number in drafts and self._translates:
                reuses[number] = pretranslator.with_engine(
                    matches[number], source, rules.constraints, drafts[number], rules.forbidden
                )
        unmatched = [o for o in orders if o.number in free and not reuses.get(o.number)]
        risks = self.read(unmatched, free) if analyse else {}
        return {
            n: Proposal(drafts.get(n), rules, free.get(n, known), reuses.get(n), risks.get(n, ()))
            for n, _, _, rules, known, *_ in orders
        }

    def read(
        self, orders: Sequence[Order], drafts: Mapping[int, Draft]
    ) -> dict[int, tuple[Risk, ...]]:
        """Shows the planner those segments that it has not seen. Returns the difficult words."""
        new = {o.number: drafts[o.number] for o in orders if o.number not in self._risks}
        for number, risks in self.predictor.risks(new).items() if new else ():
            if number not in self._brief.locked:
                self.planner.add(number, new[number], risks)
            self._risks[number] = tuple(self.predictor.shown(number, risks))
        for order in orders:
            self.planner.note_terms(order.number, order.terms)
        return {order.number: self._risks[order.number] for order in orders}

    def plan(self, so_far: Standing, limit: int) -> Plan:
        return self.planner.plan(so_far, limit)

    def _pretranslator(self, matches: Iterable[Match]) -> Pretranslator:
        languages = self._brief.languages
        if self._learns and self._translates and any(match.score < EXACT for match in matches):
            self._learn()
        aligner = WordAligner(self._library, languages)
        return Pretranslator(aligner, languages, self._brief.typography)

    def _learn(self) -> None:
        with suppress(InputError):  # a folder that cannot be written still has its matches
            learn(self._library, self._brief.languages)

    def _best(self, order: Order) -> Match | None:
        least = order.least_score
        found = self._matcher.matches(order.source, order.neighbours, least=least, limit=3)
        if order.repeated and not any(m.target == order.repeated.target for m in found[:1]):
            return order.repeated
        equals = [m for m in found if (m.score, m.memory) == (found[0].score, found[0].memory)]
        return max(equals, key=lambda match: match.date, default=None)

    def _draft(
        self, orders: Sequence[Order], analyse: bool
    ) -> tuple[dict[int, Draft], dict[int, Draft]]:
        """The drafts, and those without answers."""
        free = {order.number: order.free for order in orders if order.free}
        free |= self._ask(
            order._replace(rules=Rules())
            for order in orders
            if not order.free and (analyse or not any(order.rules))
        )
        drafts = free | {order.number: order.done for order in orders if order.done}
        drafts |= self._ask(
            o._replace(free=free.get(o.number)) for o in orders if any(o.rules) and not o.done
        )
        return (drafts, free) if self._drafter else ({}, {})

    def _ask(self, orders: Iterable[Order]) -> dict[int, Draft]:
        if not self._drafter:
            return {}
        requests = {
            number: Request(source.plain, rules.constraints, free, forbidden=rules.forbidden)
            for number, source, _, rules, free, *_ in orders
        }
        return dict(zip(requests, self._drafter.draft(list(requests.values())), strict=True))


def install(bench: Bench, model: Model, folder: Path | None) -> None:
    from assistant.mt.installing import install_model

    install_model(model, folder, bench.report_progress)


def set_up(bench: Bench, brief: Brief) -> list[int]:
    """Loads the engine. Returns the open segments in the order that brings questions soonest."""
    bench.kept = desk = Desk(brief)
    numbers = range(1, len(brief.sources) + 1)
    order = numbers if brief.engine == NO_ENGINE else desk.planner.reading_order()
    return [number for number in order if number not in brief.locked]


def propose(bench: Bench, orders: Sequence[Order]) -> dict[int, Proposal]:
    desk: Desk = bench.kept
    return desk.propose(orders, analyse=True)


def plan(
    bench: Bench, so_far: Standing, limit: int, names: Sequence[str]
) -> tuple[Plan, list[Question]]:
    """Also the questions of these names, which are no longer open."""
    desk: Desk = bench.kept
    found = desk.plan(so_far, limit)
    return found, desk.planner.past([*names, *(answer.source for answer in found.settled)])
