"""Text to a model's tokens. T5 has one SentencePiece model, and Marian one for each side."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sentencepiece import SentencePieceProcessor

from assistant.model.text import Span

# The models saw far more text with the plain marks, and have no token for some of the others.
PLAIN_MARKS = str.maketrans("’‘ʼ‐‑−\u00a0\u202f", "'''---  ", "\u00ad\u200b\u2060\ufeff")
END, UNKNOWN, SPACE = "</s>", "<unk>", "▁"

# Protocol buffers merge what is appended: this sets normalizer_spec.add_dummy_prefix to false.
_NO_LEADING_SPACE = b"\x1a\x02\x18\x00"


class Tokenised(NamedTuple):
    tokens: list[int]
    spans: list[Span]


class Cutter:
    """For one language of a model, whose tokens are SentencePiece's own numbers."""

    def __init__(self, proto: bytes) -> None:
        self.model = SentencePieceProcessor(model_proto=proto)
        self.end, self.unknown, self.space = map(self.number, (END, UNKNOWN, SPACE))

    def number(self, piece: str) -> int:
        """The unknown token, if it has none."""
        return int(self.model.piece_to_id(piece))

    def encode(self, text: str, *, attached: bool = False) -> list[int]:
        """`attached` is for text with no space before it."""
        lead = "|" if attached else ""  # takes the space, and merges with nothing after it
        tokens: list[int] = self.model.encode(lead + text.translate(PLAIN_MARKS))
        return tokens[len(self.model.encode(lead)) :]

    def tokenise(self, text: str) -> Tokenised:
        kept = [index for index, letter in enumerate(text) if letter.translate(PLAIN_MARKS)]
        kept.append(len(text))
        mapping = self.model.encode_as_offset_mapping(text.translate(PLAIN_MARKS))
        spans = [Span(kept[start], kept[end]) for start, end in mapping["offsets"]]
        return Tokenised(self._tokens(mapping), spans)

    def can_read(self, text: str) -> bool:
        """Whether words of the other language mean anything in its tokens."""
        return True

    def _tokens(self, mapping: Mapping[str, Any]) -> list[int]:
        return list(mapping["ids"])


class NumberedCutter(Cutter):
    """Its pieces are numbered by a table, which may lack some and have others."""

    def __init__(self, proto: bytes, numbers: Mapping[str, int]) -> None:
        self.numbers = numbers
        super().__init__(proto)
        self._attached = SentencePieceProcessor(model_proto=proto + _NO_LEADING_SPACE)

    def number(self, piece: str) -> int:
        return self.numbers.get(piece, self.numbers[UNKNOWN])

    def encode(self, text: str, *, attached: bool = False) -> list[int]:
        model = self._attached if attached else self.model
        return list(map(self.number, model.encode(text.translate(PLAIN_MARKS), out_type=str)))

    def can_read(self, text: str) -> bool:
        """Not in another script, of which it has at best single letters."""
        tokens = self.encode(text)
        is_spelled_out = len(tokens) >= len(text) > 2 and text.isalpha() and not text.isascii()
        return self.unknown not in tokens and not is_spelled_out

    def _tokens(self, mapping: Mapping[str, Any]) -> list[int]:
        return list(map(self.number, mapping["pieces"]))


class Tokeniser(ABC):
    source: Cutter
    target: Cutter
    start: int
    lacks_letters: bool  # of the languages that it writes

    @abstractmethod
    def piece(self, token: int) -> str:
        """Empty for one that is no text."""

    @abstractmethod
    def writable(self, tokens: set[int]) -> set[int]:
        """What these tokens of a sentence and its constraints add to any shortlist."""


class T5Tokeniser(Tokeniser):
    lacks_letters = True

    def __init__(self, folder: Path) -> None:
        self.source = self.target = Cutter((folder / "pieces.model").read_bytes())
        self._model = self.target.model
        self.start = self._model.pad_id()

    def piece(self, token: int) -> str:
        return "" if self._model.is_control(token) else str(self._model.id_to_piece(token))

    def writable(self, tokens: set[int]) -> set[int]:
        """With their twins: the "Europe" of "in Europe" is not the token of "l'Europe"."""
        pieces = map(self._model.id_to_piece, tokens)
        return tokens | {self.target.number(p[1:] if p[0] == SPACE else SPACE + p) for p in pieces}


class MarianTokeniser(Tokeniser):
    """A source with embeddings of its own is numbered after the target, so all share one table."""

    lacks_letters = False

    def __init__(self, folder: Path, start: int) -> None:
        tables = json.loads((folder / "pieces.json").read_bytes())
        self.source, self.target = (
            NumberedCutter((folder / f"{side}.spm").read_bytes(), tables[side])
            for side in ("source", "target")
        )
        self.start = start
        numbered = (*tables["source"].items(), *tables["target"].items())
        self._pieces = {token: piece for piece, token in numbered}
        self._pieces |= {start: "", self.source.end: "", self.target.end: ""}

    def piece(self, token: int) -> str:
        return str(self._pieces.get(token, ""))

    def writable(self, tokens: set[int]) -> set[int]:
        """Nothing: its shortlist is all that it was trained to write."""
        return set()
