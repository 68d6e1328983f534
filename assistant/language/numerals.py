"""Numbers as a language writes them, and the words that stand around them."""

import re
from functools import cache
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.typography import default_typography
from assistant.language.wordlists import FOLDER, word_list
from assistant.model.text import Span
from assistant.model.typography import Typography

SPACE = "[ \u00a0\u202f\u2009]"
# Letters that a number may not touch. Ideographs are not among them, having no spaces.
LETTER = "A-Za-zÀ-ÖØ-öø-ɏµμЀ-ӿ"

_WORD_BEFORE = re.compile(rf"(?<![^\W\d_])([^\W\d_]+°?|[§#№]+)\.?:?{SPACE}?$")
_WORD_AFTER = re.compile(rf"(?:{SPACE}|-)?(?:(?:of|de){SPACE})?([^\W\d_]{{1,30}})")
_REACH = 24


class Rendering(NamedTuple):
    """What a span may become. With no targets it is the engine's, digits and all."""

    span: Span
    targets: tuple[str, ...]


class Number(NamedTuple):
    whole: str
    fraction: str
    is_grouped: bool

    def written(self, typography: Typography, grouped: bool) -> str:
        whole = self.whole
        if grouped:
            groups = [whole[max(0, end - 3) : end] for end in range(len(whole), 0, -3)]
            whole = typography.group_separator.join(reversed(groups))
        return whole + (typography.decimal_separator + self.fraction if self.fraction else "")


def read_number(written: str, language: str) -> Number | None:
    """None unless it is well formed in that language: "3,5" is not in English."""
    match = _number_pattern(language).fullmatch(written)
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"] or "0")
    return Number(whole, match["fraction"] or "", is_grouped=bool(match["groups"]))


@cache
def _number_pattern(language: str) -> re.Pattern[str]:
    typography = default_typography(language)
    decimal = re.escape(typography.decimal_separator)
    # French has been grouped with dots too, and any language may be with spaces.
    group = "[,'’]" if typography.decimal_separator == "." else "[.'’]"
    indian = r"|(?:,\d\d)+,\d{3}" if base_language(language) in ("en", "hi") else ""
    return re.compile(
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<groups>(?:{group}\d{{3}})+|(?:{SPACE}\d{{3}})+{indian})|\d+)?"
        rf"(?:{decimal}(?P<fraction>\d+))?"
    )


def spelled_out(kind: str, index: int, language: str) -> list[str]:
    """The forms of an entry of the "cardinals" or "ordinals"; none beyond the list."""
    entries = word_list(f"numbers.{kind}", language)
    return entries[index].split("/") if 0 <= index < len(entries) else []


def word_before(text: str, position: int) -> str:
    match = _WORD_BEFORE.search(text, max(0, position - _REACH), position)
    return match[1] if match else ""


def word_after(text: str, position: int) -> str:
    match = _WORD_AFTER.match(text, position)
    return match[1] if match else ""


@cache
def unit_pattern() -> re.Pattern[str]:
    """A percent or degree sign, or a unit symbol such as "mg/kg" or "km²", after a number."""
    lines = (FOLDER / "units.txt").read_text(encoding="utf-8").splitlines()
    symbols = [symbol for line in lines if not line.startswith("#") for symbol in line.split()]
    unit = rf"(?:{'|'.join(symbols)})(?:[²³]|(?<=m)[23])?(?![{LETTER}0-9'’])"
    return re.compile(
        rf"{SPACE}?(?P<percent>[%‰]|per ?cent\b)"
        rf"|(?P<gap>{SPACE}|-)?(?P<unit>{unit}(?:/{unit}){{0,3}})(?!-\w)"
        rf"|(?P<degree>°)(?![{LETTER}0-9])"
    )
