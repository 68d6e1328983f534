"""Runs the converted encoder: a vector for each piece of a sentence, alike in all languages."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from assistant.model.errors import EngineError
from assistant.mt.embedded.graph import Floats
from assistant.mt.embedded.network import open_session

_START, _END, _UNKNOWN = 0, 2, 3  # the model numbers other pieces one above SentencePiece
_LONGEST = 126  # pieces, as it was trained
_MAX_THREADS = 4


class Encoder:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._threads = threads or min(os.cpu_count() or 1, _MAX_THREADS)
        try:
            self._pieces = SentencePieceProcessor(
                model_proto=(folder / "pieces.model").read_bytes()
            )
            self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
            self._graph = open_session(folder / "encoder.onnx", threads=1)
        except Exception as error:  # ONNX Runtime's errors share no other base
            raise EngineError(
                f"The sentence encoder is damaged. Delete {folder} and install it again."
            ) from error

    def encode(self, texts: Sequence[str]) -> Iterator[Floats]:
        """For each text its pieces' vectors, of which there is at least one."""
        with ThreadPoolExecutor(self._threads) as pool:
            for start in range(0, len(texts), 64):  # so that the caller can stop soon
                yield from pool.map(self._vectors, texts[start : start + 64])

    def _vectors(self, text: str) -> Floats:
        pieces = self._pieces.encode(text.encode(errors="replace")) or [0]
        tokens = np.array([piece + 1 if piece else _UNKNOWN for piece in pieces])
        parts = np.array_split(tokens, -(-len(tokens) // _LONGEST))
        return np.concatenate([self._run([_START, *part, _END])[1:-1] for part in parts])

    def _run(self, tokens: list[int]) -> Floats:
        words = self._embeddings[tokens].astype(np.float32)
        vectors: Floats = self._graph.run(None, {"words": words, "places": np.arange(len(tokens))})[
            0
        ]
        return vectors
