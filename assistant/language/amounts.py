"""English amounts whose size is in their words: "$1.2bn", "2.3 trillion", "seventy-three", "Q3".

Models turn dollars into euros and trillions into billions, so these are literals too.
"""

import re
from collections.abc import Iterator
from itertools import product

from assistant.language.languages import base_language
from assistant.language.numerals import Rendering, read_number, spelled_out
from assistant.language.wordlists import word_list
from assistant.model.document import LanguagePair
from assistant.model.text import Span
from assistant.model.typography import Typography

_CODES = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY"}
_SIGNS = {code: sign for sign, code in reversed(_CODES.items())}
_CURRENCY = r"(?:\b[A-Z]{1,2})?\$|[€£¥]|\b(?:USD|EUR|GBP|JPY)"
_SCALED = re.compile(
    rf"""(?:(?P<currency>{_CURRENCY})\s?|(?<![\w.,/-]))
    (?P<number>\d{{1,3}}(?:,\d{{3}})?(?:\.\d{{1,3}})?)
    (?:\s(?P<word>[mb]illion|trillion)|(?P<short>\s?(?:bn|tn)|(?(currency)(?:mn?|k)|(?!))))(?![\w-])""",
    re.VERBOSE,
)
# In "$4 to $5 million", one currency serves both ends of the range.
_LONE_CURRENCY = re.compile(
    rf"({_CURRENCY})(?=\s?\d)(?!\s?[\d.,]+(?: to | and |[-–])\1)|(?:(?<=\d)|(?<=\d\s))[$€£¥]"
)
_SHORT_SCALES = {"m": "million", "mn": "million", "bn": "billion", "tn": "trillion"}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELLED = re.compile(
    rf"(?i)(?<![\w-])(?<!hundred and )({'|'.join(_TENS)})(?:-({'|'.join(_ONES)}))?"
    r"(?![\w-]| (?:hundred|thousand))"
)
_QUARTER = re.compile(r"\bQ([1-4])(?= (?:of )?(?:19|20)\d\d\b)")


def find_amounts(text: str, languages: LanguagePair, typography: Typography) -> Iterator[Rendering]:
    """Those that hold digits or stand for them. They come before the plain numbers within them."""
    target = base_language(languages.target)
    if base_language(languages.source) != "en" or not word_list("numbers.scale_names", target):
        return
    for match in _SCALED.finditer(text):
        if forms := _scaled_forms(match, target, typography):
            yield Rendering(Span(*match.span()), forms)
    for match in _SPELLED.finditer(text):
        tens, ones = match[1].lower(), (match[2] or "").lower()
        value = 10 * (_TENS.index(tens) + 2) + (_ONES.index(ones) + 1 if ones else 0)
        if ones or value > 60:  # the others it knows, and may rightly make "une vingtaine"
            yield Rendering(Span(*match.span()), (str(value), *_in_words(value, target)))
    for match in _QUARTER.finditer(text):
        ordinals = spelled_out("ordinals", int(match[1]) - 1, target)
        spelled = [f"{ordinal} trimestre" for ordinal in ordinals if target == "fr"]
        yield Rendering(Span(*match.span()), (*spelled, match[0], f"T{match[1]}", *ordinals))


def find_currencies(text: str, target: str) -> Iterator[Rendering]:
    """The signs and codes beside numbers."""
    for match in _LONE_CURRENCY.finditer(text):
        yield Rendering(Span(*match.span()), _currency_forms(match[0], target))


def _currency_forms(written: str, target: str) -> tuple[str, ...]:
    code = _CODES.get(written, written)
    if code not in _SIGNS:  # a dollar of some other country
        return written, f"${written[:-1]}"
    names = _table("numbers.currencies", target).get(_SIGNS[code], [])
    return tuple(dict.fromkeys((written, *names, _SIGNS[code], code)))


def _scaled_forms(match: re.Match[str], target: str, typography: Typography) -> tuple[str, ...]:
    number, short = read_number(match["number"], "en"), (match["short"] or "").strip()
    if number is None or (short == "k" and number.fraction):
        return ()
    if short == "k":
        whole = read_number(f"{match['number']},000", "en")
        amounts = [whole.written(typography, grouped=True)] if whole else []
    else:
        one, *many = _table("numbers.scale_names", target)[match["word"] or _SHORT_SCALES[short]]
        is_one = int(number.whole) < 2 and (target == "fr" or not number.fraction)
        scales = [one, *many] if is_one else [*many, one]
        digits = number.written(typography, number.is_grouped)
        amounts = [f"{digits}{typography.unit_space}{scale.replace('_', ' ')}" for scale in scales]
    if not match["currency"]:
        return tuple(amounts)
    forms = sorted(
        _currency_forms(match["currency"], target),
        key=lambda form: not form.istitle() and not form.islower(),
    )
    return tuple(
        f"{amount} {_of(form, target, typography) * (short != 'k')}{form}"
        for form, amount in product(forms, amounts)
    )


def _of(currency: str, target: str, typography: Typography) -> str:
    """What stands between "millions" and the name of a currency."""
    if not currency.islower():
        return ""
    return f"d{typography.apostrophe}" if target == "fr" and currency[0] == "e" else "de "


def _in_words(value: int, target: str) -> list[str]:
    tens, ones = divmod(value, 10)
    if target == "fr" and tens in (7, 9):
        tens, ones = tens - 1, ones + 10
    lead, cardinals = (
        word_list("numbers.tens", target)[tens - 2],
        spelled_out("cardinals", ones, target),
    )
    if not ones:
        return [lead + "s" * (target == "fr" and tens == 8)]
    if target == "de":
        return [f"{'ein' if ones == 1 else cardinals[0]}und{lead}"]
    joint = " și " if target == "ro" else " et " if ones % 10 == 1 and tens < 8 else "-"
    return [lead + joint + cardinal for cardinal in cardinals]


def _table(name: str, language: str) -> dict[str, list[str]]:
    entries = (entry.split(">") for entry in word_list(name, language))
    return {key: forms.split("/") for key, forms in entries}
