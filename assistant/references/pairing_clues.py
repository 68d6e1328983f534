"""What a document shares with its translations, as numbers that an index can hold.

Names and symbols are looked up as they are. Of the text, a fixed number of figures, names, word
beginnings and rhythms are kept: those with the lowest digests, so both languages keep the same.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from heapq import nsmallest
from itertools import pairwise
from math import log
from pathlib import PurePath

from assistant.language.symbols import symbol_key
from assistant.references.pairing_facts import bare_name

_KEPT = 32  # of each kind
_TURNS = 9
_STEM = 5  # letters
_SIZE_STEP = log(1.25)
_FIGURE = re.compile(r"\d+(?:[.,'\u00a0\u202f ]\d{3}(?!\d))*(?:[.,]\d+)?")
_WORD = re.compile(r"[a-zA-Z]{3,}")
_ACCENTS = re.compile("[\u0300-\u036f]")


def name_clues(path: PurePath, language: str, symbol: str) -> list[int]:
    """The strongest first: its whole path, its symbol, its name alone."""
    *folders, stem = bare_name(path, language)
    place = "/".join(filter(None, (*folders, stem)))
    keys = (f"path {place}", f"symbol {symbol_key(symbol) or path}", f"name {stem or path}")
    return [*map(_digest, keys)]


def text_clues(sentences: Sequence[str]) -> list[int]:
    text = _plain(" ".join(sentences))
    numbers, words = figures(text), set(_WORD.findall(text))
    # In a large archive every figure is common, but two in a row are not.
    neighbours = (" ".join(sorted(pair)) for pair in pairwise(numbers))
    names = (word for word in words if word[0].isupper() and word.lower() not in words)
    # Two scripts may share no word, but their sentences grow longer and shorter together.
    turns = "".join("/\\"[len(one) > len(other)] for one, other in pairwise(sentences))
    kinds: list[Iterable[str]] = [
        (turns[at : at + _TURNS] for at in range(len(turns) - _TURNS + 1)),
        [*numbers, *neighbours],
        (name[:_STEM].lower() for name in names),
        (word[:_STEM].lower() for word in words if len(word) > _STEM),
    ]
    kept = {clue for kind in kinds for clue in nsmallest(_KEPT, map(_digest, set(kind)))}
    kept |= {_digest(f"opens {turns[:5]}"), _digest(f"closes {turns[-5:]}")}
    return [*kept, size_clue(len(sentences)), size_clue(len(sentences), 1)]


def size_clue(sentences: int, steps_up: int = 0) -> int:
    """In a small archive, it brings together texts that share no word."""
    return _digest(f"size {int(log(sentences + 3) / _SIZE_STEP) + steps_up}")


def figures(text: str) -> list[str]:
    """Without separators, which differ between languages."""
    found = (re.sub(r"\D", "", figure) for figure in _FIGURE.findall(text))
    return [f if f.isascii() else "".join(str(int(digit)) for digit in f) for f in found]


def stems(text: str) -> set[str]:
    return {word[:_STEM].lower() for word in _WORD.findall(_plain(text)) if len(word) > 3}


def _plain(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def _digest(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=6).digest()) >> 1
