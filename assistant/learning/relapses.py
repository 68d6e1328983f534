"""Corrected nouns that a draft gets wrong again, in the very words that were corrected.

Examples only tip the scales, and a model that is sure of its word outweighs them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from assistant.language.lemmas import is_known
from assistant.language.phrase_search import find_phrase, fold
from assistant.language.word_classes import WordClass, word_classes
from assistant.language.words import find_words, is_stop_word
from assistant.learning.corrections import rule_id
from assistant.learning.lessons import AGREEING, Lessons
from assistant.model.draft import Constraint, ConstraintKind, Draft
from assistant.model.learning import GAP, Correction
from assistant.model.question import Answer
from assistant.mt.forms import NOUNS
from assistant.questions.answers import AnswerIndex
from assistant.store.learned import Studied
from assistant.terms.usage import Usage

_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")


class Relapses:
    def __init__(self, lessons: Lessons) -> None:
        self._lessons, self._languages = lessons, lessons.languages
        self._corrections: dict[str, Counter[Correction]] = defaultdict(Counter)  # by first word

    def count(self, lesson: Studied, weight: int) -> None:
        for made in lesson.corrections:
            is_whole = made.drafted and GAP not in made.source + made.drafted + made.target
            if is_whole and _DIGITS.findall(made.source) == _DIGITS.findall(made.target):
                first = "".join(_WORD.findall(fold(made.source))[:1])
                self._corrections[first][made._replace(spans=())] += weight

    def constraints(self, source: str, draft: Draft, judged: Collection[str]) -> list[Constraint]:
        """The longest first. `judged` are the ids of the rules that were edited or dropped."""
        folded = fold(draft.text)
        words = sorted(self._corrections.keys() & _WORD.findall(fold(source)))
        likely = sorted(
            made
            for word in words
            for made, count in self._corrections[word].items()
            if count and fold(made.drafted) in folded
            if rule_id(made.source, made.target) not in judged
        )
        found = (c for made in likely for c in self._mending(made, source, draft))
        return sorted(found, key=lambda c: c.span.start - c.span.end)

    def _mending(self, made: Correction, source: str, draft: Draft) -> Iterator[Constraint]:
        """It holds where an answer would: on a noun, and not inside a longer name."""
        wrong = list(find_phrase(made.drafted, draft.text))
        places = [
            span
            for span in find_phrase(made.source, source)
            if (rendering := draft.rendering(span)) and any(map(rendering.overlaps, wrong))
            if not any(span.overlaps(placed.constraint.span) for placed in draft.placements)
            if not Usage(source, span, self._languages.source).is_in_longer_name
        ]
        if places and not _has(made.target, draft.text) and self._stands(made):
            index = AnswerIndex([source], self._languages)
            for constraint in index.within([Answer(made.source, made.target)], 1):
                if constraint.span in places and constraint.role in NOUNS:
                    yield replace(constraint, kind=ConstraintKind.MEMORY)

    def _stands(self, made: Correction) -> bool:
        """Whether the latest lesson with its source bears it out, and most do."""
        agreeing = [
            _has(made.target, final) and not _has(made.drafted, final)
            for final in self._lessons.latest_finals(made.source)
        ]
        words = (word.of(made.target) for word in find_words(made.target))
        least = 2 if made.is_doubtful or any(map(self._is_odd, words)) else 1
        return sum(agreeing) >= max(least, AGREEING * len(agreeing)) and agreeing[0]

    def _is_odd(self, word: str) -> bool:
        """In a noun phrase, an unlisted word may be a typo, and a verb comes of a wrong link."""
        language = self._languages.target
        if word.isupper() or is_stop_word(word, language):
            return False
        return not is_known(word, language) or word_classes(word, language) == {WordClass.VERB}


def _has(phrase: str, text: str) -> bool:
    return any(find_phrase(phrase, text))
