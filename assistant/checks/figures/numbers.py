"""The value of numbers in digits, in words, and in both: "2.5 billion", "1亿2000万"."""

import re
from collections.abc import Hashable, Iterator
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from assistant.checks.figures.figure import Figure, Weight
from assistant.checks.pair import Side
from assistant.checks.vocabulary import WORD, listed
from assistant.language.numerals import SPACE, read_number, unit_pattern
from assistant.language.scripts import HAN
from assistant.language.wordlists import word_set
from assistant.model.text import Span

_DIGITS = rf"""
    [1-9][0-9]{{0,2}} (?:{SPACE}[0-9]{{3}}(?![0-9]))++ (?:[.,][0-9]++)?
  | (?:(?<![^\s(=<>])\.)? [0-9]++ (?:[.,][0-9]++|['’][0-9]{{3}}(?![0-9]))*+
"""
_TOKEN = re.compile(rf"(?P<digits>{_DIGITS}) | {WORD.pattern}", re.VERBOSE)
_DIGIT_TOKEN = re.compile(rf"(?=[0-9.])(?P<digits>{_DIGITS})", re.VERBOSE)
_HAN_TOKEN = re.compile(rf"(?P<digits>{_DIGITS}) | [{HAN}] | [A-Za-z]+", re.VERBOSE)
_SHORT_SCALE = re.compile(rf"{SPACE}?(m|M|k|K|b|B|G)(?![^\W\d]|['’])")
_SHORT_SCALES = {"m": 10**6, "k": 10**3, "b": 10**9, "g": 10**9}
_CODE = re.compile(r"(?:[A-Za-z]+|[A-ZА-Я][\w]*[A-ZА-Я]\s?[-‑–]\s?|[\u0621-\u064a]-)$")
_CURRENCY_SIGN = re.compile("[$€£¥]")
_CURRENCY_CODE = re.compile(r"(?:USD|EUR|GBP|CHF|JPY|CNY|Rs|No|no)$")
_ROMAN = re.compile(r"(?=.)(X{0,3})(IX|IV|V?I{0,3})(?:e|er|ème|re)?")
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_BOTH_CONVENTIONS = ("ar", "es")  # by country
_LONGEST = 30  # digits; more are a code


class _Token(NamedTuple):
    span: Span
    values: tuple[Decimal, ...]
    digits: str = ""


def find_numbers(text: str, side: Side, *, in_words: bool) -> Iterator[Figure]:
    """`text` is the side's own, less its dates and times."""
    language, run = side.language, list[_Token]()
    pattern = _HAN_TOKEN if language in ("ja", "zh") else _TOKEN if in_words else _DIGIT_TOKEN
    is_shouted = text.isupper()
    # A tag parts digits that touch, such as a year and the mark of a footnote.
    cuts = (t.offset for t in side.text.tags if text[max(0, t.offset - 1) : t.offset + 1].isdigit())
    pieces = pairwise((0, *cuts, len(text)))
    for match in chain.from_iterable(pattern.finditer(text, *piece) for piece in pieces):
        if digits := match["digits"]:
            token = _Token(Span(*match.span()), _readings(match, side), digits)
        else:
            parts, hints = _meaning(match[0], language)
            if parts and match[0].isupper() and not is_shouted:  # the TEN programme
                parts, hints = (), parts
            if hints:
                yield Figure(Span(*match.span()), hints, weight=Weight.HINT)
            token = _Token(Span(*match.span()), parts or hints[:1])
            # A hint only ever ends a number, as in "twenty-first".
            if not parts and not (
                hints
                and hints[0] < 100
                and run
                and not run[0].digits
                and _continues(run, token, text, language)
            ):
                continue
        if run and not _continues(run, token, text, language):
            yield _figure(run, text, language)
            run = []
        run.append(token)
    if run:
        yield _figure(run, text, language)


def is_cardinal(word: str, language: str) -> bool:
    return any(value > 1 for value in _meaning(word, language)[0])


@lru_cache(maxsize=100_000)
def _meaning(word: str, language: str) -> tuple[tuple[Decimal, ...], tuple[Decimal, ...]]:
    """The numbers that it is made of, and those that it hints at."""
    language = "zh" if language == "ja" else language
    cardinals = listed("cardinals", language)
    pieces = [word]
    if language == "de" and _compound().fullmatch(word.lower()):
        pieces = re.findall(_compound().pattern[3:-2], word.lower())
    parts = tuple(Decimal(keys[0]) for piece in pieces if (keys := cardinals.get(piece)))
    hints = list(map(Decimal, listed("hints", language).get(word)))
    if roman := _ROMAN.fullmatch(word if word[0].isupper() else word.upper()):
        hints.append(Decimal(10 * len(roman[1]) + _ROMAN_ONES.index(roman[2])))
    return parts, tuple(hints)


