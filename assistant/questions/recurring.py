"""The corrections made in one project, and the questions about those that were made twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from assistant.model.document import LanguagePair
from assistant.model.learning import GAP, Rule
from assistant.model.question import MOST_CANDIDATES, Candidate, Provenance, Question, Reason
from assistant.questions.corrections import content_keys
from assistant.questions.mentions import key_of
from assistant.questions.occurrences import Occurrences
from assistant.questions.worth import PICK
from assistant.store.taught import Made

_MOST_ASKED = 50  # of the phrases that were corrected last


class Recurring:
    """Singular and plural count as one correction."""

    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        self._languages = languages
        self._asked = lru_cache(2 * _MOST_ASKED)(Occurrences(sources, languages).asked)
        self._by_lesson: defaultdict[str, list[Made]] = defaultdict(list)
        self._by_phrase: dict[str, dict[Made, None]] = {}  # the latest last
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        self.counts: dict[str, int] = {}  # of each rule, other projects' corrections included
        self.verdicts: Mapping[str, str | None] = {}

    def note(self, keys: Iterable[str], corrections: Iterable[Made]) -> set[str]:
        """In the place of what these lessons had. Returns the rules whose counts may differ."""
        language, touched = self._languages.source, set()
        for made in (made for key in keys for made in self._by_lesson.pop(key, ())):
            self._by_phrase[key_of(made.source, language)].pop(made, None)
            touched.add(made.rule)
        for made in corrections:  # an answer has no gap, and is not for a function word
            words = content_keys(made.source, language)
            if words and GAP not in made.source and GAP not in made.target:
                phrase = key_of(made.source, language)
                self._by_phrase[phrase] = self._by_phrase.pop(phrase, {}) | {made: None}
                self._by_word[min(words)].add(phrase)
                self._by_lesson[made.key].append(made)
                touched.add(made.rule)
        return touched

    def rules_near(self, words: Iterable[str]) -> Iterator[Rule]:
        """At least those whose source these words can make."""
        keys = {key for word in words for key in key_of(word, self._languages.source).split()}
        for phrase in {phrase for key in keys for phrase in self._by_word.get(key, ())}:
            yield from self._rules(phrase)

    def questions(self) -> list[Question]:
        """With all the occurrences of each, and what an answer would save at one."""
        found = (self._question(phrase) for phrase in reversed(self._by_phrase))
        return list(islice(filter(None, found), _MOST_ASKED))

    def _rules(self, phrase: str) -> Iterator[Rule]:
        """The latest first."""
        latest = {made.rule: made for made in self._by_phrase[phrase]}
        for id, (_, _, source, drafted, target) in reversed(latest.items()):
            if said := self.verdicts.get(id, target):
                yield Rule(id, source, drafted, said, self.counts.get(id, 1), is_confident=False)

    def _question(self, phrase: str) -> Question | None:
        rules, language = list(self._rules(phrase)), self._languages.target
        if sum(rule.count for rule in rules) < 2:
            return None
        counts = Counter[str]()
        for rule in rules:
            counts[key_of(rule.target, language)] += rule.count
        if max(counts.values()) < 2:
            return None
        rules.sort(key=lambda rule: (-counts[key_of(rule.target, language)], len(rule.source)))
        first = rules[0]
        offered = [
            Candidate(rule.target, Provenance.CORRECTIONS, counts[key_of(rule.target, language)])
            for rule in rules
        ]
        offered += [Candidate(first.drafted, Provenance.ENGINE)] * bool(first.drafted)
        return Question(
            first.source,
            tuple(self._asked(first.source)),
            (Reason.TWICE,),
            first.drafted,
            tuple(dict.fromkeys(offered))[:MOST_CANDIDATES],
            len(first.target.split()),
            PICK,
        )
