"""A document's phrases, each with all its occurrences and what the drafts make of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from assistant.language.phrase_search import phrase_key
from assistant.language.wordlists import word_set
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Occurrence, Reason, Risk, question_name
from assistant.model.text import Span
from assistant.questions.evidence import Evidence, Reading
from assistant.questions.mentions import Mention, key_of, mentions, read_words

_SHORTEST = 3  # letters, unless it is an acronym
_SURE = 0.15  # with less doubt, a second translation is no slip: it is another sense
_LEAST_IN_A_SENSE = 2
_DISAGREEING = 0.25


@dataclass(slots=True, eq=False)
class Phrase:
    key: str
    forms: dict[Occurrence, str] = field(default_factory=dict)  # as each is written
    evidence: dict[Occurrence, Evidence] = field(default_factory=dict)  # where it has been drafted
    pieces: set[str] = field(default_factory=set)  # the keys of the shorter phrases in it
    as_verb: set[int] = field(default_factory=set)  # the segments that use its word so
    sense: str = ""  # its rendering, if it stands for only some of the key's occurrences

    @property
    def spelling(self) -> str:
        """Its commonest form, in lower case if the document ever has it so."""
        counts = Counter(self.forms.values())
        return max(counts, key=lambda form: (form[0].islower(), counts[form]))

    @property
    def name(self) -> str:
        return question_name(self.spelling, self.sense)

    @property
    def telling(self) -> dict[Occurrence, Evidence]:
        """Inside a longer compound, a word's rendering says little of its own."""
        return {o: e for o, e in self.evidence.items() if e.is_whole} or self.evidence

    def reasons(self, language: str) -> tuple[Reason, ...]:
        evidence = self.telling.values()
        counts = Counter[Reason](e.reason for e in evidence if e.reason is not Reason.INCONSISTENT)
        found = [reason for reason, count in counts.most_common() if 3 * count >= len(evidence)]
        renderings = [key_of(e.rendering, language) for e in evidence if e.rendering]
        if self.sense:
            found.insert(0, Reason.SENSES)
        elif _disagreement([frozenset(key.split()) for key in renderings]) >= _DISAGREEING:
            found.insert(0, Reason.INCONSISTENT)
        specific = [reason for reason in found if reason is not Reason.REWORDED]
        return tuple(specific or [Reason.REWORDED])


class Phrases:
    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        self._sources, self._languages = sources, languages
        self._all: dict[str, Phrase] = {}

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self._all.values())

    def named(self, spelling: str) -> Phrase | None:
        *others, last = phrase_key(spelling).split() or [""]
        heads = (key_of(last, self._languages.source), last)
        found = (self._all.get(" ".join([*others, head])) for head in heads)
        return next((phrase for phrase in found if phrase and phrase.evidence), None)

    def skim(self, number: int) -> None:
        """Counts a segment's phrases before it has a draft."""
        source, language = self._sources[number - 1], self._languages.source
        for found in mentions(source, read_words(source, language), language):
            self._note(number, found)

    def read(self, number: int, draft: Draft, risks: Sequence[Risk]) -> list[Phrase]:
        """Returns those that it adds to."""
        touched: dict[Span, Phrase] = {}
        reading = Reading(self._sources[number - 1], draft, risks, self._languages)
        for found, evidence in reading.evidence():
            touched[found.span] = phrase = self._note(number, found)
            phrase.evidence[Occurrence(number, found.span)] = evidence
        for key in reading.verbs():
            self._phrase(key).as_verb.add(number)
        for span, phrase in touched.items():
            if " " in phrase.key and len(phrase.evidence) > 1:
                phrase.pieces.update(
                    p.key for s, p in touched.items() if span.contains(s) and s != span
                )
        return list(touched.values())

    def askable(self, phrase: Phrase) -> list[Phrase]:
        """The phrase, or its senses, or nothing if it would make no sensible question."""
        is_short = len(phrase.key) < _SHORTEST and phrase.key.isascii()
        if (
            not any(evidence.is_whole for evidence in phrase.evidence.values())
            or (is_short and not (len(phrase.key) > 1 and phrase.spelling.isupper()))
            or phrase.key in word_set("words.general_nouns", self._languages.source)
        ):
            return []
        return self._senses(phrase) if len(phrase.evidence) >= 2 * _LEAST_IN_A_SENSE else [phrase]

    def _senses(self, phrase: Phrase) -> list[Phrase]:
        """An engine that is sure of two unrelated translations has told two senses apart."""
        groups: dict[str, dict[Occurrence, Evidence]] = {}
        for occurrence, evidence in phrase.telling.items():
            key = key_of(evidence.rendering, self._languages.target)
            groups.setdefault(key, {})[occurrence] = evidence
        sure = {
            key: found
            for key, found in groups.items()
            if key and sum(e.clues.doubt < _SURE for e in found.values()) >= _LEAST_IN_A_SENSE
        }
        stems = [stem for key in sure for stem in {word[:4] for word in key.split()}]
        if len(sure) < 2 or len(set(stems)) < len(stems):
            return [phrase]
        return [_sense(phrase, found) for found in sure.values()]

    def _phrase(self, key: str) -> Phrase:
        return self._all.get(key) or self._all.setdefault(key, Phrase(key))

    def _note(self, number: int, found: Mention) -> Phrase:
        phrase = self._phrase(found.key)
        form = " ".join(found.span.of(self._sources[number - 1]).split())
        phrase.forms[Occurrence(number, found.span)] = form
        return phrase


def _sense(phrase: Phrase, evidence: dict[Occurrence, Evidence]) -> Phrase:
    """An answer for chosen occurrences holds word for word, so they must all have one form."""
    form = _commonest(phrase_key(phrase.forms[o]) for o in evidence)
    alike = {o: e for o, e in evidence.items() if phrase_key(phrase.forms[o]) == form}
    rendering = _commonest(e.rendering for e in alike.values())
    return replace(
        phrase, forms={o: phrase.forms[o] for o in alike}, evidence=alike, sense=rendering
    )


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _disagreement(renderings: Sequence[frozenset[str]]) -> float:
    """The share that differ from the commonest. A word more or less is the alignment's doing."""
    if not renderings:
        return 0.0
    usual, _ = Counter(renderings).most_common(1)[0]
    return sum(not (words <= usual or usual <= words) for words in renderings) / len(renderings)
