"""The keys under which a term is filed: its pieces run together, as written and as lemmas."""

import unicodedata
from functools import cache, lru_cache

from assistant.language.term_forms import headword, readings
from assistant.language.term_pieces import Kind, Piece, levelled, split_pieces, unaccented

VERSION = 1  # of `index_keys`, and of the pieces and headwords that it uses
MOST_PIECES = 100  # what has more is no term, and is not looked for


@cache
def key_scheme() -> str:
    """Keys that were made under another name must be made again."""
    import simplemma

    return f"{VERSION}, simplemma {simplemma.__version__}, Unicode {unicodedata.unidata_version}"


def index_keys(phrase: str, language: str) -> set[str]:
    pieces = split_pieces(phrase)
    if not 0 < len(pieces) <= MOST_PIECES:
        return set()
    keys = [_own_keys(piece.word, language if piece.kind is Kind.WORD else "") for piece in pieces]
    return set(map("".join, zip(*keys, strict=True)))


def piece_keys(piece: Piece, language: str) -> tuple[str, ...]:
    """What may stand for a piece of a text in the key of a term."""
    return _text_keys(piece.word, language if piece.kind is Kind.WORD else "")


def key_of(word: str) -> str:
    """Without accents, which capitals often lack."""
    return unaccented(levelled(word))


@lru_cache(maxsize=100_000)
def _own_keys(word: str, language: str) -> tuple[str, str]:
    return key_of(word), key_of((language and headword(word, language)) or word)


@lru_cache(maxsize=50_000)
def _text_keys(word: str, language: str) -> tuple[str, ...]:
    forms = readings(word, language) if language else ()
    return tuple({*_own_keys(word, language), *map(unaccented, forms)})
