"""Clock times, dates, decades and ordinals, whose digits change or take an ending."""

import re
from collections.abc import Iterator

from assistant.language.languages import base_language
from assistant.language.numerals import (
    LETTER,
    SPACE,
    Rendering,
    spelled_out,
    word_after,
    word_before,
)
from assistant.language.wordlists import word_set
from assistant.model.document import LanguagePair
from assistant.model.text import Span
from assistant.model.typography import Typography

_START = rf"(?<![{LETTER}0-9])(?<![0-9][.,:/])"
_END = rf"(?![{LETTER}0-9]|[.,:/][0-9])"
_MERIDIEM = rf"{SPACE}?(?P<half>[apAP])(?:\.{SPACE}?[mM]\b(?:\.(?=.))?|[mM]\b)"
_CLOCK = re.compile(
    rf"""{_START} (?:
        (?P<from>[0-9]{{1,2}}(?:[:.][0-5][0-9])?(?:{SPACE}?[-–]{SPACE}?|\ (?:to|and|or)\ ))?
        (?P<hour12>1[0-2]|0?[1-9])(?:[:.](?P<minute12>[0-5][0-9]))?{_MERIDIEM}
      | (?P<hour>[01]?[0-9]|2[0-4])
        (?: :|{SPACE}?[hH]{SPACE}?|\.(?=..\ (?:Uhr|hrs|noon)) ) (?P<minute>[0-5][0-9]) {_END}
      | [0-9]{{1,2}}(?:[.:]00)?\ (?:o['’]\ ?clock|noon|midnight|Uhr)\b
    )""",
    re.VERBOSE,
)
_DATE = re.compile(
    rf"{_START}(?:([0-3]?[0-9])([./-])([0-3]?[0-9])\2((?:19|20)[0-9]{{2}}|(?<=/)[0-9]{{2}})"
    rf"|(?:19|20)[0-9]{{2}}-[01][0-9]-[0-3][0-9](?:T[0-9:.+-]{{4,20}}[0-9]Z?)?){_END}"
)
_DECADE = re.compile(rf"{_START}([0-9]{{2}})?([0-9]0)(['’]?s|ern?)?{_END}")
_ORDINAL_ENDINGS = {
    "en": "st|nd|rd|th",
    "fr": "ers?|è?res?|[eè]mes?|es?|nde?",
    "es": r"\.?(?:[ºª]|er)",
    "de": rf"\.(?={SPACE}[{LETTER}])",
}
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def find_clock_times(text: str, target: str, typography: Typography) -> Iterator[Rendering]:
    for match in _CLOCK.finditer(text):
        span = Span(*match.span())
        if match["half"]:
            if match["from"]:  # "3 to 5 p.m." does not say which half of the day 3 is in
                yield Rendering(Span(span.start, match.start("hour12")), ())
                span = Span(match.start("hour12"), span.end)
            hour = int(match["hour12"]) % 12 + 12 * (match["half"] in "pP")
            forms = clock_forms(hour, match["minute12"] or "00", target, typography)
        elif match["hour"]:
            forms = clock_forms(int(match["hour"]), match["minute"], target, typography)
            if ":" in match[0]:  # it may as well be a ratio, a verse or a duration
                forms = (match[0], *forms)
        else:
            forms = ()
        yield Rendering(span, forms)


def clock_forms(hour: int, minute: str, target: str, typography: Typography) -> tuple[str, ...]:
    space = typography.unit_space
    digital = (f"{hour}:{minute}", f"{hour}.{minute}")
    match base_language(target), minute:
        case "fr", "00":
            return (
                f"{hour}{space}h",
                f"{hour}{space}heure{'s' * (hour > 1)}",
                f"{hour}h00",
                f"{hour}h",
            )
        case "fr", _:
            return f"{hour}{space}h{space}{minute}", f"{hour}h{minute}"
        case "de", "00":
            return f"{hour}{space}Uhr", *digital
        case "en", _:
            time = f"{hour % 12 or 12}:{minute}".removesuffix(":00")
            return f"{time}{space}{'p' if 12 <= hour < 24 else 'a'}.m.", *digital
        case "de" | "es" | "it" | "nl" | "pt" | "ro" | "ru", _:
            return digital
    return ()


