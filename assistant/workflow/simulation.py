"""A translator replayed from a project's translations, with every key counted."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from assistant.alignment.aligner import Aligner
from assistant.formats.plot import plot
from assistant.memory.lexicons import learn, taught
from assistant.model.draft import Constraint, Draft, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence, Question
from assistant.model.segment import Origin
from assistant.model.simulation import BUDGETS, Point, Strategy
from assistant.mt.engines import NO_ENGINE
from assistant.mt.obeying import obeyed
from assistant.questions.answers import winners
from assistant.questions.completion import completion
from assistant.simulation import effort, sentences, typist
from assistant.simulation.scoreboard import Scoreboard
from assistant.simulation.translator import Translator
from assistant.store.files import write_file
from assistant.store.library import Library
from assistant.workflow import batch, opening
from assistant.workflow.desk import Desk
from assistant.workflow.job import Job
from assistant.workflow.library import all_memories
from assistant.workflow.lookups import Progress
from assistant.workflow.orders import Brief, Order, standing
from assistant.workflow.simulation_learning import adapted_drafts
from assistant.workflow.worker import Bench

_ROUND = 10  # questions between two rankings
_QUESTIONING = {Strategy.MEMORY, Strategy.PLANNER, Strategy.SPLICED, Strategy.ADAPTIVE_PLANNER}
_ADAPTING = {Strategy.ADAPTIVE, Strategy.ADAPTIVE_PLANNER}


class Reply(NamedTuple):
    question: Question
    answer: str  # empty for a skip
    keys: int


class Replay:
    """The job loses its translations and answers before anything is drafted. Run it once."""

    def __init__(self, job: Job, progress: Progress, aligner: Aligner | None = None) -> None:
        if job.engine == NO_ENGINE:
            raise InputError("A replay needs an engine's drafts. Name an engine other than none.")
        self._job, self._progress, self._references = job, progress, references(job)
        self._numbers = range(1, len(job.segments) + 1)
        self._sources = [segment.source.plain for segment in job.segments]
        _start_afresh(job)
        self._desk = Desk(Brief.of(job), learns=True)
        batch.propose(job, self._desk, self._numbers, progress, analyse=True)
        self._baseline = self._targets()
        self.board = Scoreboard(self._references, self._baseline)
        matched = sum(s.origin in (Origin.MEMORY, Origin.QUOTATION) for s in job.segments)
        self.is_remembered = 2 * matched > len(job.segments)
        pairs = [(self._sources[n - 1], self._references.get(n, "")) for n in self._numbers]
        aligned = (aligner or self._aligner(pairs)).align(pairs)
        self._translator = Translator(self._sources, aligned, job.languages)
        self.replies: list[Reply] = []
        self._given = 0

    def run(self, strategies: Collection[Strategy], budgets: Sequence[float]) -> list[Point]:
        limits = [budget * len(self._references) for budget in sorted({0, *budgets})]
        points = [self.board.point(Strategy.BASELINE, 0, self.board.start)]
        for strategy in filter(strategies.__contains__, sentences.STRATEGIES):
            points += self._by_sentence(strategy, limits)
        points += (*self.board.post_editing(limits), *self.board.ideal_editor(limits))
        adapted = self._adapted() if _ADAPTING.intersection(strategies) else 0
        points += (self.board.point(strategy, 0, adapted) for strategy in _ADAPTING)
        if _QUESTIONING.intersection(strategies):
            points += self._by_question(limits)
        if Strategy.ADAPTIVE_PLANNER in strategies and (keys := sum(r.keys for r in self.replies)):
            points.append(
                self.board.point(Strategy.ADAPTIVE_PLANNER, keys, self._adapted(), adapted)
            )
        chosen = dict.fromkeys(point for point in points if point.strategy in strategies)
        return sorted(chosen, key=lambda point: list(Strategy).index(point.strategy))

    def _adapted(self) -> int:
        return self.board.edits(adapted_drafts(self._job, self._references, self._progress))

    def _by_question(self, limits: Sequence[float]) -> Iterator[Point]:
        job, board = self._job, self.board
        job.settle(self._desk.plan(standing(job), 0).settled)
        settled = self._redrafted()
        start, drafts = board.edits(settled), self._drafts()
        yield board.point(Strategy.MEMORY, 0, start)
        keys, replies = 0, self._replies()
        reply = next(replies, None)
        for limit in limits:
            while reply and keys + reply.keys <= limit:
                self.replies.append(reply)
                keys, reply = keys + reply.keys, next(replies, None)
            self._give()
            yield board.point(Strategy.PLANNER, keys, board.edits(self._redrafted()), start)
            spliced = {
                number: obeyed(draft, job.rulebook.answered(number), job.languages.target).text
                for number, draft in drafts.items()
            }
            yield board.point(Strategy.SPLICED, keys, board.edits(settled | spliced), start)

    def _replies(self) -> Iterator[Reply]:
        job = self._job
        while planned := self._desk.plan(standing(job), _ROUND).questions:
            for question in planned:
                wanted = self._translator.reply(question.source, question.occurrences)
                complete = partial(completion, question, language=job.languages.target)
                yield Reply(question, *typist.given(question, wanted, complete))
            self._give()

    def _give(self) -> None:
        """The new replies at one go, since the job looks through all its answers each time."""
        new, self._given = self.replies[self._given :], len(self.replies)
        self._job.answer(*(Answer(q.source, text, q.limited_to) for q, text, _ in new if text))
        for question in (question for question, text, _ in new if not text):
            self._job.skip(question.name)

    def _by_sentence(self, strategy: Strategy, limits: Sequence[float]) -> Iterator[Point]:
        drafts, language = self._drafts(), self._job.languages.source
        lists = [
            [
                Occurrence(n, span)
                for span in sentences.asked(
                    strategy, self._sources[n - 1], drafts[n], self._risks[n], reference, language
                )
            ]
            for n, reference in self._references.items()
            if n in drafts
        ]
        waiting, keys = effort.in_rounds(lists)[::-1], 0
        texts, answers = dict(self._baseline), dict[int, list[Constraint]]()
        for limit in limits:
            touched = set()
            while waiting:
                number, span = waiting[-1]
                wanted = self._translator.rendering(waiting[-1])
                if keys + (cost := typist.in_sentence(drafts[number], span, wanted)) > limit:
                    break
                keys += cost
                del waiting[-1]
                if wanted:
                    answers.setdefault(number, []).append(Constraint(span, (wanted,)))
                    touched.add(number)
            texts |= self._drafted_with({number: answers[number] for number in touched})
            yield self.board.point(strategy, keys, self.board.edits(texts))

    def _drafted_with(self, answers: Mapping[int, list[Constraint]]) -> dict[int, str]:
        """The job is left as it is."""
        orders = []
        for number, given in answers.items():
            order = Order.of(self._job, number)
            rules = Rules(winners((*given, *order.rules.constraints)), order.rules.forbidden)
            orders.append(order._replace(rules=rules, done=None))
        proposals = self._desk.propose(orders, analyse=False)
        return {n: proposal.draft.text for n, proposal in proposals.items() if proposal.draft}

    def _redrafted(self) -> dict[int, str]:
        due = [number for number in self._numbers if not self._job.is_drafted(number)]
        batch.propose(self._job, self._desk, due, self._progress, analyse=False)
        return self._targets()

    def _targets(self) -> dict[int, str]:
        return {s.number: s.target.plain if s.target else "" for s in self._job.segments}

    def _drafts(self) -> dict[int, Draft]:
        """The engine's, where no match stands in their place."""
        proposals = {number: self._job.project.proposal(number) for number in self._numbers}
        return {n: p.draft for n, p in proposals.items() if p and p.draft and not p.reuse}

    @cached_property
    def _risks(self) -> dict[int, list[float]]:
        found = self._desk.predictor.risks(self._drafts())
        return {number: [risk.level for risk in risks] for number, risks in found.items()}

    def _aligner(self, pairs: list[tuple[str, str]]) -> Aligner:
        """The drafts teach it too: one document alone has too few sentences."""
        drafted = zip(self._sources, self._baseline.values(), strict=True)
        with Library.open() as library:
            learn(library, self._job.languages)
            return taught(library, self._job.languages, [*pairs, *drafted])


def _start_afresh(job: Job) -> None:
    if job.confirmed_count and (own := job.sharing.destination):  # it holds the references
        names = job.memories or [memory.name for memory in all_memories()]
        others = tuple(name for name in names if name != own)
        job.share(replace(job.sharing, memories=others, write_memory=None))
    job.release(range(1, len(job.segments) + 1), unlock=True)
    job.settle(())
    for answer in job.answers:
        job.withdraw(answer)


def references(job: Job) -> dict[int, str]:
    """A machine's drafts are none."""
    given = (s for s in job.segments if s.is_protected)
    if found := {s.number: s.target.plain for s in given if s.target and not s.target.is_empty}:
        return found
    raise InputError(f"{job.name} has no translations to replay. Give a table with both columns.")


def check_plot(path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise InputError(f"{path.name}: the plot is a picture. End its name with .svg.")
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")


def write_plot(points: Sequence[Point], path: Path) -> None:
    write_file(path, plot(points))


def replay_project(bench: Bench, path: Path) -> tuple[list[Point], bytes]:
    """For the window's worker: the points of a copy of the project, and their plot."""
    replay = Replay(opening.borrow(path, None, None), bench.report_progress)
    points = replay.run(list(Strategy), BUDGETS)
    return points, plot(points)
