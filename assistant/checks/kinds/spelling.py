"""Words that the dictionary lacks."""

from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import WORD, Pair
from assistant.model.text import Span

_FOURTH_ON = {"misspelt": lambda text: [Span(3, len(text))]}


class Spelling(Check):
    name, title = "spelling", "Spelling"
    is_about_words, is_quick = True, False
    good = (Example("The Codex", "Le Codex", facts=_FOURTH_ON),)
    bad = (Example("The report", "Le raport", facts=_FOURTH_ON),)

    def faults(self, pair: Pair) -> Iterator[Fault]:
        for span in pair.misspelt(pair.target.plain) if pair.misspelt else ():
            word = span.of(pair.target.plain)
            if not pair.source.vocabulary.issuperset(WORD.findall(word.lower())):  # a name
                yield Fault("“{}” is not in the dictionary.", (word,), target=span)
