"""Dates and times of day."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from assistant.checks.figures.figure import Figure, Kind, Weight
from assistant.checks.pair import Side
from assistant.checks.vocabulary import WORD, Vocabulary, fold
from assistant.language.numerals import SPACE
from assistant.language.wordlists import word_map, word_set
from assistant.model.text import Span

_START, _END = r"(?<![0-9])(?<![0-9][.,:/])", r"(?![0-9]|[.,:/][0-9])"
_NUMERIC_DATE = re.compile(
    rf"""{_START} (?:
        (?P<first>[0-3]?[0-9]) (?P<mark>[./-]) (?P<second>[0-3]?[0-9]) (?P=mark)
        (?P<year>(?:19|20)[0-9]{{2}}|(?<=/)[0-9]{{2}})
      | (?P<iso>(?:19|20)[0-9]{{2}}) [-/] (?P<month>[01]?[0-9]) [-/] (?P<day>[0-3]?[0-9])
    ) {_END}""",
    re.VERBOSE,
)
_HALF = rf"{SPACE}?(?P<half>[apAP])(?:\.{SPACE}?[mM]\b\.?|[mM]\b)"
_CLOCK = re.compile(
    rf"""{_START} (?P<hour>[01]?[0-9]|2[0-4]) (?:
        (?:[:.]?(?P<minute12>[0-5][0-9]))? {_HALF}
      | (?: : | {SPACE}?(?:[hH]|heures?|Uhr|[点时時]){SPACE}?
          | \.(?=..\ ?(?:Uhr|hrs|noon|GMT|BST|CET)) )
        (?P<minute>[0-5][0-9]) {_END}
    )""",
    re.VERBOSE,
)
# What may stand between a day, its month and its year.
_BESIDE = re.compile(r"(?:st|nd|rd|th|er|\.?º|-го)?[.,،]?\s*(?:(?:of|del?|the|من|عام|年|/\w+)\s*)?")
_ALSO_WORDS = ("may", "march", "august", "mars")  # months, but not without a sign of it
_UNSPACED_MONTH = re.compile(r"\s?[月월]")


def find_numeric_dates(text: str, side: Side) -> Iterator[Figure]:
    for match in _NUMERIC_DATE.finditer(text):
        day, month, year = ("day", "month", "iso") if match["iso"] else ("first", "second", "year")
        if not match["iso"] and (
            int(match[month]) > 12 or (side.tag == "en-US" and int(match[day]) <= 12)
        ):
            day, month = month, day
        d, m, y = (int(match[name]) for name in (day, month, year))
        if not (0 < m <= 12 and 0 < d <= 31):
            continue
        span = Span(*match.span())
        if side.tag == "en" and not match["iso"] and d <= 12:  # either may be the month
            yield from (Figure(span, (Decimal(n), ("month", n)), Kind.DATE) for n in (d, m))
        else:
            yield Figure(span, (Decimal(d),), Kind.DATE, month=m)
            yield Figure(span, (("month", m),), Kind.DATE)
        years = (y,) if y > 99 else (2000 + y, 1900 + y, y)
        yield Figure(span, tuple(map(Decimal, years)), Kind.DATE)


def find_times(text: str, side: Side) -> Iterator[Figure]:
    for match in _CLOCK.finditer(text):
        hour, minute = int(match["hour"]), int(match["minute"] or match["minute12"] or 0)
        if match["half"] and hour <= 12:
            hours = [hour % 12 + 12 * (match["half"] in "pP")]
        else:  # English leaves the half of the day unsaid
            is_open = hour < 12 and (side.language == "en" or is_afternoon(side))
            hours = [hour % 24, *[hour + 12] * is_open]
        values = tuple(("time", each, minute) for each in hours)
        yield Figure(Span(*match.span()), values, Kind.TIME, digits=match[0])


def is_afternoon(side: Side) -> bool:
    text = fold(side.prose)
    return any(word in text for word in word_set("checks.afternoon", side.language))


def with_named_dates(numbers: list[Figure], text: str, side: Side) -> list[Figure]:
    """The numbers, of which some turn out to be days and years, and the months and weekdays."""
    ending = {number.span.end: number for number in numbers if number.digits}
    starting = {number.span.start: number for number in numbers if number.digits}
    named = []
    for span, key in _names(text, side, numbers):
        kind, number, *is_short = key.split()
        before = next(
            (
                ending[at]
                for at in range(span.start - 8, span.start + 1)
                if at in ending and _BESIDE.fullmatch(text, at, span.start)
            ),
            None,
        )
        gap = _BESIDE.match(text, span.end)
        after = starting.get(gap.end()) if gap else None
        beside = [n for n in (before, after) if n and kind == "month" and _is_date_part(n)]
        word, previous = (
            span.of(text),
            WORD.findall(text[max(0, span.start - 12) : span.start])[-1:],
        )
        is_sure = not is_short and (side.language != "en" or word[0].isupper())
        weight = Weight.FIRM if beside and is_sure else Weight.WORD
        if not beside and (is_short or word.lower() in _ALSO_WORDS):
            is_led = previous and previous[0].lower() in word_set(
                "checks.before_month", side.language
            )
            is_cut = word.istitle() and text[span.end : span.end + 1] == "."  # "Oct."
            weight = Weight.WORD if (is_led and is_sure) or (is_short and is_cut) else Weight.HINT
        elif side.language == "en" and word.islower():
            weight, beside = Weight.HINT, []
        days = [part for part in beside if len(part.digits) <= 2]
        for part in beside:
            part.kind, part.weight = Kind.DATE, Weight.FIRM
        if days:
            days[0].month = int(number)
        named.append(Figure(span, ((kind, int(number)),), Kind.DATE, weight))
    taken = {figure.span.start for figure in named if figure.weight > Weight.HINT}
    return [number for number in numbers if number.span.start not in taken] + named


def _is_date_part(number: Figure) -> bool:
    digits = number.digits
    return digits.isdigit() and not number.is_scaled and (len(digits) == 4 or int(digits[:5]) <= 31)


def _names(text: str, side: Side, numbers: list[Figure]) -> Iterator[tuple[Span, str]]:
    names = calendar_names(side.language)
    if side.language in ("ja", "ko", "zh"):
        for number in numbers:
            if (mark := _UNSPACED_MONTH.match(text, number.span.end)) and number.values[0] in range(
                1, 13
            ):
                yield Span(number.span.start, mark.end()), f"month {number.values[0]}"
    pattern = _phrases(side.language)
    for match in pattern.finditer(text) if pattern else ():
        yield Span(*match.span()), names.get(match[0])[0]
    if any(map(names.get, side.words)):
        for match in WORD.finditer(text):
            if keys := names.get(match[0]):
                yield Span(*match.span()), keys[0]


@cache
def calendar_names(language: str) -> Vocabulary:
    """Keys such as "month 3", "month 3 short" and "weekday 0"."""
    from babel import Locale, localedata

    forms: defaultdict[str, list[str]] = defaultdict(list)
    if localedata.exists(language):
        locale = Locale(language)
        for context in ("format", "stand-alone"):
            for number, name in locale.months[context]["wide"].items():
                forms[f"month {number}"] += [name] * (language not in ("ja", "ko", "zh"))
            for number, name in locale.days[context]["wide"].items():
                forms[f"weekday {number}"].append(name)
        for number, name in locale.months["format"]["abbreviated"].items():
            forms[f"month {number} short"].append(name.rstrip("."))
    forms["month 9 short"].append("sept")
    for listed, more in word_map("checks.months", language).items():
        forms[f"month {listed}"] += more
    return Vocabulary(forms, language)


@cache
def _phrases(language: str) -> re.Pattern[str] | None:
    """The names that are not one word between spaces."""
    is_unspaced = language in ("ja", "zh")
    forms = calendar_names(language).forms
    phrases = [f for f in forms if " " in f or (is_unspaced and f.isalpha() and not f.isascii())]
    return re.compile("|".join(map(re.escape, phrases)).replace("ا", "[اأإآ]")) if phrases else None
