"""The heavy work of a job: drafts and questions. It runs in the worker, or in a command."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from assistant.difficulty.predictor import Predictor
from assistant.learning.examples import Examples
from assistant.learning.lessons import Lessons
from assistant.learning.tutor import Tutor
from assistant.memory.lexicons import WordAligner, is_usable, learn
from assistant.memory.matching import pooled
from assistant.memory.pretranslation import Pretranslator
from assistant.memory.renderings import Renderings
from assistant.memory.scoring import EXACT
from assistant.model.concordance import Filters
from assistant.model.draft import Constraint, ConstraintKind, Draft, Proposal, Reuse, Rules
from assistant.model.errors import InputError
from assistant.model.learning import Lesson
from assistant.model.memory import Match
from assistant.model.question import Plan, Question, Risk, Standing
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.remote import Precedent
from assistant.model.text import Text
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Engine, Request
from assistant.mt.engines import NO_ENGINE
from assistant.mt.obeying import unmet
from assistant.mt.quoting import draft_around
from assistant.questions.answers import winners
from assistant.questions.candidates import Advisers
from assistant.questions.planner import Planner
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from assistant.workflow.engines.opening import engine_for
from assistant.workflow.orders import Brief, Order
from assistant.workflow.packages.searching import matcher_for

_BINDING = (ConstraintKind.QUOTATION, ConstraintKind.ANSWER)
_PRECEDENTS = 3


class Desk:
    def __init__(self, brief: Brief, *, learns: bool = False, engine: Engine | None = None) -> None:
        """Unless it `learns`, it aligns matches with what has been learned so far.

        An `engine` is a way to the brief's, where that is open already.
        """
        self._brief, self._learns = brief, learns
        self._library = Library.open()
        self._matcher = matcher_for(self._library, brief.languages, brief.memories, brief.enclosed)
        self._drafter: Drafter | None = None
        self._tutor: Tutor | None = None
        self._translates = False
        self._risks: dict[int, tuple[Risk, ...]] = {}
        if brief.engine != NO_ENGINE:
            engine = engine or engine_for(
                brief.engine, brief.languages, brief.clearance, self._precedents
            )
            self._translates = engine.abilities.translates
            self._drafter = Drafter(engine, brief.languages, brief.typography)
            if brief.scope:
                lessons = Lessons(self._library, brief.languages, brief.scope)
                examples = Examples(self._matcher, self._aligner, self._is_offered)
                self._tutor = Tutor(lessons, examples, engine)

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
        reuses = {o.number: self._reuse(pretranslator, o, matches.get(o.number)) for o in orders}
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

    def learn(self, lessons: Mapping[str, Lesson | None]) -> None:
        """By key; None unlearns. Drafts that are made from now on follow them."""
        for key, lesson in lessons.items():
            if self._tutor:
                self._tutor.learn(key, lesson)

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
        return self.planner.plan(so_far, limit) if self._drafter else Plan([], [], 0, 0.0)

    def past(self, names: Sequence[str]) -> list[Question]:
        """The questions that are no longer open."""
        return self.planner.past(names)

    def free_drafts(self, orders: Sequence[Order]) -> dict[int, Draft]:
        """Also where a match makes them needless."""
        return self._ask(order._replace(rules=Rules(), free=None) for order in orders)

    def _quoted(self, order: Order) -> Sequence[Constraint]:
        return order.quoted

    def _reuse(
        self, pretranslator: Pretranslator, order: Order, match: Match | None
    ) -> Reuse | None:
        """A quotation outranks a match, but not what the translator confirmed in this project."""
        reuse = pretranslator.without_engine(match, order.source, *order.rules) if match else None
        if not order.quoted or (reuse and order.repeated):
            return reuse
        owed = [c for c in order.rules.constraints if c.kind in _BINDING]
        if reuse and not unmet(owed, Draft(reuse.target.plain), self._brief.languages.target):
            return reuse
        return pretranslator.quoted(order.source, order.rules.constraints)

    def _pretranslator(self, matches: Iterable[Match]) -> Pretranslator:
        languages = self._brief.languages
        if self._learns and self._translates and any(match.score < EXACT for match in matches):
            self._learn()
        aligner = WordAligner(self._library, languages)
        return Pretranslator(aligner, languages, self._brief.typography)

    def _aligner(self) -> WordAligner:
        if self._learns:
            self._learn()
        return WordAligner(self._library, self._brief.languages)

    def _is_offered(self, match: Match) -> bool:
        return match.memory != REFERENCE_MEMORY or match.document not in self._brief.excluded

    def _precedents(self, text: str) -> list[Precedent]:
        matches = self._matcher.matches(Text(text), limit=_PRECEDENTS) if self._brief.scope else []
        offered = filter(self._is_offered, matches)
        return [Precedent(m.source.plain, m.target.plain, m.memory) for m in offered]

    def _learn(self) -> None:
        with suppress(InputError):  # a folder that cannot be written still has its matches
            learn(self._library, self._brief.languages)

    def _best(self, order: Order) -> Match | None:
        least, excluded = order.least_score, self._brief.excluded
        limit = 3 + len(excluded)
        found = self._matcher.matches(order.source, order.neighbours, least=least, limit=limit)
        found = list(filter(self._is_offered, found))
        if order.archived and order.archived.score >= least:
            found = pooled([*found, order.archived])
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
        wanted, learned = {}, {}
        if tutor := self._tutor:
            tutor.catch_up()
        for order in orders:
            constraints, forbidden = order.rules
            learned[order.number] = (
                tutor.constraints(order.source.plain, order.rules) if tutor else []
            )
            if learned[order.number]:
                constraints = winners((*constraints, *learned[order.number]))
            request = Request(order.source.plain, constraints, order.free, forbidden=forbidden)
            wanted[order.number] = request, self._quoted(order)
        drafts, again = self._around(self._drafter, wanted), {}
        for number, (request, quoted) in wanted.items():
            rules = Rules(request.constraints, request.forbidden)
            if tutor and (more := tutor.relapses(request.text, rules, drafts[number])):
                learned[number] += more
                constraints = winners((*request.constraints, *more))
                # Without its free draft, which would draw it back to the corrected words.
                again[number] = replace(request, constraints=constraints, free=None), quoted
        drafts |= self._around(self._drafter, again) if again else {}
        return {n: _without(learned[n], draft) for n, draft in drafts.items()}

    def _around(
        self, drafter: Drafter, wanted: Mapping[int, tuple[Request, Sequence[Constraint]]]
    ) -> dict[int, Draft]:
        language, typography = self._brief.languages.target, self._brief.typography
        drafts = draft_around(drafter, list(wanted.values()), language, typography)
        return dict(zip(wanted, drafts, strict=True))


def desk_for(brief: Brief, *, learns: bool = False) -> Desk:
    if not brief.enclosed:
        return Desk(brief, learns=learns)
    from assistant.workflow.packages.desk import EnclosedDesk

    return EnclosedDesk(brief, brief.enclosed, learns=learns)


def _without(learned: Sequence[Constraint], draft: Draft) -> Draft:
    """Nothing is owed to a learned rule, so no draft says that it meets one."""
    placements = tuple(p for p in draft.placements if p.constraint not in learned)
    return replace(draft, placements=placements)
