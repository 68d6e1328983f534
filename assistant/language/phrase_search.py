"""Finding a phrase in a text as a reader would, whatever its spaces, hyphens and apostrophes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from assistant.language.scripts import UNSPACED
from assistant.model.text import Span

_IN_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]", regex.VERSION1)
_HYPHENS = "-‐‑"
_SOFT_HYPHEN = "\u00ad"
_MINUS = regex.compile(r"(?<![\w%])[-‐‑–](?=\d)")  # part of its number, unlike a hyphen
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00a0\u202f\u2009\t\n\r", " ")
    | dict.fromkeys(_HYPHENS, " ")
    | dict.fromkeys("’‘ʼ", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"İ": "i"}  # the one letter whose lower case is longer
)


def fold(text: str) -> str:
    """The text with its differences of case and typography levelled. Offsets stay the same."""
    return _MINUS.sub("−", text).translate(_LOOKALIKES).lower().replace("ς", "σ")


def phrase_key(phrase: str) -> str:
    """Equal for two phrases that find each other."""
    return " ".join(fold(unicodedata.normalize("NFC", phrase)).split())


def find_phrase(phrase: str, text: str, *, in_compounds: bool = True) -> Iterator[Span]:
    """Its occurrences as whole words, in any case. `in_compounds`: "tariff" in "non-tariff"."""
    key = phrase_key(phrase) or fold(phrase)
    if not key:
        return
    folded = fold(text)
    at, is_broken = 0, _SOFT_HYPHEN in folded
    if key.isascii() and not is_broken and not all(word in folded for word in key.split(" ")):
        return  # most often, and then no pattern has to be made
    while match := _pattern(key, is_broken).search(folded, at):
        span = Span(*match.span())
        joined = _joins(text, span.start - 1, -1, in_compounds) or _joins(
            text, span.end, 1, in_compounds
        )
        at = span.start + 1 if joined else span.end
        if not joined:
            yield span


@lru_cache(maxsize=4096)
def _pattern(key: str, is_broken: bool) -> re.Pattern[str]:
    """For a text that `is_broken` by soft hyphens. `re` compiles much sooner than `regex`."""
    forms = dict.fromkeys(unicodedata.normalize(form, key) for form in ("NFC", "NFD"))
    gap = f"{_SOFT_HYPHEN}?" if is_broken else ""
    spelled = (" +".join(gap.join(map(re.escape, w)) for w in form.split(" ")) for form in forms)
    return re.compile("|".join(spelled))


def _joins(text: str, outside: int, step: int, in_compounds: bool) -> bool:
    """Whether the word at a match's edge goes on at `outside`."""
    if not 0 <= outside < len(text) or not _IN_WORD.match(text[outside - step]):
        return False
    if _IN_WORD.match(text[outside]) or text[outside] == _SOFT_HYPHEN:
        return True
    beyond = text[outside + step] if 0 <= outside + step < len(text) else ""
    if text[outside] in ".," and text[outside - step].isdigit() and beyond.isdigit():
        return True
    return not in_compounds and text[outside] in _HYPHENS and beyond.isalnum()
