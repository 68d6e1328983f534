"""Words of one side that nothing on the other accounts for."""

from collections.abc import Iterator, Sequence
from math import sqrt

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.model.text import Span


class Omission(Check):
    name, title = "omission", "Likely omissions and additions"
    good = (Example("Duties rose.", "Les droits ont augmenté."),)
    bad = (
        Example("Duties rose fast.", "Les droits ont augmenté.", facts={"omitted": [Span(12, 16)]}),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if pair.omitted:
            words = " … ".join(span.of(pair.source.plain) for span in pair.omitted)
            yield Fault("The draft may leave out “{}”.", (words,), pair.omitted[0])
