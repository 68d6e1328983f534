"""Different digits that say the same thing."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from assistant.checks.figures.calendar import is_afternoon
from assistant.checks.figures.figure import Figure, Kind, Weight
from assistant.checks.figures.measures import Measure, is_conversion, measure_of
from assistant.checks.pair import Pair, Side
from assistant.checks.vocabulary import WORD, listed
from assistant.model.text import Span

_YEAR_BEFORE = re.compile(
    r"(?:\d\d\s?[-–/‑]\s?|['’]|(?:années|años) (?:\d+,? (?:\w\w? )?)?|FY ?|世纪 ?)$"
)
_DECADE_AFTER = re.compile(r"['’]?s\b|er|-?[хе]|\s?年代")
_RANGE = re.compile(r"\s?(?:[-–~]|[^\W\d]{1,5})\s?[$€£]?([\d.,]+)\s?(?:[^\W\d]{1,12})")


def without_regrouped(lost: list[Figure], found: list[Figure]) -> tuple[list[Figure], list[Figure]]:
    """ "10,11" may be "10, 11", and "3 100" two numbers."""
    lost, found = list(lost), list(found)
    for wholes, parts in ((lost, found), (found, lost)):
        for whole in list(wholes):
            runs = Counter(re.findall("[0-9]+", whole.digits))
            if runs.total() < 2 or whole.is_scaled:
                continue
            pieces = []
            for part in parts:
                written = part.digits or str(part.values[0])
                if part.weight > Weight.HINT and not part.is_scaled and runs[written] > 0:
                    runs[written] -= 1
                    pieces.append(part)
            if not +runs:
                wholes.remove(whole)
                parts[:] = [part for part in parts if part not in pieces]
    return lost, found


def is_reworded(lost: Figure, found: Figure, pair: Pair) -> bool:
    ways = ((lost, pair.source, found, pair.target), (found, pair.target, lost, pair.source))
    if any(
        test(*way)
        for way in ways
        for test in (_is_hour, _is_short_year, _shares_scale, _has_half, _is_month)
    ):
        return True
    if pair.habits.has_decimal_commas and lost.digits == found.digits and "," in lost.digits:
        return not (lost.is_scaled or found.is_scaled)
    return is_converted(lost, found, pair)


def is_converted(lost: Figure, found: Figure, pair: Pair) -> bool:
    a, b = lost.values[0], found.values[0]
    if not (isinstance(a, Decimal) and isinstance(b, Decimal) and found.weight):
        return False
    one, other = _measure(lost, pair.source), _measure(found, pair.target)
    return bool(one and other and is_conversion(float(a), one, float(b), other))


def _measure(figure: Figure, side: Side) -> Measure | None:
    """The first of a range has the unit of the last."""
    last = _RANGE.match(side.prose, figure.span.end)
    shared = last and measure_of(replace(figure, span=Span(*last.span(1))), side)
    return measure_of(figure, side) or shared or None


def _is_month(number: Figure, side: Side, month: Figure, _: Side) -> bool:
    """9/11 is "le 11 septembre"."""
    around = side.prose[max(0, number.span.start - 1) : number.span.end + 1]
    return "/" in around and bool(number.digits) and ("month", number.values[0]) in month.values


def _is_hour(time: Figure, _: Side, number: Figure, side: Side) -> bool:
    """3 p.m. is "15 heures", and "trois heures de l'après-midi"; 12:30 is "12.30"."""
    for value in time.values if time.kind is Kind.TIME else ():
        if isinstance(value, tuple):
            _, hour, minute = value
            is_half_known = hour > 12 and (side.language == "en" or is_afternoon(side))
            hours = [hour or 24, hour, *[hour - 12] * is_half_known]
            written = [each + Decimal(minute) / 100 for each in hours] + [hour * 100 + minute]
            if any(each in number.values for each in written):
                return True
    return False


def _is_short_year(short: Figure, side: Side, full: Figure, other: Side) -> bool:
    """2019-20, "les années 90", "20 世纪 90 年代"; and "3 o'clock", which may be 15."""
    text, (start, end) = side.prose, short.span
    for a in (value for value in short.values if isinstance(value, Decimal)):
        if re.match(r" o['’] ?clock", text[end : end + 10]) and a + 12 in full.values:
            return True
        if not re.fullmatch(r"(?:1[5-9]|20)\d\d", full.digits):
            continue
        year = int(full.digits)
        if re.match(r"\s?世纪", text[end : end + 3]):
            return a == year // 100 + 1
        is_marked = _YEAR_BEFORE.search(text, max(0, start - 16), start) or _DECADE_AFTER.match(
            text, end
        )
        if a == year % 100 and (is_marked or not short.digits):
            return True
    return False


def _has_half(words: Figure, side: Side, digits: Figure, _: Side) -> bool:
    """As in "half a million" and "two and a half"."""
    around = side.lower[max(0, words.span.start - 12) : words.span.end + 14]
    is_halved = any(
        "0.5" in listed("hints", side.language).get(word) for word in WORD.findall(around)
    )
    if not is_halved or not isinstance(whole := words.values[0], Decimal) or words.digits:
        return False
    return any(
        value in digits.values for value in (whole / 2, whole * 3 / 2, whole + Decimal("0.5"))
    )


def _shares_scale(bare: Figure, side: Side, scaled: Figure, _: Side) -> bool:
    """In "2 to 3 million", the 2 is millions too."""
    if not (
        bare.weight
        and not bare.is_scaled
        and (scaled.is_scaled or len(scaled.digits) > 3)
        and _RANGE.match(side.prose, bare.span.end)
    ):
        return False
    amounts = [value for value in bare.values if isinstance(value, Decimal)]
    return any(a * 10**power in scaled.values for a in amounts for power in (3, 4, 6, 8, 9, 12))
