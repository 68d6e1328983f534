"""Text to a model's tokens, and what the search needs to know of each token."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sentencepiece import SentencePieceProcessor

from assistant.language.words import is_stop_word
from assistant.model.text import Span

UNKNOWN = "\ufffd"  # stands in a raw draft for characters that the model cannot write

# The model saw far more text with the plain marks, and has no token for some of the others.
PLAIN_MARKS = str.maketrans("’‘ʼ‐‑−\u00a0\u202f", "'''---  ", "\u00ad\u200b\u2060\ufeff")


class Kind(IntEnum):
    MARK = 0  # punctuation, or a lone space
    FUNCTION = 1  # could be an article or preposition
    CONTENT = 2


class Piece(NamedTuple):
    text: str  # with a leading space where it starts a word
    kind: Kind
    joins: bool  # it would continue the word before it
    opens: bool  # the next word follows with no space, as after "l'" or "("


class Tokenised(NamedTuple):
    tokens: list[int]
    spans: list[Span]


class Vocabulary:
    def __init__(self, folder: Path, language: str) -> None:
        self._model = SentencePieceProcessor(model_proto=(folder / "pieces.model").read_bytes())
        self._language = language
        self.start: int = self._model.pad_id()
        self.end: int = self._model.eos_id()
        self.unknown: int = self._model.unk_id()
        self.shortlist: list[int] = np.load(folder / f"shortlist.{language}.npy").tolist()
        self.columns = {token: column for column, token in enumerate(self.shortlist)}
        self.pieces = _Pieces(self._piece)

    def encode(self, text: str, *, attached: bool = False) -> list[int]:
        """`attached` is for text with no space before it."""
        lead = "|" if attached else ""  # takes the space, and merges with nothing after it
        tokens: list[int] = self._model.encode(lead + text.translate(PLAIN_MARKS))
        return tokens[len(self._model.encode(lead)) :]

    def tokenise(self, text: str) -> Tokenised:
        kept = [index for index, letter in enumerate(text) if letter.translate(PLAIN_MARKS)]
        kept.append(len(text))
        mapping = self._model.encode_as_offset_mapping(text.translate(PLAIN_MARKS))
        spans = [Span(kept[start], kept[end]) for start, end in mapping["offsets"]]
        return Tokenised(list(mapping["ids"]), spans)

    def spelling(self, token: int) -> str:
        """The text of its piece, without the cost of describing it."""
        if token == self.unknown:
            return UNKNOWN
        return (
            ""
            if self._model.is_control(token)
            else self._model.id_to_piece(token).replace("▁", " ")
        )

    def beyond_shortlist(self, tokens: Iterable[int]) -> list[int]:
        """With their twins: the "Europe" of "in Europe" is not the token of "l'Europe"."""
        needed = set(tokens)
        needed.update(self._twin(token) for token in list(needed))
        return sorted(token for token in needed if token not in self.columns)

    def _twin(self, token: int) -> int:
        """The unknown token, if it has none."""
        piece = self._model.id_to_piece(token)
        return int(self._model.piece_to_id(piece[1:] if piece[0] == "▁" else f"▁{piece}"))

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
        return Piece(text, kind, text[:1].isalnum(), text.endswith(tuple("'’(/-[„“‘")))


class _Pieces(dict[int, Piece]):
    """Filled as tokens turn up: describing all of them would delay the first draft."""

    def __init__(self, describe: Callable[[int], Piece]) -> None:
        self._describe = describe

    def __missing__(self, token: int) -> Piece:
        self[token] = piece = self._describe(token)
        return piece
