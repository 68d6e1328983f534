"""A language's plural forms, and the numbers that each is for."""

import gettext
import re
from contextlib import suppress
from typing import NamedTuple

_RULE = re.compile(r"\s*nplurals\s*=\s*(\d)\s*;\s*plural\s*=([^;]+);?\s*")
_NUMBERS = (*range(200), 1000, 1_000_000)


class Plurals(NamedTuple):
    rule: str  # as the header states it
    forms: tuple[tuple[int, ...], ...]  # numbers that take each, from the least


def parse_plurals(rule: str) -> Plurals | None:
    if not (found := _RULE.fullmatch(rule)):
        return None
    try:
        form_of = gettext.c2py(found[2].strip())  # which accepts arithmetic on n only
        forms = [form_of(number) for number in _NUMBERS]
    except (ValueError, ZeroDivisionError):
        return None
    count, pairs = int(found[1]), list(zip(_NUMBERS, forms, strict=True))
    numbers = (tuple(number for number, its in pairs if its == form) for form in range(count))
    return Plurals(rule, tuple(numbers)) if count else None


def plurals_of(language: str | None) -> Plurals:
    """From the Unicode CLDR, or else that of English."""
    from babel import Locale, UnknownLocaleError
    from babel.messages.plurals import PLURALS, get_plural
    from babel.plural import to_gettext

    with suppress(UnknownLocaleError, ValueError, NotImplementedError):
        try:
            locale = Locale.parse(language or "en", sep="-")
        except UnknownLocaleError:  # a region where it is not usual
            locale = Locale((language or "en").partition("-")[0])
        is_listed = locale.language in PLURALS
        rule = get_plural(locale).plural_forms if is_listed else to_gettext(locale.plural_form)
        found = parse_plurals(rule)
        if (
            found and (1_000_000,) in found.forms
        ):  # Romance catalogues do without a form for millions
            test = "n > 1" if 0 in found.forms[0] else "n != 1"
            found = parse_plurals(f"nplurals=2; plural=({test});")
        if found:
            return found
    return plurals_of("en")
