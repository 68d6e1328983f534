"""The part of a model's vocabulary that one target language needs.

T5 shares 32,000 tokens among four languages, and scoring them all is two fifths of a decoding
step. A sentence adds its own tokens and its constraints', so names and answers are never lost.
"""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
from babel import Locale
from sentencepiece import SentencePieceProcessor

from assistant.language.lemmas import all_words
from assistant.mt.embedded.graph import Floats, Graph
from assistant.mt.embedded.network import BEST_TOKENS

_ALIKE = 0.35  # on a scale from 0, a typical foreign token, to 1, a typical one of the language


def write_shortlists(
    folder: Path,
    source: str,
    targets: Sequence[str],
    pieces: SentencePieceProcessor,
    embeddings: Floats,
) -> None:
    """Dictionaries have gaps, so a token is left out only if two signs say that it is foreign:
    another language's dictionary has it, and its embedding is unlike those of the target's."""
    every = set(range(pieces.vocab_size()))
    spelling = {language: _dictionary_tokens(language, pieces) for language in (source, *targets)}
    neutral = {token for token in every if _is_neutral(pieces.id_to_piece(token).lstrip("▁"))}
    for language in targets:
        plain, others = spelling[language]
        claimed = set[int]().union(*(a | b for a, b in spelling.values()))
        foreign = claimed - plain - others - neutral - _alike(plain, embeddings)
        # One apostrophe is enough: two would fill the beam with twins.
        tokens = sorted(every - foreign - {pieces.pad_id(), pieces.piece_to_id("’")})
        np.save(folder / f"shortlist.{language}.npy", np.array(tokens))
        write_output_layer(folder / f"output.{language}.onnx", embeddings[tokens])


def _dictionary_tokens(language: str, pieces: SentencePieceProcessor) -> tuple[set[int], set[int]]:
    """Those of its words and place names as they stand; and capitalised, or after no space."""
    plain: set[int] = set()
    others: set[int] = set()
    locale = Locale(language)
    cities = (zone.get("city", "") for zone in locale.time_zones.values())
    words = chain(all_words(language), locale.territories.values(), cities)
    while some := list(islice(words, 1000)):
        plain.update(pieces.encode(" ".join(some)))
        capitals = (word.capitalize() for word in some)
        others.update(pieces.encode(" ".join(map("({0} {1} ({1}".format, some, capitals))))
    return plain - {pieces.unk_id()}, others - {pieces.unk_id()}


def _is_neutral(piece: str) -> bool:
    return len(piece) <= 1 or not any(map(str.islower, piece))


def _alike(tokens: set[int], embeddings: Floats) -> set[int]:
    """By linear regression: a language's tokens lie together among the embeddings."""
    directions = embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True)
    features = np.pad(directions, ((0, 0), (0, 1)), constant_values=1)
    weights = np.linalg.solve(features.T @ features, features[sorted(tokens)].sum(axis=0))
    return set(np.flatnonzero(features @ weights > _ALIKE).tolist())


def write_output_layer(path: Path, embeddings: Floats, bias: Floats | None = None) -> None:
    g = Graph()
    listed = g.linear(g.input("state"), embeddings)
    listed = listed if bias is None else g("Add", listed, bias)
    scores = g("LogSoftmax", g("Concat", listed, g.input("extra"), axis=1))
    best, columns = g.several(2, "TopK", scores, [BEST_TOKENS])
    g.save(path, {"all": scores, "best": best, "columns": columns})
