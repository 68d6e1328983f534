"""The unit or currency that a number counts."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from assistant.checks.figures.figure import Figure
from assistant.checks.pair import Side
from assistant.checks.vocabulary import WORD, Vocabulary
from assistant.language.numerals import SPACE, unit_pattern
from assistant.language.wordlists import word_map
from assistant.model.text import Span

CURRENCIES = frozenset(("$", "€", "£", "¥", "CHF"))
_CODES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "¥", "RMB": "¥", "￥": "¥"}
_SIGN = rf"[$€£¥￥]|(?<![A-Z])(?:{'|'.join(_CODES)}|CHF)(?![A-Z])"
_SIGN_BEFORE = re.compile(rf"({_SIGN}){SPACE}?$")
_SIGN_AFTER = re.compile(
    rf"{SPACE}?(?:(?:[mMkK]|de |d['’]){SPACE}?)?(?:US ?)?({_SIGN})(?!{SPACE}?\d)"
)
_PERCENT_AFTER = re.compile(rf"{SPACE}?[%％٪]")
_LEAD = re.compile(rf"(?:{SPACE}|-)?(?:de |d['’]|个)?")
_NAMED = {
    "length": "m>meter km>kilometer cm>centimeter mm>millimeter mi>mile ft>foot in>inch yd>yard",
    "mass": "g>gram kg>kilogram mg>milligram µg>microgram t>tonne lb>pound oz>ounce",
    "volume": "l>liter ml>milliliter gal>gallon",
    "area": "ha>hectare ac>acre",
    "duration": "s>second min>minute h>hour d>day wk>week mo>month yr>year dec>decade",
    "power": "W>watt kW>kilowatt MW>megawatt GW>gigawatt",
}
# In the metric unit of the same kind.
_SIZES = {"m": 1, "km": 1e3, "cm": 0.01, "mm": 1e-3, "mi": 1609.3, "ft": 0.3048, "in": 0.0254}
_SIZES |= {"yd": 0.9144, "mph": 1609.3, "g": 1e-3, "kg": 1, "t": 1e3, "lb": 0.4536, "oz": 0.02835}
_SIZES |= {"l": 1, "ml": 1e-3, "gal": 3.785, "ha": 1, "ac": 0.4047, "mg": 1e-6}
_SIZES |= {"min": 1 / 1440, "h": 1 / 24, "d": 1, "wk": 7, "mo": 30.4, "yr": 365, "dec": 3650}
_ROUNDING = 0.08


class Measure(NamedTuple):
    units: frozenset[str]  # "pounds" may be either
    span: Span  # with its number


def measure_of(figure: Figure, side: Side) -> Measure | None:
    text, (start, end) = side.prose, figure.span
    if sign := _SIGN_BEFORE.search(text, max(0, start - 4), start) or _SIGN_AFTER.match(text, end):
        span = Span(min(start, sign.start()), max(end, sign.end()))
        return Measure(frozenset([_CODES.get(sign[1], sign[1])]), span)
    if percent := _PERCENT_AFTER.match(text, end):
        return Measure(frozenset("%"), Span(start, percent.end()))
    symbol = unit_pattern().match(text, end)
    if symbol and symbol["unit"] and (symbol["gap"] or symbol["unit"] not in ("m", "s")):
        return Measure(frozenset([_plain(symbol["unit"])]), Span(start, symbol.end()))
    lead = _LEAD.match(text, end)
    at = lead.end() if lead else end
    if side.language in ("ja", "zh"):
        ends = [min(at + length, len(text)) for length in (6, 5, 4, 3, 2, 1)]
    else:
        ends = [word.end() for word in WORD.finditer(text, at, at + 40)][2::-1]
    for last in ends:
        # A star stands for the ending of one word.
        phrase, names = text[at:last], unit_names(side.language)
        if (units := names.get(phrase)) and (" " not in phrase or phrase in names.forms):
            return Measure(frozenset(units), Span(start, last))
    return None


def mentions(side: Side, units: frozenset[str]) -> bool:
    """Whether it has any of them, wherever."""
    signs = {_CODES.get(sign, sign) for sign in re.findall(rf"{_SIGN}|%", side.plain)}
    if units & signs or ("%" in units and re.search("[％٪]|百分", side.plain)):
        return True
    entries = word_map("checks.units", side.language)
    forms = (form.rstrip("*") for unit in units for form in entries.get(unit, ()))
    return not entries or any(form in side.lower.replace("\u00a0", " ") for form in forms)


def is_conversion(amount: float, one: Measure, converted: float, other: Measure) -> bool:
    for a, b in ((a, b) for a in one.units for b in other.units if a != b):
        if {a, b} == {"°F", "°C"}:
            fahrenheit, celsius = (amount, converted) if a == "°F" else (converted, amount)
            if abs((fahrenheit - 32) / 1.8 - celsius) < 1:
                return True
        if a in _SIZES and b in _SIZES:
            size = amount * _SIZES[a]
            if (
                abs(size - converted * _SIZES[b])
                <= (_ROUNDING if _is_imperial(a, b) else 0.015) * size
            ):
                return True
    return False


def _is_imperial(*units: str) -> bool:
    return any(unit in ("mi", "ft", "in", "yd", "mph", "lb", "oz", "gal", "ac") for unit in units)


def _plain(symbol: str) -> str:
    """Without what it is divided by or raised to, which words would say elsewhere."""
    symbol = symbol.partition("/")[0].rstrip("23²³").replace("μ", "µ").replace("mc", "µ")
    return symbol.replace("L", "l").replace("℃", "°C")


@cache
def unit_names(language: str) -> Vocabulary:
    from babel import localedata
    from babel.units import format_unit

    forms = defaultdict(list, {k: list(v) for k, v in word_map("checks.units", language).items()})
    named = ((kind, *entry.split(">")) for kind in _NAMED for entry in _NAMED[kind].split())
    for kind, symbol, name in named if localedata.exists(language) else ():
        for count in (1, 3, 11):  # which between them take every plural form
            written = format_unit(count, f"{kind}-{name}", locale=language)
            forms[symbol].append(re.sub(r"^\d+\s?个?", "", written))
    forms["s"] = [form for form in forms["s"] if form not in ("second", "seconde", "segundo")]
    return Vocabulary(forms, language)
