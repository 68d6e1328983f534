"""The lessons that one project reads and writes, and the rules that follow from them."""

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
AGREEING = 2 / 3


def study(lesson: Lesson, aligner: Aligner, languages: LanguagePair) -> Studied:
    links, draft = lesson.links, lesson.draft
    if links is None:
        (aligned,) = aligner.align([(lesson.source, lesson.final)])
        links = aligned.links
        if draft and draft.links:
            links = tuple(final_links(lesson.source, draft, aligned, languages))
    found = tuple(corrections(lesson, links, languages))
    return Studied(lesson.source, lesson.final, draft.text if draft else "", links, found, ())


class Lessons:
    """For one thread. Other processes may learn and edit meanwhile."""

    def __init__(self, library: Library, languages: LanguagePair, scope: Scope) -> None:
        self._library, self.languages, self._scope = library, languages, scope
        self._pair = " ".join(map(base_language, languages))
        self._shared: LessonFile | None = None
        self._own: LessonFile | None = None

    def close(self) -> None:
        for file in filter(None, (self._shared, self._own)):
            file.close()

    def shelves(self) -> list[tuple[LessonFile, list[str]]]:
        """Each file that exists, with its shelves that are read. The project's own comes last."""
        memory, read, project = self._scope
        memories, folder = self._memory_ids(), self._library.folder
        if not self._shared and (folder / LessonFile.layout.file_name).exists():
            self._shared = LessonFile.open(folder)
            with suppress(InputError):  # a library that cannot be written can still be read
                self._shared.keep_only(set(memories.values()))
        if not (self._own or memory) and project and LessonFile.place_beside(project).exists():
            self._own = LessonFile.beside(project)
        names = [f"{self._pair} {id}" for n, id in memories.items() if read is None or n in read]
        found = ((self._shared, names), (self._own, [self._pair]))
        return [(file, shelves) for file, shelves in found if file]

    def learn(self, lesson: Lesson, step: Sequence[float] = ()) -> None:
        """In the place of any earlier one with its key."""
        aligner = WordAligner(self._library, self.languages)
        studied = study(lesson, aligner, self.languages)._replace(step=tuple(step))
        file, shelf = self._destination()
        for other, _ in self.shelves():
            if other is not file:  # the project has not always been confidential
                other.remove(lesson.key)
        file.add(shelf, lesson, studied, [rule_id(c.source, c.target) for c in studied.corrections])

    def unlearn(self, key: str) -> None:
        for file, _ in self.shelves():
            file.remove(key)

    def lesson(self, key: str) -> Lesson | None:
        return next(filter(None, (file.lesson(key) for file, _ in self.shelves())), None)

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

    def latest_finals(self, phrase: str) -> list[str]:
        """Of the segments with this source phrase, the latest first. Repetitions count once."""
        head, latest = phrase.partition(GAP)[0], dict[str, str]()
        for file, shelves in self.shelves()[::-1]:
            for source, final in file.holding(shelves, head, _LATEST):
                if len(latest) < _LATEST and any(occurrences(phrase, source)):
                    latest.setdefault(source, final)
        return list(latest.values())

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
        """A draft that followed the rule and was accepted counts too."""
        latest = self.latest_finals(tally.source)
        agreeing = sum(any(occurrences(tally.target, final)) for final in latest)
        return agreeing >= max(2, AGREEING * len(latest))

    def _destination(self) -> tuple[LessonFile, str]:
        if not (name := self._scope.memory):
            self._own = self._own or LessonFile.beside(self._scope.project)
            return self._own, self._pair
        if name == DEFAULT_MEMORY and name not in self._memory_ids():
            self._library.save_memory(Memory(name))
        if (id := self._memory_ids().get(name)) is None:
            raise InputError(f"There is no memory called “{name}” any more. Choose another.")
        self._shared = self._shared or LessonFile.open(self._library.folder)
        return self._shared, f"{self._pair} {id}"

    def _memory_ids(self) -> dict[str, int]:
        """Unlike its name, a memory's id lasts."""
        return dict(self._library.select("SELECT name, id FROM memories"))
