"""The lessons that one project reads and writes. All that is learned follows from those that stand."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from assistant.alignment.aligner import Aligner
from assistant.language.languages import base_language
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words
from assistant.learning.corrections import corrections, occurrences, rule_id
from assistant.learning.linking import final_links
from assistant.memory.lexicons import WordAligner
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.learning import GAP, Lesson, Rule, Scope
from assistant.model.memory import DEFAULT_MEMORY, Memory
from assistant.store.learned import LessonFile, Studied, Tally
from assistant.store.library import Library

_LATEST = 6  # segments with a rule's source, which bear it out or not
_AGREEING = 2 / 3


class Lessons:
    """For one thread. Other processes may learn and edit meanwhile."""

    def __init__(self, library: Library, languages: LanguagePair, scope: Scope) -> None:
        self._library, self._languages, self._scope = library, languages, scope
        self._pair = " ".join(map(base_language, languages))
        self._shared = LessonFile.open(library.folder)
        self._shared.keep_only(set(self._memory_ids().values()))
        self._own = None if scope.memory else LessonFile.beside(scope.project)

    def close(self) -> None:
        for file, _ in self.shelves():
            file.close()

    def shelves(self) -> list[tuple[LessonFile, list[str]]]:
        """Each file with those of its shelves that are read. The project's own comes last."""
        read = self._scope.memories
        ids = [id for name, id in self._memory_ids().items() if read is None or name in read]
        own = [(self._own, [self._pair])] if self._own else []
        return [(self._shared, [f"{self._pair} {id}" for id in ids]), *own]

    def learn(
        self, lesson: Lesson, step: Sequence[float] = (), aligner: Aligner | None = None
    ) -> None:
        """In the place of any earlier one with its key."""
        links = lesson.links
        if links is None:
            aligner = aligner or WordAligner(self._library, self._languages)
            (aligned,) = aligner.align([(lesson.source, lesson.final)])
            links = aligned.links
            if lesson.draft and lesson.draft.links:
                links = tuple(final_links(lesson.source, lesson.draft, aligned, self._languages))
        found = tuple(corrections(lesson, links, self._languages))
        if self._own:
            self._shared.remove(lesson.key)  # the project may not always have been confidential
        file, shelf = self._destination()
        studied = Studied(lesson.source, lesson.final, links, found, tuple(step))
        file.add(shelf, lesson, studied, [rule_id(c.source, c.target) for c in found])

    def unlearn(self, key: str) -> None:
        for file, _ in self.shelves():
            file.remove(key)

    def lesson(self, key: str) -> Lesson | None:
        return (self._own and self._own.lesson(key)) or self._shared.lesson(key)

    def rules(self, containing: str = "", limit: int = 500) -> list[Rule]:
        """Those corrected most often first, and of equals the latest."""
        wanted = phrase_key(containing)
        return self._rules([t for t in self._tallies([""]) if wanted in t.rule], limit)

    def rules_in(self, source: str) -> list[Rule]:
        """Those whose source this text holds."""
        keys = {phrase_key(word.of(source)) for word in find_words(source)}
        tallies = self._tallies(key + end for key in keys for end in "\t '")
        return self._rules([t for t in tallies if any(occurrences(t.source, source))], None)

    def evidence(self, rule: Rule, limit: int = 50) -> list[Lesson]:
        """The lessons in which it was a correction, the latest first."""
        found = (file.evidence(shelves, rule.id, limit) for file, shelves in self.shelves()[::-1])
        return [lesson for lessons in found for lesson in lessons][:limit]

    def edit(self, rule: Rule, target: str) -> None:
        """Drafts then use this target, wherever no answer or term says otherwise."""
        if not (target := " ".join(target.split())):
            raise InputError("A rule needs a translation. To do without the rule, drop it.")
        self._judge(rule, target)

    def drop(self, rule: Rule) -> None:
        """For good: the same correction does not bring it back."""
        self._judge(rule, None)

    def verdicts(self) -> dict[str, str | None]:
        """By the id of each rule that was edited or dropped, its target."""
        return {k: v for file, shelves in self.shelves() for k, v in file.verdicts(shelves).items()}

    def _judge(self, rule: Rule, target: str | None) -> None:
        file, shelf = self._destination()
        file.judge(shelf, rule.id, target)

    def _tallies(self, starts: Iterable[str]) -> list[Tally]:
        found: dict[str, Tally] = {}
        starts = list(starts)
        for file, shelves in self.shelves():
            for tally in {t for start in starts for t in file.tallies(shelves, start)}:
                earlier = found[tally.rule].lessons if tally.rule in found else 0
                found[tally.rule] = tally._replace(lessons=tally.lessons + earlier)
        return [tally for tally in found.values() if tally.lessons > tally.is_doubtful]

    def _rules(self, tallies: Iterable[Tally], limit: int | None) -> list[Rule]:
        verdicts = self.verdicts()
        standing = (tally for tally in tallies if verdicts.get(tally.rule, True))
        ranked = sorted(standing, key=lambda t: (t.rule not in verdicts, -t.lessons, -t.latest))
        rules = []
        for tally in ranked[:limit]:
            edited = verdicts.get(tally.rule)
            said = tally.source, tally.drafted, edited or tally.target
            is_confident = bool(edited) or self._is_borne_out(tally)
            rules.append(Rule(tally.rule, *said, tally.lessons, is_confident, bool(edited)))
        return rules

    def _is_borne_out(self, tally: Tally) -> bool:
        """A draft that followed the rule and was accepted counts too. Repetitions count once."""
        head, latest = tally.source.partition(GAP)[0], dict[str, str]()
        for file, shelves in self.shelves()[::-1]:
            for source, final in file.holding(shelves, head, _LATEST):
                if len(latest) < _LATEST and any(occurrences(tally.source, source)):
                    latest.setdefault(source, final)
        agreeing = sum(any(occurrences(tally.target, final)) for final in latest.values())
        return agreeing >= max(2, _AGREEING * len(latest))

    def _destination(self) -> tuple[LessonFile, str]:
        if self._own:
            return self._own, self._pair
        name = self._scope.memory
        if name == DEFAULT_MEMORY and name not in self._memory_ids():
            self._library.save_memory(Memory(name))
        with suppress(KeyError):
            return self._shared, f"{self._pair} {self._memory_ids()[name or '']}"
        raise InputError(f"There is no memory called “{name}” any more. Choose another.")

    def _memory_ids(self) -> dict[str, int]:
        """Unlike its name, a memory's id lasts."""
        return dict(self._library.select("SELECT name, id FROM memories"))
