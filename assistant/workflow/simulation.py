"""A translator replayed from a project's translations, with every key counted."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial

from assistant.alignment.aligner import Aligner
from assistant.difficulty.labels import ter_words
from assistant.language.phrase_search import phrase_key
from assistant.memory.lexicons import learn, taught
from assistant.model.draft import Constraint, Draft, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence, Question
from assistant.model.simulation import Point, Strategy
from assistant.mt.engines import NO_ENGINE
from assistant.mt.obeying import obeyed
from assistant.questions.completion import completion
from assistant.simulation import effort, sentences, typist
from assistant.simulation.translator import Translator
from assistant.store.library import Library
from assistant.workflow import batch
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.tasks import Brief, Desk, Order, standing

_ROUND = 10  # questions between two rankings


class Replay:
    """The job loses its translations before anything is drafted, and keeps the replay's answers."""

    def __init__(self, job: Job, progress: Progress, aligner: Aligner | None = None) -> None:
        self._job, self._progress = job, progress
        self._references = [s.target.plain if s.target else "" for s in job.segments]
        if job.engine == NO_ENGINE:
            raise InputError("A replay needs an engine's drafts. Name an engine other than none.")
        if not (count := sum(map(bool, self._references))):
            raise InputError(f"{job.name} has no translations to replay. Give it a target column.")
        self._count, self._words = count, sum(len(ter_words(text)) for text in self._references)
        self._sources = [segment.source.plain for segment in job.segments]
        job.release(range(1, len(job.segments) + 1))
        job.settle(())
        self._desk = Desk(Brief.of(job), learns=True)
        batch.propose(job, self._desk, range(1, len(job.segments) + 1), progress, analyse=True)
        self._baseline = self._targets()
        self._edits: dict[tuple[int, str], int] = {}
        self._start = self._total(self._baseline)
        keys = sum(map(effort.character_edits, *self._scored(self._baseline)))
        self.ideal_rate = self._start / max(keys, 1)
        pairs = list(zip(self._sources, self._references, strict=True))
        aligned = (aligner or self._aligner(pairs)).align(pairs)
        self._translator = Translator(self._sources, aligned, job.languages)
        self.asked: list[tuple[Question, str, int]] = []  # with its answer and keys

    def run(self, strategies: Collection[Strategy], budgets: Sequence[float]) -> list[Point]:
        limits = [budget * self._count for budget in sorted(budgets)]
        points = [self._point(Strategy.BASELINE, 0, self._start, self._start)]
        for strategy in filter(strategies.__contains__, sentences.STRATEGIES):
            points += self._by_sentence(strategy, limits)
        if Strategy.POST_EDITING in strategies:
            points += self._post_editing(limits)
        for keys in (0, *limits):
            left = max(self._start - keys * self.ideal_rate, 0)
            points.append(self._point(Strategy.IDEAL_EDITOR, keys, left, self._start))
        if {Strategy.MEMORY, Strategy.PLANNER, Strategy.SPLICED}.intersection(strategies):
            points += self._questions(limits)
        order = list(Strategy)
        return sorted(
            (p for p in points if p.strategy in strategies), key=lambda p: order.index(p[0])
        )

    def _questions(self, limits: Sequence[float]) -> Iterator[Point]:
        job = self._job
        job.settle(self._desk.plan(standing(job), 0).settled)
        start = self._total(self._redrafted())
        yield self._point(Strategy.MEMORY, 0, start, start)
        before = self._drafts()
        keys, replies = 0, self._replies()
        reply = next(replies, None)
        for limit in (0, *limits):
            while reply and keys + reply[2] <= limit:
                question, text, cost = reply
                keys += cost
                self.asked.append(reply)
                if text:
                    job.answer(Answer(question.source, text, question.limited_to))
                else:
                    job.skip(question.name)
                reply = next(replies, None)
            yield self._point(Strategy.PLANNER, keys, self._total(self._redrafted()), start)
            spliced = {
                n: obeyed(draft, job.rulebook.answered(n), job.languages.target).text
                for n, draft in before.items()
            }
            yield self._point(Strategy.SPLICED, keys, self._total(self._targets() | spliced), start)

    def _replies(self) -> Iterator[tuple[Question, str, int]]:
        job, seen = self._job, set[str]()
        while planned := self._desk.plan(standing(job), _ROUND).questions:
            if not (new := [question for question in planned if question.name not in seen]):
                return
            for question in new:
                seen.add(question.name)
                wanted = self._translator.reply(question.source, question.occurrences)
                complete = partial(completion, question, language=job.languages.target)
                yield question, *typist.given(question, wanted, complete)

    def _by_sentence(self, strategy: Strategy, limits: Sequence[float]) -> Iterator[Point]:
        drafts, language = self._drafts(), self._job.languages.source
        numbers = [number for number in drafts if self._references[number - 1]]
        spans = [
            sentences.asked(
                strategy,
                self._sources[n - 1],
                drafts[n],
                self._risks[n],
                self._references[n - 1],
                language,
            )
            for n in numbers
        ]
        waiting = effort.in_rounds(list(map(len, spans)))[::-1]
        keys, texts, answers = 0, dict(self._baseline), dict[int, list[Constraint]]()
        for limit in (0, *limits):
            touched = set()
            while waiting:
                row, rank = waiting[-1]
                number, span = numbers[row], spans[row][rank]
                wanted = self._translator.rendering(Occurrence(number, span))
                drafted = (drafts[number].rendering(span) or span.shifted(-span.end)).of(
                    drafts[number].text
                )
                typed = typist.PICK if phrase_key(drafted) == phrase_key(wanted) else len(wanted)
                if keys + (cost := typist.SEEN + typed * bool(wanted)) > limit:
                    break
                keys += cost
                waiting.pop()
                if wanted:
                    answers.setdefault(number, []).append(Constraint(span, (wanted,)))
                    touched.add(number)
            texts |= self._drafted_with({number: answers[number] for number in touched})
            yield self._point(strategy, keys, self._total(texts), self._start)

    def _post_editing(self, limits: Sequence[float]) -> Iterator[Point]:
        costs = list(map(effort.corrections, *self._scored(self._baseline)))
        waiting = [costs[row][rank] for row, rank in effort.in_rounds(list(map(len, costs)))][::-1]
        keys, left = 0, self._start
        for limit in (0, *limits):
            while waiting and keys + waiting[-1] <= limit:
                keys, left = keys + waiting.pop(), left - 1
            yield self._point(Strategy.POST_EDITING, keys, left, self._start)

    def _drafted_with(self, answers: Mapping[int, list[Constraint]]) -> dict[int, str]:
        """The job is left as it is."""
        orders = []
        for number, given in answers.items():
            order = Order.of(self._job, number)
            terms = (
                c
                for c in order.rules.constraints
                if not any(c.span.overlaps(a.span) for a in given)
            )
            held = tuple(sorted((*given, *terms), key=lambda constraint: constraint.span))
            orders.append(order._replace(rules=Rules(held, order.rules.forbidden), done=None))
        proposals = self._desk.propose(orders, analyse=False)
        return {n: proposal.draft.text for n, proposal in proposals.items() if proposal.draft}

    def _redrafted(self) -> dict[int, str]:
        due = [n for n in self._baseline if not self._job.is_drafted(n)]
        batch.propose(self._job, self._desk, due, self._progress, analyse=False)
        return self._targets()

    def _targets(self) -> dict[int, str]:
        return {s.number: s.target.plain if s.target else "" for s in self._job.segments}

    def _drafts(self) -> dict[int, Draft]:
        """The engine's, where no match stands in their place."""
        proposals = {n: self._job.project.proposal(n) for n in self._baseline}
        return {n: p.draft for n, p in proposals.items() if p and p.draft and not p.reuse}

    @cached_property
    def _risks(self) -> dict[int, list[float]]:
        found = self._desk.predictor.risks(self._drafts())
        return {number: [risk.level for risk in risks] for number, risks in found.items()}

    def _scored(self, texts: Mapping[int, str]) -> tuple[list[str], list[str]]:
        numbers = [number for number in texts if self._references[number - 1]]
        return [texts[n] for n in numbers], [self._references[n - 1] for n in numbers]

    def _total(self, texts: Mapping[int, str]) -> int:
        for number, text in texts.items():
            if (number, text) not in self._edits and (reference := self._references[number - 1]):
                self._edits[number, text] = effort.word_edits(text, reference)
        return sum(self._edits.get(pair, 0) for pair in texts.items())

    def _point(self, strategy: Strategy, keys: float, edits: float, start: int) -> Point:
        gain = (start - edits) / keys / self.ideal_rate if keys and self.ideal_rate else None
        return Point(strategy, keys / self._count, 100 * edits / max(self._words, 1), gain)

    def _aligner(self, pairs: list[tuple[str, str]]) -> Aligner:
        """The drafts teach it too: one document alone has too few sentences."""
        drafted = zip(self._sources, self._baseline.values(), strict=True)
        with Library.open() as library:
            learn(library, self._job.languages)
            return taught(library, self._job.languages, [*pairs, *drafted])