@cache
def _compound() -> re.Pattern[str]:
    """German writes a number as one word."""
    forms = sorted(listed("cardinals", "de").forms, key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(forms)}|und)+")


def _readings(match: re.Match[str], side: Side) -> tuple[Decimal, ...]:
    """By the language's own convention; if that does not fit, by another."""
    written = match[0]
    if len(written) > _LONGEST:
        return ()
    if written.isdigit():
        return (Decimal(written),)
    own = read_number(written, side.tag)
    # 7.123 may be a paragraph, in any language.
    is_open = written[-4:-3] == "." and not unit_pattern().match(match.string, match.end())
    if own and side.language not in _BOTH_CONVENTIONS and not (own.is_grouped and is_open):
        numbers = [own]
    else:
        numbers = list(filter(None, (own, read_number(written, "en"), read_number(written, "de"))))
    return tuple(dict.fromkeys(Decimal(f"{n.whole}.{n.fraction}") for n in numbers))


def _continues(run: list[_Token], token: _Token, text: str, language: str) -> bool:
    last = run[-1]
    gap = text[last.span.end : token.span.start].strip(" \u00a0\u202f-‑")
    if not (last.values and token.values) or (
        gap and gap not in word_set("checks.joiners", language)
    ):
        return False
    before, value = last.values[-1], token.values[0]
    if last.digits:
        return not token.digits and not gap and _is_scale(value)
    if token.digits:
        is_sequel = language in ("ja", "zh") or len(token.digits) == 3  # "5 mille 352"
        return is_sequel and value < before and _is_scale(before) and bool(run[1:]) and not gap
    if _is_scale(value):
        return not gap or (_is_scale(before) and value > before)  # "mille", "milliers de milliards"
    is_after_tens = before >= 10 and (value < 10 or (language == "fr" and value < 20 < before + 1))
    is_before_tens = language in ("ar", "ja", "zh") and before < 10 <= value
    is_score = language == "fr" and before == 4 and value == 20
    return before >= 100 or is_after_tens or is_before_tens or is_score


def _is_scale(value: Decimal) -> bool:
    return value >= 100 and value.normalize().as_tuple().digits == (1,)


def _total(values: list[Decimal], language: str) -> Decimal:
    """A scale multiplies all that is smaller before it."""
    terms: list[Decimal] = []
    for value in values:
        is_ten = value == 10 and language in ("ja", "zh")
        is_score = value == 20 and language == "fr" and terms[-1:] == [4]
        factor = None
        if _is_scale(value) or is_ten or is_score:
            while terms and (terms[-1] < value or (factor is None and value >= 1000)):
                factor = (factor or 0) + terms.pop()
        terms.append(value if factor is None else value * factor)
    return sum(terms, Decimal())


def _figure(run: list[_Token], text: str, language: str) -> Figure:
    first, span = run[0], Span(run[0].span.start, run[-1].span.end)
    rest = [v for token in run[1:] for v in (token.values[:1] if token.digits else token.values)]
    if not first.digits:
        whole = _total([*first.values, *rest], language)
        is_plain = (
            whole > 1 and language not in ("ja", "zh") and (bool(rest) or whole not in (100, 1000))
        )
        # "Ten two-year terms" and "one hundred and two hundred" are not one number after all.
        is_loose = " " in span.of(text) and (whole < 100 or rest.count(Decimal(100)) > 1)
        has_parts = whole < 1000 and (is_loose or language in ("ja", "zh"))
        parts = dict.fromkeys((whole, *first.values, *rest) if has_parts else (whole,))
        weight = Weight.WORD if is_plain else Weight.HINT
        return Figure(span, tuple(parts), weight=weight, is_scaled=bool(rest) and whole >= 1000)
    values: list[Hashable] = [_total([value, *rest], language) for value in first.values]
    if short := not rest and _SHORT_SCALE.match(text, span.end):
        scaled = [value * _SHORT_SCALES[short[1].lower()] for value in first.values]
        values += scaled
        if _CURRENCY_SIGN.search(text, max(0, span.start - 2), span.start):
            values, span = (
                list(scaled),
                Span(span.start, short.end()),
            )  # "5m" is as often millions as metres
    before = text[max(0, span.start - 12) : span.start]
    name = None if rest or _CURRENCY_CODE.search(before) else _CODE.search(before)
    weight = Weight.WORD if name else Weight.FIRM
    return Figure(
        span,
        (*values,) or (first.digits,),
        weight=weight,
        digits=first.digits,
        is_scaled=bool(rest),
        code=name[0] if name else "",
    )
