"""Chooses the questions of a document, and ranks them anew after each answer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft
from assistant.model.question import (
    MOST_CANDIDATES,
    PAYING_RATE,
    Answer,
    Occurrence,
    Plan,
    Provenance,
    Question,
    Reason,
    Risk,
    Standing,
)
from assistant.questions.answers import AnswerIndex
from assistant.questions.candidates import Advisers, drafted_candidates
from assistant.questions.corrections import Correction, content_keys, corrected, corrections
from assistant.questions.phrasebook import Phrase, Phrases
from assistant.questions.ranking import LEAST_RATE, Claims, ranked, wholes_first
from assistant.questions.settling import settlement
from assistant.questions.worth import PICK, Estimate, estimate

_FIRST_LOOK = 600  # segments read before any is drafted, to find the recurring phrases
_CORRECTED = 0.7  # the edits saved where a draft has words that an answer replaced
_SETTLED_PER_SEGMENT = 0.5  # phrases looked up in the memory
_LEAST_LOOKED_UP = 50


class Planner:
    def __init__(self, sources: Sequence[str], languages: LanguagePair, advisers: Advisers) -> None:
        self._sources, self._languages, self._advisers = sources, languages, advisers
        self._index = AnswerIndex(sources, languages)
        self._phrases = Phrases(sources, languages)
        self._changed: dict[str, Phrase] = {}
        self._own: dict[Phrase, Estimate] = {}  # of each phrase, were it the only one
        self._estimates: dict[Phrase, Estimate] = {}
        self._terms: dict[int, Sequence[Constraint]] = {}
        self._corrections: dict[Answer, list[Correction]] = {}

    def reading_order(self) -> list[int]:
        """Every segment, beginning with a few for each of the commonest phrases."""
        numbers = range(1, len(self._sources) + 1)
        for number in numbers[:_FIRST_LOOK]:
            self._phrases.skim(number)
        commonest = sorted(
            self._phrases, key=lambda p: (1 - len(p.forms)) * len(p.key.split()) ** 2
        )
        first = (o.segment for phrase in commonest[:12] for o in islice(phrase.forms, 3))
        return list(dict.fromkeys(chain(first, numbers)))

    def add(self, number: int, draft: Draft, risks: Sequence[Risk]) -> None:
        """A segment's draft without answers, and the risk of each of its words."""
        self._changed |= {phrase.key: phrase for phrase in self._phrases.read(number, draft, risks)}

    def note_terms(self, number: int, terms: Sequence[Constraint]) -> None:
        self._terms[number] = terms

    def plan(self, standing: Standing, limit: int) -> Plan:
        """The best open questions, going by the drafts added so far."""
        estimates = self._current_estimates()
        claims = Claims(self._decided(standing.answers))
        settled = list(self._settled(estimates, claims, standing.skipped))
        known = list(chain.from_iterable(map(self._corrections_by, standing.answers)))
        # An answer may hold at only some occurrences, as for a noun. The rest is not asked again.
        answered = (answer.source for answer in standing.answers if not answer.occurrences)
        closed = {phrase.key for phrase in map(self._phrases.named, answered) if phrase}
        estimates = {
            phrase: worth
            for phrase, worth in estimates.items()
            if worth.rate >= LEAST_RATE and phrase.key not in closed
            if phrase.name not in standing.skipped
        }
        estimates |= dict(self._corrected(estimates, known))
        chosen: list[tuple[Phrase, Estimate, tuple[Occurrence, ...]]] = []
        paying: list[float] = []
        for phrase, worth in ranked(estimates, claims):
            if len(chosen) >= limit and worth.rate < PAYING_RATE:
                break
            paying += [worth.edits] * (worth.rate >= PAYING_RATE)
            if len(chosen) < limit:
                occurrences = tuple(filter(claims.is_free, self._reach(phrase)))
                claims.add(occurrences)
                chosen += [(phrase, worth, occurrences)] * bool(occurrences)
        self._advisers.prepare(phrase.spelling for phrase, _, _ in chosen)
        questions = [self._question(*choice, known) for choice in chosen]
        return Plan(questions, settled, len(paying), sum(paying))

    def past(self, names: Iterable[str]) -> list[Question]:
        """The questions that have been answered, settled or skipped under these names."""
        wanted = set(names)
        found = [(p, e) for p, e in self._current_estimates().items() if p.name in wanted]
        self._advisers.prepare(phrase.spelling for phrase, _ in found)
        return [self._question(p, worth, tuple(self._reach(p)), ()) for p, worth in found]

    def _current_estimates(self) -> dict[Phrase, Estimate]:
        if self._changed:
            asked = list(chain.from_iterable(map(self._phrases.askable, self._changed.values())))
            self._own = {p: e for p, e in self._own.items() if p.key not in self._changed}
            self._own.update(zip(asked, estimate(asked, self._languages.target), strict=True))
            self._estimates, self._changed = wholes_first(self._own), {}
        return self._estimates

    def _reach(self, phrase: Phrase) -> Iterable[Occurrence]:
        return phrase.forms if phrase.sense else self._index.asked(phrase.spelling)

    def _decided(self, answers: Sequence[Answer]) -> Iterator[Occurrence]:
        for held in (self._terms, self._index.constraints(answers)):
            for number, constraints in held.items():
                yield from (Occurrence(number, c.span) for c in constraints if not c.is_choice)

    def _settled(
        self, estimates: dict[Phrase, Estimate], claims: Claims, skipped: frozenset[str]
    ) -> Iterator[Answer]:
        """The longest first: the memory knows "customs duty" better than "duty"."""
        count = max(_LEAST_LOOKED_UP, int(_SETTLED_PER_SEGMENT * len(self._terms)))
        likeliest = sorted(estimates, key=lambda phrase: -estimates[phrase].edits)[:count]
        for phrase in sorted(likeliest, key=lambda phrase: -phrase.key.count(" ")):
            remembered = self._advisers.remembered(phrase.spelling)
            answer = settlement(phrase, remembered, self._languages.target)
            if answer and phrase.name not in skipped and any(map(claims.is_free, phrase.telling)):
                claims.add(self._reach(phrase))
                yield answer

    def _corrections_by(self, answer: Answer) -> list[Correction]:
        if answer not in self._corrections:
            phrase = self._phrases.named(answer.source)
            drafted = drafted_candidates(phrase, self._languages.target)[:1] if phrase else []
            self._corrections[answer] = [
                correction
                for candidate in drafted
                for correction in corrections(
                    answer.source, candidate.text, answer.target, self._languages
                )
            ]
        return self._corrections[answer]

    def _corrected(
        self, estimates: dict[Phrase, Estimate], known: Sequence[Correction]
    ) -> Iterator[tuple[Phrase, Estimate]]:
        """Where the drafts have words that an answer replaced, one key will replace them too."""
        language = self._languages.source
        words = frozenset().union(*(correction.sources for correction in known))
        for phrase in (p for p in estimates if words & content_keys(p.key, language)):
            gains = dict(estimates[phrase].gains)
            for occurrence in gains.keys() & phrase.telling.keys():
                if any(
                    corrected(phrase.key, phrase.evidence[occurrence].rendering, known, language)
                ):
                    gains[occurrence] = max(gains[occurrence], _CORRECTED)
            if gains != estimates[phrase].gains:
                yield phrase, Estimate.of(gains, (estimates[phrase].keys + PICK) / 2)

    def _question(
        self,
        phrase: Phrase,
        worth: Estimate,
        occurrences: tuple[Occurrence, ...],
        known: Sequence[Correction],
    ) -> Question:
        source, target = self._languages
        drafted = [candidate.text for candidate in drafted_candidates(phrase, target)]
        answered = [t for text in drafted for t in corrected(phrase.key, text, known, source)]
        candidates = self._advisers.candidates(phrase, answered)
        terms = sum(candidate.provenance is Provenance.TERMBASE for candidate in candidates)
        signs = {Reason.ANSWERED: bool(answered), Reason.CHOICE: terms > 1}
        reasons = (*(reason for reason in signs if signs[reason]), *phrase.reasons(target))
        return Question(
            phrase.spelling,
            occurrences,
            reasons,
            next(iter(drafted), ""),
            tuple(candidates[:MOST_CANDIDATES]),
            round(worth.edits, 2),
            round(worth.keys, 1),
            phrase.sense,
        )
