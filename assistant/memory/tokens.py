"""The words by which texts are compared. They are the same for scores, differences and the index.

Unlike `find_words`, this splits at hyphens and apostrophes, so that "30-day" is one word away
from "30-year", and it takes a document symbol whole.
"""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from zlib import crc32

import regex

from assistant.language.scripts import BY_CHARACTER, KATAKANA
from assistant.model.text import Span

NUMBER = "0"  # stands for any number or symbol

_UNSPACED = f"[{BY_CHARACTER}]"
_KATAKANA = rf"[[{KATAKANA}]&&\p{{L}}]"
_LETTER = rf"[[\p{{L}}\p{{M}}\u00ad\u200c\u200d]--{_UNSPACED}--{_KATAKANA}]"
_TOKEN = regex.compile(
    rf"""
    (
        (?<![A-Za-z0-9/]) (?=[A-Za-z0-9.-]{{1,20}}+/[A-Za-z0-9]) (?=[A-Za-z./-]{{0,40}}+[0-9])
        (?![0-9.]++[A-Za-z]) [A-Za-z0-9]++ (?:[./-][A-Za-z0-9]++)*+  # WT/DS58/R, not 5mg/kg
      | \d++ (?: [.,:]\d++ | [\ \u00a0\u202f\u2009]\d\d\d(?!\d) )*+
    )
    | ( {_LETTER}++ | [{_UNSPACED}&&\p{{L}}]\p{{M}}*+ | {_KATAKANA}[{_KATAKANA}\p{{M}}]*+ )
    | (\S)
    """,
    regex.VERBOSE | regex.VERSION1,
)
_REMEMBERED = 150_000
_LONGEST_REMEMBERED = 40


class Wording(NamedTuple):
    """A text at four degrees of detail."""

    text: str  # in NFC
    folded: list[str]  # its words without case, numbers standing as NUMBER
    cased: list[str]
    numbers: list[str]
    marks: str  # what is neither word nor space


def find_tokens(text: str) -> list[Span]:
    """Words, numbers and single marks."""
    return [Span(*match.span()) for match in _TOKEN.finditer(text)]


def split_tokens(text: str) -> list[str]:
    """The same, as strings."""
    return list(map("".join, _tokens(text)))


def find_coded(text: str) -> list[Span]:
    """Words and numbers: those that `code` has a character for."""
    return [Span(*match.span()) for match in _TOKEN.finditer(text) if not match[3]]


@lru_cache(256)
def wording(text: str) -> Wording:
    """A text with no words, such as "* * *", counts as one word."""
    text = normalize("NFC", text)
    tokens = _tokens(text)
    marks = "".join([mark for _, _, mark in tokens])
    cased = [word or NUMBER for _, word, mark in tokens if not mark] or ([marks] if marks else [])
    numbers = [number for number, _, _ in tokens if number]
    return Wording(text, list(map(str.casefold, cased)), cased, numbers, marks)


def code(text: str) -> str:
    """A character for each folded word.

    Two words seldom share one, and that only makes texts seem closer than they are.
    """
    coded = "".join(map(_CODES.__getitem__, text.split()))
    if not coded or _TWO_NUMBERS in coded:  # they may be one number with a space in it
        return "".join(map(_character, wording(text).folded))
    return coded


def _tokens(text: str) -> list[tuple[str, str, str]]:
    return _TOKEN.findall(text.replace("\u00ad", ""))


def _character(word: str) -> str:
    return chr(0x10000 + crc32(word.encode(errors="replace")) % 0x100000)


class _Codes(dict[str, str]):
    """What stands between spaces recurs so much that looking it up is ten times faster."""

    def __missing__(self, run: str) -> str:
        tokens = _tokens(normalize("NFC", run))
        words = [word.casefold() or NUMBER for _, word, mark in tokens if not mark]
        coded = "".join(map(_character, words))
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = coded
        return coded


_CODES = _Codes()
_TWO_NUMBERS = _character(NUMBER) * 2
