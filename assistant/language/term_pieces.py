"""A text as the pieces by which terms are compared, and the levelling of their spelling."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.scripts import KATAKANA, UNSPACED

if TYPE_CHECKING:
    import regex


class Gap(Enum):
    NONE = auto()
    SPACE = auto()
    HYPHEN = auto()
    APOSTROPHE = auto()


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    CHARACTER = auto()  # of a script without spaces, with its vowels; or a run of katakana
    MARK = auto()


class Piece(NamedTuple):
    gap: Gap  # between it and the piece before
    kind: Kind
    word: str  # composed, without invisible characters or optional vowel signs
    start: int
    end: int


_HYPHENS = "-‐‑‒–−־"
_APOSTROPHES = "'’‘ʼ´`′＇"
_LETTER = rf"[\p{{L}}--[{UNSPACED}ʼ]]"
_INVISIBLE = r"[\p{Cf}--\u200b]"
_KATAKANA = rf"[[{KATAKANA}]&&\p{{L}}]"
_PIECE = rf"""
    (?: (?<=[\p{{L}}\p{{M}}\p{{N}}]) (?: ([{_HYPHENS}]) | ([{_APOSTROPHES}]) ) (?=[\p{{L}}\p{{N}}])
      | ( (?: (?<=[sS]) [{_APOSTROPHES}] (?=\s++\p{{L}}) )? [\s\p{{Cf}}・･]*+ ) )
    (?: ( {_LETTER} (?: {_INVISIBLE}*+ [{_LETTER}\p{{M}}]++ )*+ )
      | ( [\d₀-₉]++ (?: [.,]\d++ | [\u00a0\u202f]\d\d\d(?!\d) )*+ )
      | ( {_KATAKANA} [{_KATAKANA}\p{{M}}]*+ | [เ-ไເ-ໄ]?+ \p{{L}} [\p{{M}}ะาำະາຳ]*+ )
      | (.) | $ )
"""
_RUN = re.compile(rf" *+[^ ]++(?:(?<=[{_APOSTROPHES}]) ++[^ ]++)*+| +")
_LONGEST_REMEMBERED = 40
_KINDS = {4: Kind.WORD, 5: Kind.NUMBER, 6: Kind.CHARACTER, 7: Kind.MARK}
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys(_HYPHENS, "-") | dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("“”„«»", '"')
)
# Invisible characters, the vowel signs of Arabic and Hebrew, and the stress marks of Cyrillic.
_OPTIONAL = re.compile(
    "[\u00ad\u200c-\u200f\u2060\ufeff\ufe00-\ufe0f\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05c1\u05c2]"
    "|(?<=[а-яА-Я])\u0301"
)
_SAME_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae", "ё": "е", "ı": "i", "\u0307": "", "ş": "ș", "ţ": "ț", "ى": "ي"}
    | dict.fromkeys("أإآ", "ا")
)
_ACCENTS = re.compile("[\u0300-\u036f]")


def split_pieces(text: str) -> list[Piece]:
    """Runs of letters, numbers and single marks. A hyphen or apostrophe inside a word is a gap."""
    pieces, start = [], 0
    for run in runs(text):
        cut = _cut if len(run) <= _LONGEST_REMEMBERED else _cut.__wrapped__
        for gap, kind, word, first, last in cut(run):
            pieces.append(Piece(gap, kind, word, start + first, start + last))
        start += len(run)
    return pieces


def piece_words(text: str) -> list[str]:
    """The pieces' words alone. A plain word needs no cutting."""
    word = text.lstrip(" ")
    return [word] if word.isascii() and word.isalpha() else [p.word for p in split_pieces(text)]


def runs(text: str) -> list[str]:
    """The text in parts that have the same pieces alone. They recur, so are worth remembering."""
    return _RUN.findall(text)


@lru_cache(maxsize=30_000)
def _cut(run: str) -> list[Piece]:
    pieces = []
    for match in _pattern().finditer(run):
        if (group := match.lastindex) in _KINDS:
            hyphen, apostrophe, space, word = match.group(1, 2, 3, group)
            gap = Gap.SPACE if space else Gap.HYPHEN if hyphen else Gap.NONE
            gap = Gap.APOSTROPHE if apostrophe else gap
            pieces.append(Piece(gap, _KINDS[group], _plain(word), *match.span(group)))
    return pieces


def levelled(word: str) -> str:
    """Without case, nor the differences between letters that people take for the same."""
    return word.lower() if word.isascii() else word.casefold().translate(_SAME_LETTERS) or word


def unaccented(word: str) -> str:
    """A lone accent stays: no key may be empty."""
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word)) or word


def _plain(word: str) -> str:
    if word.isascii() and word != "`":
        return word
    word = word.translate(_PLAIN_MARKS).encode(errors="replace").decode()
    return _OPTIONAL.sub("", unicodedata.normalize("NFKC", word.replace("\u00ad", ""))) or word


@cache
def _pattern() -> "regex.Pattern[str]":
    import regex

    return regex.compile(_PIECE, regex.VERBOSE | regex.VERSION1)
