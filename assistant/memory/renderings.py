"""How a phrase is translated, by the vote of the sentence pairs that hold it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from assistant.alignment.aligner import Aligner
from assistant.language.citation import in_number, is_plural
from assistant.language.lemmas import inflections
from assistant.memory.concordance_phrases import Phrase
from assistant.memory.concordance_translations import Spotter, group_forms
from assistant.memory.lexicons import WordAligner
from assistant.model.concordance import Filters, Line
from assistant.model.document import LanguagePair
from assistant.store.concordance import Bitext
from assistant.store.library import Library

SAMPLE = 16  # occurrences behind a phrase's renderings


class Rendering(NamedTuple):
    text: str  # in its commonest spelling, with no article, in the number of the phrase
    count: int  # type: ignore[assignment]
    share: float  # of the occurrences looked at


class Example(NamedTuple):
    """A sentence pair, with the phrase marked in one and its translation in the other."""

    source: Line
    target: Line


class Renderings:
    def __init__(
        self, library: Library, languages: LanguagePair, memories: Sequence[str] | None = None
    ) -> None:
        self._library, self._languages = library, languages
        filters = Filters(None if memories is None else tuple(memories))
        self._bitext = Bitext(library, languages, filters)

    def of(self, phrases: Sequence[str]) -> list[list[Rendering]]:
        """How the memories translate each phrase, best first."""
        return [tally(phrase, self.examples(phrase), self._languages) for phrase in phrases]

    def examples(self, phrase: str) -> list[Example]:
        """The newest units that hold it, and then those that hold another form of it."""
        found: dict[str, tuple[Line, str]] = {}
        for form in inflections(phrase, self._languages.source) if self._bitext.size else ():
            sought = Phrase(form.replace("*", " "))
            if room := SAMPLE - len(found):
                for source, target in self._bitext.pairs(self._bitext.find(sought.spellings, room)):
                    if span := sought.locate(source):
                        found.setdefault(source + target, (Line(source, span), target))
        return marked(self._aligner, self._languages, found.values()) if found else []

    @cached_property
    def _aligner(self) -> Aligner:
        return WordAligner(self._library, self._languages)


def marked(
    aligner: Aligner, languages: LanguagePair, occurrences: Iterable[tuple[Line, str]]
) -> list[Example]:
    """The occurrences of one phrase, each with a translation in which its rendering is found."""
    sources, targets = zip(*occurrences, strict=True)
    return list(map(Example, sources, Spotter(aligner, languages).mark(sources, targets)))


def tally(phrase: str, examples: Sequence[Example], languages: LanguagePair) -> list[Rendering]:
    plural = is_plural(phrase, languages.source)
    found = [(s.marked or "", t.marked) for s, t in examples if t.marked]
    alike = Counter(form for own, form in found if is_plural(own, languages.source) == plural)
    renderings = []
    for group in group_forms(Counter(form for _, form in found), languages.target):
        # What stood for the phrase in its own number is never inflected: "care" is "soins".
        text = max(group, key=lambda form: (alike[form], group[form]))
        text = text if alike[text] else in_number(text, languages.target, bool(plural))
        renderings.append(Rendering(text, group.total(), group.total() / len(examples)))
    return renderings
