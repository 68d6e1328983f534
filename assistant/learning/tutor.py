"""Brings what has been learned, and the memories' similar units, to one engine."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from assistant.language.phrase_search import phrase_key
from assistant.learning import ranking
from assistant.learning.corrections import occurrences
from assistant.learning.examples import Examples
from assistant.learning.lessons import Lessons
from assistant.learning.relapses import Relapses
from assistant.model.draft import Constraint, ConstraintKind, Draft, Rules
from assistant.model.learning import GAP, Example, Lesson
from assistant.mt.engine import Engine
from assistant.mt.forbidding import find_forbidden
from assistant.mt.guiding import Steerable
from assistant.questions.answers import winners
from assistant.store.learned import LessonFile, Studied

RECENT = 2000  # lessons of a file that steer; older ones still do as units of their memory


class Tutor:
    def __init__(self, lessons: Lessons, examples: Examples, engine: Engine) -> None:
        self._lessons, self._examples = lessons, examples
        self._learner = engine.follow(self) if isinstance(engine, Steerable) else None
        self._revisions: dict[LessonFile, tuple[int, list[str]]] = {}
        self._held: dict[LessonFile, dict[int, tuple[int, Studied]]] = {}
        self._steps = np.zeros(len(ranking.FIRST))
        self._edited: dict[str, str] = {}  # targets, by source
        self._verdicts: dict[str, str | None] = {}
        self._relapses = Relapses(lessons)
        self.weights = ranking.FIRST

    def examples(self, text: str) -> Sequence[Example]:
        return self._examples.of(text)

    def learn(self, key: str, lesson: Lesson | None) -> None:
        """Its rivals were scored when it was drafted, so before it was an example itself."""
        if lesson:
            rivals = self._learner.rivals(lesson.source, lesson.final) if self._learner else []
            self._lessons.learn(lesson, ranking.step(rivals, self.weights) if rivals else ())
            if self._learner:
                self._learner.rehearse(lesson.source, lesson.final)
        else:
            self._lessons.unlearn(key)
        self.catch_up()

    def catch_up(self) -> None:
        """With what any process has learned, unlearned, edited or dropped."""
        shelves = self._lessons.shelves()
        revisions = {file: (file.revision(), names) for file, names in shelves}
        if revisions == self._revisions:
            return
        for file, names in shelves if self._learner else ():
            self._follow(file, names)
        self._revisions, self.weights = revisions, ranking.moved(self._steps.tolist())
        self._edited, refused = {}, dict[str, list[str]]()
        self._verdicts = self._lessons.verdicts()
        for rule, target in self._verdicts.items():
            source, _, learned = rule.partition("\t")
            self._edited |= {source: target} if target else {}
            if learned != phrase_key(target or ""):
                refused.setdefault(source, []).append(learned)
        self._examples.refused = refused

    def constraints(self, source: str, rules: Rules) -> list[Constraint]:
        """Of edited rules and, for an engine that cannot be steered, of confident ones.

        They hold only where nothing else does.
        """
        phrases = sorted(self._edited.items(), key=lambda pair: -len(pair[0]))
        if not self._learner:
            confident = (rule for rule in self._lessons.rules_in(source) if rule.is_confident)
            phrases += sorted(((r.source, r.target) for r in confident), key=lambda p: -len(p[0]))
        return self._yielding((parts for p in phrases for parts in _applied(*p, source)), rules)

    def relapses(self, source: str, rules: Rules, draft: Draft) -> list[Constraint]:
        """Of the corrections that a steered draft would need again. They too give way to all."""
        found = self._relapses.constraints(source, draft, self._verdicts)
        return self._yielding(([constraint] for constraint in found), rules)

    def _yielding(self, learned: Iterable[list[Constraint]], rules: Rules) -> list[Constraint]:
        """The parts of each rule hold together, or not at all."""
        won, language = rules.constraints, self._lessons.languages.target
        for parts in learned:
            target = " ".join(part.targets[0] for part in parts)
            is_allowed = not find_forbidden(rules.forbidden, target, language)
            if is_allowed and len(more := winners((*won, *parts))) == len(won) + len(parts):
                won = more
        return [constraint for constraint in won if constraint not in rules.constraints]

    def _follow(self, file: LessonFile, names: list[str]) -> None:
        held = self._held.setdefault(file, {})
        revision, earlier = self._revisions.get(file, (0, []))
        gone = set(file.removed_since(revision)) if names == earlier else set(held)
        last = max(held, default=0) if names == earlier else 0
        new = file.latest(names, last, RECENT)
        kept = [id for id in held if id not in gone]
        for id in (held.keys() & gone).union(kept[: max(len(kept) + len(new) - RECENT, 0)]):
            number, lesson = held.pop(id)
            self._examples.remove(number)
            self._count(lesson, -1)
        for id, lesson in new:
            held[id] = self._examples.add(lesson), lesson
            self._count(lesson, 1)

    def _count(self, lesson: Studied, weight: int) -> None:
        self._relapses.count(lesson, weight)
        if self._learner:
            self._learner.read(lesson.final, lesson.offered, weight)
        if lesson.step:
            self._steps = (self._steps + weight * np.array(lesson.step)).round(4)


def _applied(phrase: str, target: str, source: str) -> Iterator[list[Constraint]]:
    """A rule with a gap makes two constraints, and none unless both its sides have one."""
    parts = target.split(GAP)
    for spans in occurrences(phrase, source):
        if len(spans) == len(parts):
            found = zip(spans, parts, strict=True)
            yield [Constraint(span, (part,), ConstraintKind.MEMORY) for span, part in found]
