"""Lines whose translation and alignment are known in any language pair.

They are lists of countries, months, units and numbers, from the Unicode CLDR. A language that it
lacks borrows the English words, which a model then mostly copies.
"""

from random import Random
from typing import NamedTuple

from babel import Locale, localedata

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.model.text import Span

_COUNTRIES = ("BR", "CN", "DE", "EG", "ES", "FR", "GR", "IN", "IT", "JP", "MX", "NO", "PL", "RU")
_UNITS = ("year", "month", "week", "day", "hour", "minute")
_NUMBERS = ("17", "25", "38", "46", "59", "62", "74", "83")
_LINES = 24
_ITEMS = 5
_COMMA = ", "


class Line(NamedTuple):
    text: str
    items: list[Span]


class Probe(NamedTuple):
    source: Line
    target: Line


def probe_words(language: str) -> list[str]:
    base = base_language(language)
    english, own = Locale("en"), Locale(base if localedata.exists(base) else "en")
    return [ours or theirs for ours, theirs in zip(_words(own), _words(english), strict=True)]


def probes(languages: LanguagePair) -> list[Probe]:
    pairs, random = list(zip(*map(probe_words, languages), strict=True)), Random(0)
    samples = (random.sample(pairs, _ITEMS) for _ in range(_LINES))
    return [Probe(*map(_line, zip(*sample, strict=True))) for sample in samples]


def _words(locale: Locale) -> list[str]:
    units = (locale.unit_display_names.get(f"duration-{unit}", {}) for unit in _UNITS)
    return [
        *(locale.territories.get(country, "") for country in _COUNTRIES),
        *(locale.months["stand-alone"]["wide"][month] for month in (1, 2, 4, 6, 7, 10)),
        *(names.get("long", "") for names in units),
        *_NUMBERS,
    ]


def _line(words: tuple[str, ...]) -> Line:
    items, start = [], 0
    for word in words:
        items.append(Span(start, start + len(word)))
        start += len(word) + len(_COMMA)
    return Line(_COMMA.join(words) + ".", items)
