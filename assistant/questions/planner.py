"""Chooses the questions of a document, and ranks them by the edits that they should save.

Forcing an answer also costs edits wherever the phrase has another role or is part of a longer one,
so a phrase is asked about only where the occurrences that gain outweigh those that lose.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from assistant.language.wordlists import word_set
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Occurrence, Question, Reason
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.questions.answers import AnswerIndex
from assistant.questions.candidates import (
    drafted_candidates,
    engine_alternatives,
    rendering,
    with_alternatives,
)
from assistant.questions.phrases import Mention, key_of, mentions
from assistant.questions.risk import doubt, is_copied, is_unknown

_FIRST_LOOK = 600  # segments read before any is drafted, to find the recurring phrases
_UNSURE = 0.3
_HARM = 0.5  # word edits that an answer costs where it does not belong
_LEAST_WORTH = 0.5
_MOST_LONE_WORDS = 3  # in a phrase that occurs once; answering a longer one is just translating it


@dataclass(frozen=True, slots=True)
class _Evidence:
    """What one draft says of one occurrence."""

    rendering: str
    doubt: float
    is_copied: bool
    is_unknown: bool


class Planner:
    def __init__(self, sources: Sequence[str], languages: LanguagePair, drafter: Drafter) -> None:
        self._sources = sources
        self._languages = languages
        self._drafter = drafter
        self._index = AnswerIndex(sources, languages)
        self._mentions: defaultdict[str, dict[Occurrence, Mention]] = defaultdict(dict)
        self._drafts: dict[int, Draft] = {}
        self._strange: set[str] = set()  # phrases that hold a word unknown to the engine
        self._alternatives: dict[str, list[str]] = {}

    def reading_order(self) -> list[int]:
        """Every segment, beginning with a few for each of the commonest phrases."""
        numbers = range(1, len(self._sources) + 1)
        for number in numbers[:_FIRST_LOOK]:
            self._read_segment(number)
        wholes = {
            key: [occurrence.segment for occurrence, m in found.items() if m.is_whole]
            for key, found in self._mentions.items()
        }
        commonest = sorted(wholes, key=lambda key: -(len(wholes[key]) - 1) * len(key.split()) ** 2)
        first = chain.from_iterable(wholes[key][:3] for key in commonest[:12])
        return list(dict.fromkeys(chain(first, numbers)))

    def add(self, free_drafts: Mapping[int, Draft]) -> None:
        for number, draft in free_drafts.items():
            self._drafts[number] = draft
            self._note_strange_words(number, draft)

    def questions(self, limit: int | None = None) -> list[Question]:
        """Best first, going by the drafts added so far. No two share an occurrence."""
        claimed: defaultdict[int, list[Span]] = defaultdict(list)
        questions = []
        keys = [key for key in self._mentions if self._is_askable(key)]
        for key in sorted(keys, key=lambda key: (-len(key.split()), -len(self._mentions[key]))):
            if question := self._question(key, claimed):
                questions.append(question)
                for number, span in question.occurrences:
                    claimed[number].append(span)
        best = sorted(questions, key=lambda question: -question.worth)[:limit]
        return self._with_alternatives(best)

    def _read_segment(self, number: int) -> list[Mention]:
        found = list(mentions(self._sources[number - 1], self._languages.source))
        for mention in found:
            self._mentions[mention.key][Occurrence(number, mention.span)] = mention
        return found

    def _note_strange_words(self, number: int, draft: Draft) -> None:
        source = self._sources[number - 1]
        found = self._read_segment(number)
        for word in find_words(source):
            copied = is_copied(source, word, draft, self._languages)
            if copied or is_unknown(source, word, draft, self._languages):
                holders = [m.key for m in found if m.span.contains(word)]
                if copied and not holders:  # a verb or adjective, but its draft is surely wrong
                    key = key_of(word.of(source), self._languages.source)
                    self._mentions[key][Occurrence(number, word)] = Mention(key, word, True, False)
                    holders = [key]
                self._strange.update(holders)

    def _is_askable(self, key: str) -> bool:
        count = len(self._mentions[key])
        if count < 2 and (key not in self._strange or key.count(" ") >= _MOST_LONE_WORDS):
            return False
        if len(key) < 3 or key in word_set("words.general_nouns", self._languages.source):
            return False
        # "New safeguard measures" is left to the commoner "safeguard measures".
        words = key.split()
        cores = (" ".join(words[1:]), " ".join(words[:-1]))
        return not any(
            len(self._mentions.get(core, ())) >= 2 * count
            for core in cores
            if " " in core or core in self._strange
        )

    def _question(self, key: str, claimed: Mapping[int, list[Span]]) -> Question | None:
        def is_free(occurrence: Occurrence) -> bool:
            return not any(map(occurrence.span.overlaps, claimed.get(occurrence.segment, ())))

        known = {o: mention for o, mention in self._mentions[key].items() if is_free(o)}
        evidence = {o: self._evidence(o) for o in known if o.segment in self._drafts}
        gaining = {o: e for o, e in evidence.items() if known[o].is_whole or e.is_copied}
        reasons, chance = self._judge(list(gaining.values()))
        if not reasons or (len(known) < 2 and key not in self._strange):
            return None
        phrase = self._spelling(known)
        occurrences = tuple(filter(is_free, self._index.occurrences(phrase)))
        seen = [o for o in occurrences if o.segment in self._drafts]
        gains = sum(o in gaining for o in seen)
        words = len(key.split())
        worth = gains * chance * (words + 1) / 2 - (len(seen) - gains) * _HARM / words
        worth *= len(occurrences) / max(len(seen), 1)
        if all(mention.is_name for mention in known.values()):
            worth /= 2
        if worth < _LEAST_WORTH:
            return None
        drafted = (
            (e.rendering, self._text(o).lower() == phrase.lower()) for o, e in gaining.items()
        )
        offered = drafted_candidates(phrase, drafted, self._languages.target)
        draft = offered[0].text if offered else ""
        return Question(phrase, occurrences, reasons, draft, offered, round(worth, 2))

    def _judge(self, evidence: list[_Evidence]) -> tuple[tuple[Reason, ...], float]:
        """Why to ask, and the chance that an occurrence is drafted wrong."""
        if not evidence:
            return (), 0.0
        renderings = (key_of(e.rendering, self._languages.target) for e in evidence if e.rendering)
        chances = {
            # A word that is copied with confidence is often the same in both languages.
            Reason.COPIED: fmean(e.is_copied * min(0.25 + 2 * e.doubt, 0.9) for e in evidence),
            Reason.UNKNOWN: 0.6 * fmean(e.is_unknown and not e.is_copied for e in evidence),
            Reason.INCONSISTENT: _disagreement([frozenset(key.split()) for key in renderings]),
            Reason.UNSURE: fmean(e.doubt for e in evidence),
        }
        floors = {Reason.UNSURE: _UNSURE}
        reasons = tuple(r for r, chance in chances.items() if chance > floors.get(r, 0.1))
        right = 1.0
        for chance in chances.values():
            right *= 1 - chance
        return reasons, 1 - right

    def _evidence(self, occurrence: Occurrence) -> _Evidence:
        number, span = occurrence
        source, draft = self._sources[number - 1], self._drafts[number]
        words = [word.shifted(span.start) for word in find_words(span.of(source))]
        return _Evidence(
            rendering(draft, span, self._languages.target),
            doubt(draft, span),
            any(is_copied(source, word, draft, self._languages) for word in words),
            any(is_unknown(source, word, draft, self._languages) for word in words),
        )

    def _spelling(self, occurrences: Mapping[Occurrence, Mention]) -> str:
        """Its commonest form, in lower case if the document ever has it so."""
        counts = Counter(" ".join(self._text(occurrence).split()) for occurrence in occurrences)
        return max(counts, key=lambda form: (form[0].islower(), counts[form]))

    def _text(self, occurrence: Occurrence) -> str:
        return occurrence.span.of(self._sources[occurrence.segment - 1])

    def _with_alternatives(self, questions: list[Question]) -> list[Question]:
        new = [q.source for q in questions if q.source not in self._alternatives]
        found = engine_alternatives(new, self._drafter, self._languages) if new else []
        self._alternatives.update(zip(new, found, strict=True))
        target = self._languages.target
        return [with_alternatives(q, self._alternatives[q.source], target) for q in questions]


def _disagreement(renderings: Sequence[frozenset[str]]) -> float:
    """The share that differ from the commonest. A word more or less is the alignment's doing."""
    if not renderings:
        return 0.0
    usual, _ = Counter(renderings).most_common(1)[0]
    return fmean(not (words <= usual or usual <= words) for words in renderings)
