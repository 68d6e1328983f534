"""One source with two translations, and the reverse."""

from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Twin

_LEAST_WORDS = 4  # "Thanks" and "Thank you" are both "Merci"


class Inconsistent(Check):
    name, title = "inconsistency", "Same source, different translations"
    good = (Example("Adopted.", "Adopté."),)
    bad = (
        Example("Adopted.", "Adopté.", facts={"same_source": Twin(7, "Approuvé.")}),
        Example("Adopted.", "Adopté.", facts={"memories_conflict": True}),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if (twin := pair.same_source) and pair.source.words:
            yield Fault("Segment {} translates this source as “{}”.", (str(twin.number), twin.text))
        if pair.memories_conflict:
            yield Fault("The memories translate this source in more than one way.")


class SameTranslation(Check):
    name, title = "same translation", "Different sources, same translation"
    good = (Example("Thanks.", "Merci.", facts={"same_target": Twin(7, "Thank you.")}),)
    bad = (
        Example(
            "The duty has fallen.",
            "Le droit a augmenté.",
            facts={"same_target": Twin(7, "The duty has risen.")},
        ),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        longest = max(len(pair.source.words), len(pair.target.words))
        if (twin := pair.same_target) and longest >= _LEAST_WORDS:
            template = "Segment {} has the same translation for “{}”."
            yield Fault(template, (str(twin.number), twin.text))
