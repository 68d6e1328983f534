"""Quantities, which take the target's format, and references, which keep their own."""

import re
from collections.abc import Iterator

from assistant.language.languages import base_language
from assistant.language.numerals import (
    LETTER,
    SPACE,
    Number,
    Rendering,
    read_number,
    spelled_out,
    unit_pattern,
    word_after,
    word_before,
)
from assistant.language.times import clock_forms
from assistant.language.wordlists import word_set
from assistant.model.document import LanguagePair
from assistant.model.text import Span
from assistant.model.typography import Typography

_NUMBER = re.compile(
    rf"""
    (?P<sign>(?<![^\s(\[=<>≤≥~:;])(?<![0-9%]\s)[-−–+])?
    (?P<digits>
        (?<![0-9]) [1-9][0-9]{{0,2}} (?:{SPACE}[0-9]{{3}}(?![0-9]))++ (?:[.,][0-9]++)?
      | (?:(?<![^\s(=<>])\.)? [0-9]++ (?:[.,/:'’][0-9]++)*+
    )
    """,
    re.VERBOSE,
)
_LONE_LETTER = re.compile(rf"[A-Za-z](?![{LETTER}0-9])")
_PERIOD = re.compile(r"(?<=\b[QHTS])[1-4]|(?<=\bFY)\d\d?\b|[1-4][QH]\b")
_YEAR = re.compile(r"(?:1[5-9]|20)[0-9]{2}")
_CURRENCY = re.compile(r"[$€£¥₹]|USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|ECU|SDR")
_LIST_GAP = re.compile(
    r"(?:\s?\(\w{1,4}\)){0,3}(?P<comma>,)?\s?(?:[-–]|(?P<word>[^\W\d]{1,8}))?\s?"
)
_LONGEST_GAP = 32
_COUNTS_IN_MYRIADS = ("ja", "ko", "zh")  # 5 million is 500万


def find_numbers(text: str, languages: LanguagePair, typography: Typography) -> Iterator[Rendering]:
    source, target = languages
    reference_end = None  # of the last number, if it was a reference
    unit = None
    for match in _NUMBER.finditer(text):
        if unit and match.start() < unit.end():  # the 2 of "km2"
            continue
        span, written = Span(*match.span()), match["digits"]
        number = read_number(written, source)
        after = word_after(text, span.end)
        has_scale = after.lower() in word_set("numbers.scales", source)
        if lettered := _lettered(text, span, source):
            unit, reference_end = None, lettered.end
            yield Rendering(lettered, (lettered.of(text),))
            continue
        unit = _unit_after(text, span, source)
        is_amount = unit or has_scale or after.lower() in word_set("numbers.percent", source)
        is_amount = is_amount or (number and number.is_grouped) or _follows_currency(text, span)

        if not is_amount and _is_reference(text, span, reference_end, source):
            reference_end = span.end
            yield Rendering(span, _reference_forms(match[0], target))
            continue
        reference_end = None
        if _changes_digits(text, span, has_scale, after, languages):
            continue
        if number is None:
            yield _with_unit(
                span, _irregular_forms(match, bool(unit), typography), unit, typography
            )
            continue
        forms = _quantity_forms(number, typography)
        if not is_amount and not match["sign"]:
            forms = _bare_forms(text, span, number, forms, target, typography)
        signs = (match["sign"], "-") if match["sign"] in ("−", "–") else (match["sign"] or "",)
        yield _with_unit(span, [sign + form for sign in signs for form in forms], unit, typography)


def _lettered(text: str, span: Span, source: str) -> Span | None:
    """With its letter, a number such as "1a", "229E" or "Article 4g", but not "4g" or "$5m"."""
    letter = _LONE_LETTER.match(text, span.end)
    if not letter or _follows_currency(text, span) or _PERIOD.match(text, span.start):
        return None
    is_amount = letter[0] in "kMx" or unit_pattern().match(text, span.end)
    if is_amount and not _is_reference(text, span, None, source):
        return None
    return Span(span.start, letter.end())


def _unit_after(text: str, span: Span, source: str) -> re.Match[str] | None:
    unit = unit_pattern().match(text, span.end)
    if unit and unit["unit"] == "m" and (not unit["gap"] or _follows_currency(text, span)):
        return None  # "5m" is as often millions as metres
    if unit and unit["unit"] == "h" and base_language(source) == "fr":
        return None
    return unit


