"""What the search needs to know of each of a model's tokens."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from assistant.language.languages import uses_spaces
from assistant.language.words import is_stop_word
from assistant.mt.embedded.tokenisers import Tokenised as Tokenised
from assistant.mt.embedded.tokenisers import Tokeniser

UNKNOWN = "\ufffd"  # stands in a raw draft for characters that the model cannot write


class Kind(IntEnum):
    MARK = 0  # punctuation, or a lone space
    FUNCTION = 1  # could be an article or preposition
    CONTENT = 2


class Piece(NamedTuple):
    text: str  # with a leading space where it starts a word
    kind: Kind
    joins: bool  # it would continue the word before it
    opens: bool  # the next word follows with no space, as after "l'" or "("


class Vocabulary:
    """`encode` and `tokenise` are for the target language, and those of `source` for the other."""

    def __init__(self, tokeniser: Tokeniser, shortlist: list[int], language: str) -> None:
        self._tokeniser, self._language = tokeniser, language
        self._is_spaced = uses_spaces(language)
        self.source, target = tokeniser.source, tokeniser.target
        self.encode, self.tokenise = target.encode, target.tokenise
        self.start, self.end, self.unknown = tokeniser.start, target.end, target.unknown
        self.space = target.space
        self.lacks_letters = tokeniser.lacks_letters
        self.shortlist = shortlist
        self.columns = {token: column for column, token in enumerate(self.shortlist)}
        self.pieces = _Pieces(self._piece)

    def spelling(self, token: int) -> str:
        """The text of its piece, without the cost of describing it."""
        return UNKNOWN if token == self.unknown else self._tokeniser.piece(token).replace("▁", " ")

    def beyond_shortlist(self, tokens: Iterable[int]) -> list[int]:
        """What a sentence with these tokens may have to write."""
        return sorted(t for t in self._tokeniser.writable(set(tokens)) if t not in self.columns)

    def _piece(self, token: int) -> Piece:
        if token == self.unknown:
            return Piece(UNKNOWN, Kind.CONTENT, joins=True, opens=False)
        text = self.spelling(token)
        bare = text.strip()
        if not any(map(str.isalnum, bare)):
            kind = Kind.MARK
        elif (
            (len(bare) == 1 and bare.islower())
            or is_stop_word(bare, self._language)
            or is_stop_word(f"{bare}'", self._language)
        ):  # T5 spells "et" and "le" letter by letter
            kind = Kind.FUNCTION
        else:
            kind = Kind.CONTENT
        if not self._is_spaced:  # any piece may start a word, but for those of a Latin one
            joins, goes_on = (c.isascii() and c.isalnum() for c in (text[:1], text[-1:]))
            return Piece(text, kind, joins, opens=not goes_on)
        return Piece(text, kind, text[:1].isalnum(), text.endswith(tuple("'’(/-[„“‘")))


class _Pieces(dict[int, Piece]):
    """Filled as tokens turn up: describing all of them would delay the first draft."""

    def __init__(self, describe: Callable[[int], Piece]) -> None:
        self._describe = describe

    def __missing__(self, token: int) -> Piece:
        self[token] = piece = self._describe(token)
        return piece
