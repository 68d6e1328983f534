"""The part of a model's vocabulary that one target language needs.

T5 shares 32,000 tokens among four languages, and scoring them all is two fifths of a decoding
step. A sentence adds its own tokens and its constraints', so names and answers are never lost.
"""

from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from assistant.language.lemmas import all_words
from assistant.mt.embedded.graph import Floats, Graph
from assistant.mt.embedded.network import BEST_TOKENS


def write_shortlist(
    folder: Path, language: str, pieces: SentencePieceProcessor, embeddings: Floats
) -> None:
    tokens = _tokens_of(language, pieces)
    np.save(folder / f"shortlist.{language}.npy", np.array(tokens))
    g = Graph()
    listed = g.linear(g.input("state"), embeddings[tokens])
    scores = g("LogSoftmax", g("Concat", listed, g.input("extra"), axis=1))
    best, columns = g.several(2, "TopK", scores, [BEST_TOKENS])
    g.save(folder / f"output.{language}.onnx", {"all": scores, "best": best, "columns": columns})


def _tokens_of(language: str, pieces: SentencePieceProcessor) -> list[int]:
    """Those that spell a word of the language's dictionary, and the short or letterless ones."""
    tokens = {pieces.eos_id(), pieces.unk_id()}
    for word in all_words(language):
        tokens.update(pieces.encode(f"{word} {word.capitalize()} ({word}"))
    for token in range(pieces.vocab_size()):
        piece = pieces.id_to_piece(token).lstrip("▁")
        if len(piece) <= 1 or not any(map(str.islower, piece)):
            tokens.add(token)
    return sorted(tokens)