def _with_unit(
    span: Span, forms: list[str], unit: re.Match[str] | None, typography: Typography
) -> Rendering:
    if not unit:
        return Rendering(span, tuple(forms))
    if unit["percent"]:
        ending = typography.percent_space + ("‰" if unit["percent"] == "‰" else "%")
    else:
        ending = unit["degree"] or typography.unit_space + unit["unit"]
    return Rendering(Span(span.start, unit.end()), tuple(form + ending for form in forms))


def _follows_currency(text: str, span: Span) -> bool:
    before = text[max(0, span.start - 4) : span.start].rstrip()
    return bool(_CURRENCY.fullmatch(before[-1:]) or _CURRENCY.fullmatch(before[-3:]))


def _is_reference(text: str, span: Span, previous_end: int | None, source: str) -> bool:
    """Whether it numbers an article, a version or the heading that it stands in."""
    names = word_set("numbers.references", source)
    before = word_before(text, span.start).lower()
    if before[:1] in ("§", "#", "№") or {before, before[:-1], before[:-2] + "y"} & names:
        return True
    if span.start == 0:
        return bool(re.match(r"[.)]\s|\s+[^\W\d_a-zà-ÿа-я]", text[span.end : span.end + 8]))
    if previous_end is None or span.start - previous_end > _LONGEST_GAP:
        return False
    gap = _LIST_GAP.fullmatch(text, previous_end, span.start)
    return bool(gap and (not gap["word"] or gap["word"] in word_set("numbers.joiners", source)))


def _reference_forms(written: str, target: str) -> tuple[str, ...]:
    if written == "1" and base_language(target) == "fr":
        return written, "1er", "premier"
    return (written,)


def _changes_digits(
    text: str, span: Span, has_scale: bool, after: str, languages: LanguagePair
) -> bool:
    """Whether a translator may write other digits, or none."""
    source, target = map(base_language, languages)
    if source in _COUNTS_IN_MYRIADS:
        return after[:1] in tuple("万萬亿億千百月만억")
    if has_scale and (target in _COUNTS_IN_MYRIADS or (target == "es" and after[0] == "b")):
        return True
    # Q1, 24/7, 9/11, 1/3
    return bool(_PERIOD.match(text, span.start) or re.fullmatch(r"\d\d?/\d\d?", span.of(text)))


def _irregular_forms(match: re.Match[str], has_unit: bool, typography: Typography) -> list[str]:
    """Not a number of the source's language: "2.1.3", "2001/83", or "3.5" in French."""
    forms = [match[0]]
    if re.fullmatch(r"\d+[.,]\d+", match["digits"]):
        converted = re.sub("[.,]", typography.decimal_separator, match[0])
        forms.insert(0 if has_unit else 1, converted)
    elif (other := read_number(match[0], "de") or read_number(match[0], "en")) and other.fraction:
        return [other.written(typography, other.is_grouped)]  # "2.815,70" can mean only one thing
    elif years := re.fullmatch(r"((19|20)\d\d)/(\d\d)", match[0]):
        forms += [f"{years[1]}{mark}{years[2]}{years[3]}" for mark in "/-"]
    return forms


def _quantity_forms(number: Number, typography: Typography) -> list[str]:
    forms = [number.written(typography, number.is_grouped)]
    if len(number.whole) > 3 and number.whole[0] != "0" and not _YEAR.fullmatch(forms[0]):
        forms.append(number.written(typography, grouped=True))
    return forms


def _bare_forms(
    text: str, span: Span, number: Number, forms: list[str], target: str, typography: Typography
) -> list[str]:
    """The other things that a number with no unit may be."""
    written, before = span.of(text), word_before(text, span.start)
    if number.fraction:
        if before[:1].isupper() and span.start > len(before) + 1:  # Python 3.11, or in Chad 3.5
            return [*forms, written]
        if before in ("at", "until") and re.fullmatch(r"[12]?\d\.[0-5][05]", written):
            hour, minute = written.split(".")  # "at 12.30" is a time, unless it is a price
            return [written, *forms, *clock_forms(int(hour), minute, target, typography)]
        return forms
    first_year = text[max(0, span.start - 5) : span.start]
    if len(written) == 2 and first_year[-1:] in ("-", "–") and _YEAR.fullmatch(first_year[:-1]):
        return [written, first_year[:2] + written]  # 2019-20
    # Any article would pass for "1", so it takes words only in "1-year" and the like.
    if len(written) <= 2 and (int(written) > 1 or text[span.end : span.end + 1] == "-"):
        return [*forms, *spelled_out("cardinals", int(written), target)]
    return forms
