"""Numbers, dates and times, compared by value."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from rapidfuzz.distance import OSA

from assistant.checks.check import Check, Example, Fault
from assistant.checks.figures.directions import turns
from assistant.checks.figures.figure import Figure, Kind
from assistant.checks.figures.matching import Mismatch, match_figures
from assistant.checks.figures.ordinals import exchanged_ordinals
from assistant.checks.pair import Pair
from assistant.language.numerals import read_number
from assistant.model.finding import Severity
from assistant.model.text import Replacement


class _Figures(Check):
    severity = Severity.SERIOUS

    def mismatches(self, pair: Pair) -> list[Mismatch]:
        return [m for m in pair.read(match_figures).mismatches if m.kind == self.name]

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source.plain, pair.target.plain
        mismatches, faults = self.mismatches(pair), []
        for lost, found in mismatches:
            if lost and found:
                written = found.span.of(target), lost.span.of(source)
                fix = [] if mismatches[1:] else _retyped(lost, found, pair)
                template = "Has “{}” where the source has “{}”."
                if written[0] == written[1]:
                    template = "“{}” does not mean here what “{}” means in the source."
                faults.append(Fault(template, written, lost.span, found.span, fix))
            elif lost:
                faults.append(Fault("“{}” is missing.", (lost.span.of(source),), lost.span))
            elif found:
                template = "“{}” is not in the source."
                faults.append(Fault(template, (found.span.of(target),), target=found.span))
        # The parts of a date in digits share a span.
        yield from {(fault.source, fault.target): fault for fault in faults}.values()


def _retyped(lost: Figure, found: Figure, pair: Pair) -> list[Replacement]:
    """Only for a slip of one key in a plain number, or the source's format left as it was."""
    number = read_number(lost.digits, pair.source.tag) if lost.digits and found.digits else None
    if not number or lost.is_scaled or found.is_scaled or found.kind is Kind.TIME:
        return []
    if OSA.distance(*(re.sub(r"\D", "", figure.digits) for figure in (lost, found))) > 1:
        return []
    if number.fraction and not re.search(r"[^\d.]", found.digits) and "." in found.digits:
        return [Replacement(found.span, lost.digits)]  # the number of a paragraph
    return [Replacement(found.span, number.written(pair.typography, number.is_grouped))]


class Numbers(_Figures):
    name, title = "number", "Numbers"
    good = (
        Example("It was 1,250.5 tonnes.", "C’était 1 250,5 tonnes."),
        Example(
            "It has 3 members and 97 staff.", "Il a trois membres et quatre-vingt-dix-sept agents."
        ),
        Example("It cost $2.5bn.", "Il a coûté 2 500 millions de dollars."),
        Example("From 2 to 3 million.", "De 2 millions à 3 millions."),
        Example("In the 1990s and 2019-20.", "Dans les années 90 et en 2019-2020."),
        Example("Paragraph 7.123, in the 21st century.", "Paragraphe 7.123, au XXIe siècle."),
        Example("It is 100 miles away.", "C’est à 160 km."),
        Example("Half a million, on the 21st day.", "500 000, le vingt et unième jour."),
        Example("It is 45 miles (72 km), at 80 degrees.", "C’est à 72 km, par 26 degrés."),
        Example("Ten percent of the TEN.", "Dix pour cent du RTE."),
        Example("In 2020<1>3</1>.", "En 2020 <1>3</1>."),
        Example("Three of 12.", "Tre su dodici.", "en it"),
        Example("See [10,11].", "Voir [10, 11]."),
        Example("COVID-19 spreads, and COVID-19 kills.", "La maladie se propage et tue."),
        Example("It cost 2.5 billion.", "Costó 2500 millones.", "en es"),
        Example("It has 223 members.", "Er hat zweihundertdreiundzwanzig Mitglieder.", "en de"),
        Example("With 3 of 1.5 million.", "С тремя из 1,5 млн.", "en ru"),
        Example("For 2 days, 150 people.", "لمدة يومين، ١٥٠ شخصًا.", "en ar"),
        Example("It was -2.3%, or -5.", "C’était −2,3 %, ou - 5."),
        Example("Growth was -2.3%.", "Le recul a été de 2,3 %."),
        Example("It takes 5 -10 days.", "Il faut de 5 à 10 jours."),
        Example("It fell to 4% from 5%.", "Il est passé de 5 % à 4 %."),
        Example("First, the third quarter.", "D’abord, le troisième trimestre."),
        Example("Ten two-year terms.", "Dix mandats de deux ans."),
        Example("Its twenty-first session.", "Sa vingt et unième session."),
        Example("Some 120 million, and 25 more.", "约1亿2000万，另有二十五个。", "en zh"),
    )
    bad = (
        Example("It was 1,250.5 t.", "C’était 1 520,5 t.", fixed="C’était 1\u00a0250,5 t."),
        Example("It was 1,250 t.", "C’était 1,250 t.", fixed="C’était 1\u00a0250 t."),
        Example("It cost $2.5 billion.", "Il a coûté 2,5 millions de dollars."),
        Example("It cost 2.5 billion.", "Es kostete 2,5 Billionen.", "en de"),
        Example("It has three members.", "Il compte quatre membres."),
        Example("It has 14 members.", "Il compte des membres."),
        Example("Of 5, 5 and 6.", "De 5, 6 et 6."),
        Example("COVID-19 spreads.", "La COVID-18 se propage."),
        Example("It has 3.", "Ne ha 4.", "en it"),
        Example("It is HKU1.", "C’est le HKU."),
        Example("Some 5 million.", "约50万。", "en zh"),
        Example("It has twenty-three members.", "Il a vingt-quatre membres."),
        Example("Two hundred and five died.", "Deux cent six sont morts."),
        Example("Its seventy-first session.", "Sa soixante-douzième session."),
        Example("In the third quarter.", "Au deuxième trimestre."),
        Example("Two thirds agreed.", "Les trois quarts ont accepté."),
        Example("Growth was –2.3%.", "La croissance a été de 2,3 %."),
        Example("5.2", "-5,2"),
        Example("Adults aged ≥65.", "Adultes de ≤ 65 ans."),
        Example("It went from 5.5% to 4%.", "Il est passé de 4 % à 5,5 %."),
    )

    def mismatches(self, pair: Pair) -> list[Mismatch]:
        return super().mismatches(pair) or list(exchanged_ordinals(pair))

    def faults(self, pair: Pair) -> Iterator[Fault]:
        yield from super().faults(pair)
        for ours, theirs in turns(pair):
            written = theirs.of(pair.target.plain), ours.of(pair.source.plain)
            yield Fault("Has “{}” where the source has “{}”.", written, ours, theirs)