def find_dates(text: str, languages: LanguagePair) -> Iterator[Rendering]:
    """Numeric dates, reordered only when it is certain which number is the day."""
    for match in _DATE.finditer(text):
        yield Rendering(Span(*match.span()), _date_forms(match, languages) or (match[0],))


def _date_forms(match: re.Match[str], languages: LanguagePair) -> tuple[str, ...]:
    day, mark, month, year = match.groups()
    if not year or min(int(day), int(month)) > 12:
        return ()
    if int(month) > 12 or (languages.source == "en-US" and int(day) <= 12):
        day, month = month, day
    elif languages.source == "en" and int(day) <= 12:
        return ()
    if languages.target == "en-US":
        return (f"{month}/{day}/{year}",)
    if base_language(languages.target) in ("de", "ro", "ru"):
        return (f"{day}.{month}.{year}",)
    if base_language(languages.target) in ("en", "es", "fr", "it", "pt"):
        return f"{day}/{month}/{year}", mark.join((day, month, year))
    return ()


def find_decades(text: str, languages: LanguagePair) -> Iterator[Rendering]:
    decade_words = word_set("numbers.decade", languages.source)
    for match in _DECADE.finditer(text):
        century, tens, ending = match.groups()
        if not ending and word_before(text, match.start()).lower() not in decade_words:
            continue
        # "In their 20s" is "la vingtaine".
        years = [century + tens] if century else []
        years += [tens] * (century == "19" and tens > "10")
        target_ending = {"en": "s", "de": "er"}.get(base_language(languages.target), "")
        yield Rendering(Span(*match.span()), tuple(year + target_ending for year in years))


def find_ordinals(text: str, languages: LanguagePair) -> Iterator[Rendering]:
    """Ordinals, and days of the month, which are ordinals in some languages."""
    source, target = languages
    endings = _ORDINAL_ENDINGS.get(base_language(source), "(?!)")
    months = word_set("numbers.months", source)
    for match in re.finditer(rf"{_START}([0-9]{{1,3}})({endings})?{_END}", text):
        number = int(match[1])
        before, after = word_before(text, match.start()), word_after(text, match.end())
        is_beside_month = any(
            word.lower() in months and (word[0].isupper() or base_language(source) != "en")
            for word in (before, after)
        )
        is_amount = text[match.end() : match.end() + 2].lstrip().startswith("%")
        if is_beside_month and 1 <= number <= 31 and not is_amount:
            yield Rendering(Span(*match.span()), _day_forms(number, target))
        elif match[2] and not (match[2] == "." and match.start() == 0):  # not a heading's number
            is_century = after.lower() in word_set("numbers.century", source)
            yield Rendering(Span(*match.span()), _ordinal_forms(number, is_century, target))


def _day_forms(day: int, target: str) -> tuple[str, ...]:
    match base_language(target), day:
        case "fr", 1:
            return "1er", "1", "premier"
        case "de", _:
            return (f"{day}.",)
        case "en", _:
            return str(day), _english_ordinal(day)
    return (str(day),)


def _ordinal_forms(number: int, is_century: bool, target: str) -> tuple[str, ...]:
    words = spelled_out("ordinals", number - 1, target)
    roman = ["X" * (number // 10) + _ROMAN_ONES[number % 10]] * (is_century and 0 < number < 40)
    match base_language(target):
        case "fr" if number == 1:
            return "1er", "1re", "1ère", *words
        case "fr":
            return f"{number}e", f"{number}ème", *(numeral + "e" for numeral in roman), *words
        case "de":
            return f"{number}.", *words
        case "en":
            return _english_ordinal(number), *words
        case "es":
            return *roman, *(f"{number}{ending}" for ending in (".º", ".ª", "º", "ª")), *words
        case "ro":
            digits = [f"{n}-{ending}" for n in (*roman, number) for ending in ("lea", "a")]
            return *digits * (number > 1), *roman, *words
    return ()


def _english_ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 11 <= number % 100 <= 13 else number % 10, "th")
    return f"{number}{ending}"
