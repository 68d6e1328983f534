"""The lessons and memory units that are to steer the draft of a sentence."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache

from assistant.alignment.aligner import Aligner
from assistant.language.phrase_search import fold
from assistant.learning.corrections import occurrences, rule_id
from assistant.learning.similar import Recent, chosen
from assistant.memory.matching import Matcher
from assistant.memory.tokens import code
from assistant.model.draft import Link
from assistant.model.learning import GAP, Example
from assistant.model.memory import Match
from assistant.model.text import Span
from assistant.store.learned import Studied

MOST = 12  # examples for a sentence
_WORD = re.compile(r"\w+")
_LONGEST = 1500  # characters of a text that may be one
_UNITS_A_WORD = 4
_KEPT_LINKS = 5000  # units
_RENEWAL = 30  # seconds after which the aligner may have a better lexicon
_HALF_LIFE = 100  # lessons after which one has lost half of its lead over a memory's unit


class Examples:
    def __init__(
        self,
        matcher: Matcher,
        aligner: Callable[[], Aligner],
        is_wanted: Callable[[Match], bool] = bool,
    ) -> None:
        self._matcher, self._is_wanted = matcher, is_wanted
        self._aligner = lru_cache(1)(lambda period: aligner())
        self._recent, self._count = Recent(), 0
        self._lessons: dict[int, tuple[str, Studied]] = {}  # with its code
        # How often each source and target was a correction, by the source's first word.
        self._corrections: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._links: dict[tuple[str, str], tuple[Link, ...]] = {}
        self.refused: Mapping[str, Collection[str]] = {}  # the targets of each source

    def add(self, lesson: Studied) -> int:
        """Returns the number to remove it by."""
        self._count += 1
        coded = code(lesson.source) if len(lesson.source + lesson.final) <= 2 * _LONGEST else ""
        self._lessons[self._count] = coded, lesson
        self._recent.add(self._count, coded)
        self._tally(lesson, 1)
        return self._count

    def remove(self, number: int) -> None:
        coded, lesson = self._lessons.pop(number)
        self._recent.remove(number, coded)
        self._tally(lesson, -1)

    def of(self, text: str) -> list[Example]:
        """A lesson stands in the place of any unit, or earlier lesson, with the same words."""
        coded = code(text)
        own = {self._lessons[n][0]: n for n in self._recent.sharing(coded)[::-1]}
        units = dict(self._matcher.sharing(text, _UNITS_A_WORD))
        codes = [*own, *(each for each in units if each not in own)]
        merits = [1 + _HALF_LIFE / (_HALF_LIFE + self._count - n) / 2 for n in own.values()]
        merits += [1.0] * (len(codes) - len(own))
        best = [codes[index] for index in chosen(coded, codes, merits, MOST)]
        matches = (self._matcher.unit(units[each]) for each in best if each not in own)
        found = [
            *self._of_lessons([own[each] for each in best if each in own]),
            *self._of_units([m for m in matches if m and m.score and self._is_wanted(m)]),
        ]
        refused = [phrase for phrase in self.refused if _may_hold(phrase, text)]
        return [self._without(refused, example) for example in found] if refused else found

    def _of_lessons(self, numbers: list[int]) -> Iterator[Example]:
        """What looks like a typo is barred, until a second lesson has it."""
        lessons = {number: self._lessons[number][1] for number in numbers}
        made = (c for lesson in lessons.values() for c in lesson.corrections if c.is_doubtful)
        doubts = [rule_id(c.source, c.target) for c in made]
        for number, (source, final, _, links, corrections, _) in lessons.items():
            slips = [
                c
                for c in corrections
                if c.is_doubtful and doubts.count(rule_id(c.source, c.target)) == 1
            ]
            corrected = tuple(span for c in corrections if c not in slips for span in c.spans)
            corrected = tuple(sorted({*corrected, *self._upheld(source, final)}))
            barred = tuple(span for c in slips for span in c.spans)
            yield Example(source, final, links, self._count - number, corrected, barred)

    def _tally(self, lesson: Studied, weight: int) -> None:
        for made in (c for c in lesson.corrections if not c.is_doubtful):
            source, target = fold(made.source), fold(made.target)
            self._corrections["".join(_WORD.findall(source)[:1])][source, target] += weight

    def _upheld(self, source: str, final: str) -> Iterator[Span]:
        """A correction stays one when later drafts follow it, or they would lapse again."""
        folded = fold(final)
        for word in self._corrections.keys() & _WORD.findall(fold(source)):
            for (phrase, target), count in self._corrections[word].items():
                is_likely = count and target.partition(GAP)[0] in folded
                if is_likely and any(occurrences(phrase, source)):
                    yield from (span for spans in occurrences(target, final) for span in spans)

    def _of_units(self, matches: list[Match]) -> list[Example]:
        pairs = [(match.source.plain, match.target.plain) for match in matches]
        pairs = [pair for pair in pairs if max(map(len, pair)) <= _LONGEST]
        if len(self._links) > _KEPT_LINKS:
            self._links.clear()
        if new := [pair for pair in pairs if pair not in self._links]:
            aligned = self._aligner(time.monotonic() // _RENEWAL).align(new)
            self._links.update(zip(new, (each.links for each in aligned), strict=True))
        return [Example(*pair, self._links[pair]) for pair in pairs]

    def _without(self, phrases: list[str], example: Example) -> Example:
        barred: list[Span] = [
            span
            for phrase in phrases
            if any(occurrences(phrase, example.source))
            for target in self.refused[phrase]
            for spans in occurrences(target, example.target)
            for span in spans
        ]
        return example._replace(barred=(*example.barred, *barred))


def _may_hold(phrase: str, text: str) -> bool:
    return phrase.split(maxsplit=1)[0].partition("'")[0] in text.lower()
