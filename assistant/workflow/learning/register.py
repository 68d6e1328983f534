"""The learner's side of teaching. It runs in the worker, or in a command."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from assistant.difficulty.corrections import raised
from assistant.language.words import find_words
from assistant.learning.lessons import Lessons
from assistant.memory.lexicons import WordAligner
from assistant.model.document import LanguagePair
from assistant.model.draft import Proposal
from assistant.model.errors import InputError
from assistant.model.learning import Lesson, Scope
from assistant.questions.recurring import Recurring
from assistant.store import taught
from assistant.store.library import Library
from assistant.workflow.learning.learning import Claim, Report
from assistant.workflow.learning.withdrawal import withdraw

Learner = Callable[[Mapping[str, Lesson | None]], None]


class Register:
    """Knows which of a project's lessons are stored, and what was corrected in them.

    A store that fails is reported and stops nothing: the next opening tries again.
    """

    def __init__(
        self, sources: Sequence[str], languages: LanguagePair, scope: Scope, *, adapts: bool
    ) -> None:
        self._sources, self._languages, self._scope = sources, languages, scope
        self._adapts, self._library = adapts, Library.open()
        self._lessons = Lessons(self._library, languages, scope)
        self._recurring = Recurring(sources, languages)

    def close(self) -> None:
        self._lessons.close()
        self._library.close()

    def check(self, claims: Mapping[str, Claim | None]) -> Report:
        try:
            if not self._scope.memory:
                withdraw(self._languages, self._scope.project, claims)
            held = self._held(claims)
            wrong = [name for name in held if not held[name] or held[name] != claims[name]]
            lacking = [
                name for name in claims if self._adapts and claims[name] and name not in held
            ]
            wanted = {*wrong, *lacking}
            return self._report(claims)._replace(wanted=[name for name in claims if name in wanted])
        except InputError as error:
            return Report([], (), [], str(error))

    def teach(self, lessons: Mapping[str, Lesson | None], learner: Learner | None) -> Report:
        """The engine's `learner`, where there is one, also moves its weights."""
        try:
            for name, lesson in lessons.items():
                if not lesson:
                    self._lessons.unlearn(name)
                elif learner:
                    learner({name: self._with_draft(lesson)})
                else:
                    self._lessons.learn(self._with_draft(lesson))
            return self._report(lessons)
        except InputError as error:
            return Report([], (), [], str(error))

    def shaded(self, number: int, proposal: Proposal) -> Proposal:
        if proposal.reuse or not (draft := proposal.draft):
            return proposal
        source = self._sources[number - 1]
        rules = self._recurring.rules_near(word.of(source) for word in find_words(source))
        risks = raised(proposal.risks, source, draft.text, rules, self._languages.source)
        return replace(proposal, risks=risks)

    def _held(self, names: Collection[str]) -> dict[str, Claim | None]:
        """None for a lesson that lies with another memory than the project now writes to."""
        ids = self._library.select("SELECT id FROM memories WHERE name = ?", self._scope.memory)
        endings = tuple(f" {id}" for (id,) in ids) if self._scope.memory else ""
        found: dict[str, Claim | None] = {}
        for file, _ in self._lessons.shelves():
            for name, shelf, final, is_drawn in taught.finals(file, names):
                drawn = file.lesson(name) if is_drawn else None
                held = Claim(final, drawn.links if drawn else None)
                found[name] = held if shelf.endswith(endings) else None
        return found

    def _with_draft(self, lesson: Lesson) -> Lesson:
        """A project loses its drafts' links with a change of engine, or of its document."""
        if (draft := lesson.draft) and draft.links:
            return lesson
        earlier = self._lessons.lesson(lesson.key)
        if earlier and earlier.draft and earlier.source == lesson.source:
            draft = earlier.draft
        elif draft and draft.text:
            (draft,) = WordAligner(self._library, self._languages).align(
                [(lesson.source, draft.text)]
            )
        return replace(lesson, draft=draft)

    def _report(self, names: Collection[str]) -> Report:
        shelves, recurring = self._lessons.shelves() if self._adapts else [], self._recurring
        made = (each for file, _ in shelves for each in taught.corrections(file, names))
        rules, counts = recurring.note(names, made), Counter[str]()
        for file, own in shelves:
            counts.update(taught.counts(file, own, rules))
        recurring.counts.update(counts)
        recurring.verdicts = self._lessons.verdicts()
        return Report([], tuple(file.revision() for file, _ in shelves), recurring.questions())
