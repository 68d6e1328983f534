"""Terms, answers and quotations, as the rulebook has judged them."""

from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.finding import Severity
from assistant.model.text import Span


def _breaking(kind: ConstraintKind) -> Example:
    broken = Constraint(Span(4, 9), ("groupe spécial",), kind)
    return Example("The panel met.", "Le jury s’est réuni.", facts={"broken": [broken]})


class _Rule(Check):
    kind: ConstraintKind
    template: str
    severity, is_reminder = Severity.SERIOUS, True

    def faults(self, pair: Pair) -> Iterator[Fault]:
        for broken in pair.broken:
            if broken.kind is self.kind:
                words = broken.targets[0], broken.span.of(pair.source.plain)
                yield Fault(self.template, words, broken.span)


class MissingTerm(_Rule):
    name, title = "term", "Missing and forbidden terms"
    kind, template = ConstraintKind.TERM, "Lacks the term “{}” for “{}”."
    is_about_words = True
    good = (_breaking(ConstraintKind.ANSWER),)
    bad = (_breaking(kind), Example("A panel.", "Un panel.", facts={"forbidden": [Span(3, 8)]}))

    def faults(self, pair: Pair) -> Iterator[Fault]:
        yield from super().faults(pair)
        for span in pair.forbidden:
            yield Fault("“{}” is a forbidden term.", (span.of(pair.target.plain),), target=span)


class BrokenAnswer(_Rule):
    name, title = "answer", "Answers not followed"
    kind, template = ConstraintKind.ANSWER, "Does not follow your answer “{}” for “{}”."
    good, bad = (_breaking(ConstraintKind.TERM),), (_breaking(kind),)


class AlteredQuotation(_Rule):
    name, title = "quotation", "Quotations"
    kind, template = (
        ConstraintKind.QUOTATION,
        "Does not quote the official translation “{}” of “{}”.",
    )
    good, bad = (_breaking(ConstraintKind.TERM),), (_breaking(kind),)
