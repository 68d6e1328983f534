"""How a phrase is translated, by the vote of the sentence pairs that hold it."""

from collections.abc import Sequence
from functools import cached_property

from assistant.alignment.aligner import Aligner
from assistant.language.lemmas import inflections
from assistant.memory.concordance_phrases import Phrase
from assistant.memory.concordance_translations import Spotter
from assistant.memory.lexicons import WordAligner
from assistant.memory.renderings_tally import tally
from assistant.model.concordance import Filters, Line
from assistant.model.document import LanguagePair
from assistant.model.extraction import Example, Rendering
from assistant.store.concordance import Bitext
from assistant.store.library import Library

__all__ = ["SAMPLE", "Rendering", "Renderings"]

SAMPLE = 12  # occurrences behind a phrase's renderings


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
        if not found:
            return []
        sources, targets = zip(*found.values(), strict=True)
        spotter = Spotter(self._aligner, self._languages)
        return list(map(Example, sources, spotter.mark(sources, targets)))

    @cached_property
    def _aligner(self) -> Aligner:
        return WordAligner(self._library, self._languages)
