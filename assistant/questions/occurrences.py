"""Where a phrase stands in a document, and how it is used there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache

from assistant.language.lemmas import inflections
from assistant.language.phrase_search import find_phrase, fold, phrase_key
from assistant.language.word_classes import WordClass
from assistant.model.document import LanguagePair
from assistant.model.question import Occurrence
from assistant.terms.usage import Usage

_LONGEST_ACRONYM = 5


def answer_key(phrase: str) -> tuple[str, bool]:
    """Equal for phrases that one answer covers. Capitals matter in acronyms: "WHO" is not "who"."""
    return phrase_key(phrase), phrase.isupper() and len(phrase) <= _LONGEST_ACRONYM


class Occurrences:
    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        self._sources = sources
        self._languages = languages
        self._found: dict[str, list[Occurrence]] = {}
        self._expected: dict[Occurrence, Usage] = {}
        self._forms = cache(lambda phrase: _forms(phrase, languages.source))

    def occurrences(self, phrase: str) -> list[Occurrence]:
        """The phrase as it stands, and as a noun in its other inflections."""
        if phrase not in self._found:
            likely = {
                number
                for _, key in self._forms(phrase)
                for number, folded in enumerate(self._folded, 1)
                if key in folded
            }
            self._found[phrase] = list(self._among(phrase, sorted(likely)))
        return self._found[phrase]

    def expect(self, phrase: str) -> list[Occurrence]:
        """Its occurrences, made ready for an answer: tagging thousands of them takes seconds."""
        found = self.occurrences(phrase)
        self._expected = {occurrence: self._usage(occurrence).studied() for occurrence in found}
        return found

    def asked(self, phrase: str) -> list[Occurrence]:
        """The occurrences that a question is about: not as a verb, nor inside a longer name."""
        usages = {occurrence: self._usage(occurrence) for occurrence in self.occurrences(phrase)}
        alone = [o for o, usage in usages.items() if not usage.is_in_longer_name] or list(usages)
        return [o for o in alone if usages[o].word_class is not WordClass.VERB] or alone

    def _among(self, phrase: str, numbers: Iterable[int]) -> Iterator[Occurrence]:
        forms = self._forms(phrase)
        for number in numbers:
            folded = _folded(self._sources[number - 1])
            if held := [form for form, key in forms if key in folded]:
                yield from sorted({o for form in held for o in self._find(phrase, form, number)})

    def _find(self, phrase: str, form: str, number: int) -> Iterator[Occurrence]:
        source, (_, is_acronym) = self._sources[number - 1], answer_key(form)
        is_plural_acronym = answer_key(phrase)[1] and form == f"{phrase}s"
        for span in find_phrase(form, source, in_compounds=False):
            found, written = Occurrence(number, span), span.of(source)
            if is_plural_acronym:
                is_found = written == form
            else:
                is_alike = source.isupper() or answer_key(written)[1] == is_acronym
                # A tagger errs more often than several words together turn out to be a verb.
                is_found = is_alike and (form == phrase or " " in form or self._is_noun(found))
            if is_found:
                yield found

    @cached_property
    def _folded(self) -> list[str]:
        return list(map(_folded.__wrapped__, self._sources))

    def _usage(self, occurrence: Occurrence) -> Usage:
        source = self._sources[occurrence.segment - 1]
        return self._expected.get(occurrence) or Usage(
            source, occurrence.span, self._languages.source
        )

    def _is_noun(self, occurrence: Occurrence) -> bool:
        return self._usage(occurrence).word_class is not WordClass.VERB


@lru_cache(4)  # every answer is looked for in a segment in turn
def _folded(source: str) -> str:
    return phrase_key(source.replace("\u00ad", ""))


def _forms(phrase: str, language: str) -> list[tuple[str, str]]:
    """Each with what a folded source must hold to have it."""
    forms = [*inflections(phrase, language), *[f"{phrase}s"] * answer_key(phrase)[1]]
    return [(form, phrase_key(fold(form).replace("\u00ad", ""))) for form in forms]