class Dates(_Figures):
    name, title = "date", "Dates"
    good = (
        Example("On March 3, 2020.", "Le 3 mars 2020."),
        Example("On 3 February.", "Le 3 fe\u0301vrier."),
        Example("On 1 Sept. 2020.", "Le 01/09/2020."),
        Example("On 03/04/2020.", "Le 4 mars 2020.", "en-US fr"),
        Example("It may march in May.", "Il peut défiler en mai."),
        Example("On March 28, 2020.", "2020 年 3 月 28 日。", "en zh"),
        Example("On 3 January 2020.", "في 3 كانون الثاني/يناير 2020.", "en ar"),
        Example("In March 2020.", "В марте 2020 года.", "en ru"),
    )
    bad = (
        Example("On March 3, 2020.", "Le 3 mai 2020."),
        Example("On March 3, 2020.", "Le 3 mars 2021.", fixed="Le 3 mars 2020."),
        Example("On 03/04/2020.", "Le 03/04/2020.", "en-US fr"),
        Example("From 3 March to 5 May.", "Du 5 mars au 3 mai."),
        Example("It met on Tuesday.", "Il s’est réuni jeudi."),
        Example("It met in June.", "Il s’est réuni en juillet."),
        Example("On March 28.", "4 月 28 日。", "en zh"),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if faults := list(super().faults(pair)):
            yield from faults
            return
        days = [(a, b) for a, b in pair.read(match_figures).same if a.month and b.month]
        months: defaultdict[Hashable, set[int]] = defaultdict(set)
        for day, _ in days:
            months[day.values[0]].add(day.month)
        for day, other in days:
            if other.month not in months[day.values[0]]:
                written = (other.span.of(pair.target.plain),)
                yield Fault(
                    "Day {} is in another month than in the source.", written, day.span, other.span
                )


class Times(_Figures):
    name, title = "time", "Times of day"
    good = (
        Example("At 3 p.m.", "À 15 heures."),
        Example("At 3 p.m.", "À trois heures de l’après-midi."),
        Example("At 3.30pm, or 9:05 a.m.", "À 15 h 30, ou 9h05."),
        Example("At 12.30.", "À 12 h 30."),
        Example("At 3 p.m.", "下午3点。", "en zh"),
    )
    bad = (Example("At 3 p.m.", "À 3 heures."), Example("At 10:30.", "À 10 h 15."))
