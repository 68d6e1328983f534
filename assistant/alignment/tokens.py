"""Text as the aligner sees it: a number for each stem, with no vocabulary to keep."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain

import regex

from assistant.language.phrase_search import fold
from assistant.language.scripts import BY_CHARACTER, KATAKANA
from assistant.language.words import find_words
from assistant.model.text import Span

LOOK_BITS = 24  # a token's low bits, which cognates share
_STEM = 5  # letters; cutting there joins the forms of a word in any language that adds endings
_LOOK = 4

_KATAKANA = rf"(?:(?=\p{{L}})[{KATAKANA}])"
_SINGLE = f"[{BY_CHARACTER}]"
_UNSPACED = rf"{_KATAKANA}+|{_SINGLE}\p{{M}}*"
_UNSPACED_RUN = regex.compile(rf"{_UNSPACED}|(?:(?!{_UNSPACED}).)+")
_HAS_UNSPACED = regex.compile(_UNSPACED)
_PIECE = regex.compile(
    rf"{_UNSPACED}|\d+(?:[.,]\d+)*|(?:(?!{_UNSPACED})[\p{{L}}\p{{M}}])+|[^\s'\p{{Cf}}]"
)


def split_words(text: str) -> list[Span]:
    """The words that links join. Without spaces, a character is one, and a run of katakana."""
    words = find_words(text)
    if not _HAS_UNSPACED.search(text):
        return words
    return [Span(*run.span()) for word in words for run in _UNSPACED_RUN.finditer(text, *word)]


def tokenise(words: Iterable[str]) -> list[int]:
    return list(chain.from_iterable(map(tokens_of, words)))


@lru_cache(maxsize=200_000)
def tokens_of(word: str) -> tuple[int, ...]:
    """One for each piece of it: "l'avant-projet," has four, the comma included."""
    if word.isascii() and word.isalpha():
        return (_token(word[:_STEM].lower()),)
    plain = fold(unicodedata.normalize("NFKC", word)).replace("\u00ad", "")
    return tuple(map(_token, _PIECE.findall(plain)))


@lru_cache(maxsize=100_000)
def _token(piece: str) -> int:
    if piece[0].isdigit():
        stem = look = "".join(str(unicodedata.digit(c, "")) for c in piece)
    elif len(piece) > _STEM:
        return _token(piece[:_STEM])
    elif piece.isascii():
        stem, look = piece, piece[:_LOOK]
    else:
        stem = piece
        letters = unicodedata.normalize("NFD", stem)
        look = "".join(c for c in letters if not unicodedata.combining(c))[:_LOOK]
    return _hash(stem, 64 - LOOK_BITS) << LOOK_BITS | _hash(look, LOOK_BITS)


def _hash(text: str, bits: int) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=bits // 8).digest())
