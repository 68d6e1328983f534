"""The answers that a question offers, from everyone who has an opinion."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from assistant.language.citation import in_number, is_plural
from assistant.language.lemmas import is_known
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.memory.renderings import Rendering, Renderings
from assistant.model.document import LanguagePair
from assistant.model.question import Candidate, Provenance
from assistant.model.term import TermStatus
from assistant.mt.drafter import Drafter
from assistant.questions.corrections import bare
from assistant.questions.mentions import key_of
from assistant.questions.phrasebook import Phrase
from assistant.terms.recognition import Recogniser

_ALTERNATIVES = 6
_MOST_OF_A_KIND = 4
_USUAL = 0.3  # with this share of its occurrences, the memory's word comes before the engine's
_STRAY = "0123456789().,;:"  # in a rendering, but not in its phrase, these belong to a neighbour


class Advisers:
    """The termbases, the memories and the engine. The last two are asked once for each phrase."""

    def __init__(
        self,
        languages: LanguagePair,
        terms: Recogniser,
        memories: Renderings,
        drafter: Drafter | None,
    ) -> None:
        self._languages, self._recogniser = languages, terms
        self._memories, self._drafter = memories, drafter
        self._remembered: dict[str, list[Rendering]] = {}
        self._alternatives: dict[str, list[str]] = {}

    def remembered(self, phrase: str) -> list[Rendering]:
        if phrase not in self._remembered:
            (self._remembered[phrase],) = self._memories.of([phrase])
        return self._remembered[phrase]

    def prepare(self, phrases: Iterable[str]) -> None:
        """Drafts them all at one go, each alone. An article makes the engine read it as a noun."""
        new = [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._alternatives]
        if new and self._drafter:
            lead = "the " if self._languages.source.startswith("en") else ""
            found = self._drafter.alternatives([lead + phrase for phrase in new], _ALTERNATIVES)
            for phrase, drafts in zip(new, found, strict=True):
                texts = (bare(draft.text, self._languages.target) for draft in drafts)
                self._alternatives[phrase] = [t for t in texts if self._is_plausible(t, phrase)]

    def candidates(self, phrase: Phrase, answered: Iterable[str]) -> list[Candidate]:
        """Best first, and perhaps more than there are digits."""
        spelling, language = phrase.spelling, self._languages.target
        remembered = self.remembered(spelling)[:_MOST_OF_A_KIND]
        usual = [r for r in remembered if r.share >= _USUAL]
        drafted = drafted_candidates(phrase, language)[:_MOST_OF_A_KIND]
        offered = [
            *(
                Candidate(self._fitted(t, spelling), Provenance.TERMBASE)
                for t in self._terms(spelling)
            ),
            *(Candidate(text, Provenance.ANSWERS) for text in answered),
            *(Candidate(r.text, Provenance.MEMORY, r.count) for r in usual),
            *drafted,
            *(Candidate(r.text, Provenance.MEMORY, r.count) for r in remembered),
        ]
        others = chain(
            (self._fitted(candidate.text, spelling) for candidate in drafted[:1]),
            self._alternatives.get(spelling, ()),
        )
        offered += (Candidate(text, Provenance.ENGINE) for text in others)
        offered += self._in_other_number(offered[:2])
        distinct: dict[str, Candidate] = {}
        for candidate in offered:
            is_given = candidate.provenance in (Provenance.TERMBASE, Provenance.ANSWERS)
            text = candidate.text if is_given else _cased_like(spelling, candidate.text, language)
            distinct.setdefault(
                phrase_key(text), Candidate(text, candidate.provenance, candidate.count)
            )
        return list(distinct.values())

    def _terms(self, phrase: str) -> Iterator[str]:
        for span, senses in self._recogniser.find(phrase):
            targets = (
                term for sense in senses for term in sense.targets if span == (0, len(phrase))
            )
            yield from (term.text for term in targets if term.status is not TermStatus.FORBIDDEN)

    def _fitted(self, text: str, phrase: str) -> str:
        plural = is_plural(phrase, self._languages.source)
        return text if plural is None else in_number(text, self._languages.target, plural)

    def _in_other_number(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Languages disagree on it: "performance" is often "performances"."""
        language = self._languages.target
        for candidate in candidates:
            other = in_number(candidate.text, language, not is_plural(candidate.text, language))
            yield Candidate(other, Provenance.OTHER_NUMBER)

    def _is_plausible(self, text: str, phrase: str) -> bool:
        """The tail of a beam holds invented words and repetitions."""
        language, words = self._languages.target, [word.of(text) for word in find_words(text)]
        content = [phrase_key(word) for word in words if not is_stop_word(word, language)]
        is_real = all(is_known(word, language) or word in phrase for word in words)
        is_clean = all(letter.isalnum() or letter in " -'’" or letter in phrase for letter in text)
        fits = 0 < len(content) == len(set(content)) <= len(phrase_key(phrase).split()) + 1
        return is_real and is_clean and fits


def drafted_candidates(phrase: Phrase, language: str) -> list[Candidate]:
    """Inflections of one translation are one candidate, in the form that suits the phrase."""
    spelling = phrase.spelling
    spellings: dict[str, Counter[tuple[bool, str]]] = {}
    for occurrence, (text, *_) in phrase.telling.items():
        if len(text) > 1 and not set(text).difference(spelling).intersection(_STRAY):
            is_same_form = phrase.forms[occurrence].lower() == spelling.lower()
            cased = _cased_like(spelling, text, language)
            spellings.setdefault(key_of(text, language), Counter())[is_same_form, cased] += 1
    offered = []
    for counts in sorted(spellings.values(), key=lambda counts: -counts.total()):
        _, text = max(counts, key=lambda form: (form[0], counts[form]))
        offered.append(Candidate(text, Provenance.DRAFTS, counts.total()))
    return offered


def _cased_like(phrase: str, text: str, language: str) -> str:
    """Without the capital that it has from opening a sentence."""
    if not phrase.islower() or language.startswith("de"):
        return text
    return text.lower() if text.isupper() or text[1:].islower() else text
