"""The right number of the wrong thing."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.figures.figure import Kind
from assistant.checks.figures.matching import match_figures
from assistant.checks.figures.measures import CURRENCIES, Measure, measure_of, mentions
from assistant.checks.pair import Pair
from assistant.model.finding import Severity


class Units(Check):
    name, title, severity = "unit", "Units and currencies", Severity.SERIOUS
    good = (
        Example("It is 5 km, or 5 kg.", "C’est 5 kg, ou 5 kilomètres."),
        Example("It cost $5 million.", "Il a coûté 5 millions de dollars."),
        Example("From 5% to 7%.", "De 5 à 7 pour cent."),
        Example("It weighs 5 pounds.", "Il pèse 5 livres."),
        Example("By 3 percentage points.", "De 3 points."),
        Example("By 3 percentage points.", "Um 3 Prozentpunkte.", "en de"),
        Example("For 3 months.", "为期3个月。", "en zh"),
    )
    bad = (
        Example("It gives 5 MW.", "Elle donne 5 mW."),
        Example("Take 5 mg.", "Prenez 5 grammes."),
        Example("It is 5 miles away.", "C’est à 5 km."),
        Example("It cost $5 million.", "Il a coûté 5 millions d’euros."),
        Example("It rose by 3 percentage points.", "Il a augmenté de 3 %."),
        Example("For 14 days.", "Pendant 14 semaines."),
        Example("It rose by 5%.", "Il a augmenté de 5."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source, pair.target
        alike: defaultdict[Hashable, list[tuple[Measure | None, Measure | None]]] = defaultdict(
            list
        )
        for a, b in pair.read(match_figures).same:
            if a.weight and b.weight and not a.code and a.kind is b.kind is Kind.NUMBER:
                alike[a.values[0]].append((measure_of(a, source), measure_of(b, target)))
        for measures in alike.values():
            # Equal numbers may have been paired either way.
            there = {unit for _, other in measures if other for unit in other.units}
            is_all_known = all(other for _, other in measures)
            for one, other in measures:
                if not one or one.units & there:
                    continue
                written = one.span.of(source.plain)
                if other and is_all_known:
                    both = other.span.of(target.plain), written
                    yield Fault("Has “{}” where the source has “{}”.", both, one.span, other.span)
                elif one.units <= CURRENCIES | {"%"} and not mentions(target, one.units):
                    yield Fault("The unit of “{}” is missing.", (written,), one.span)
