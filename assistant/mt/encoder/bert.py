"""Converts a BERT checkpoint into the graph that `encoder` runs."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from assistant.mt.embedded.graph import Floats, Graph, Value
from assistant.mt.embedded.network import Shape


class Bert:
    def __init__(self, settings: Mapping[str, Any], weight: Callable[[str], Floats]) -> None:
        heads = settings["num_attention_heads"]
        self.shape = Shape(settings["num_hidden_layers"], heads, settings["hidden_size"] // heads)
        self._epsilon: float = settings["layer_norm_eps"]
        self._weight = weight

    def embeddings(self) -> Floats:
        return self._weight("embeddings.word_embeddings.weight")

    def write_encoder(self, path: Path) -> None:
        """One sentence at a time, so that no sentence's vectors depend on another's."""
        g, (layers, heads, size) = Graph(), self.shape
        places = self._weight("embeddings.position_embeddings.weight")
        places = places + self._weight("embeddings.token_type_embeddings.weight")[0]
        x = g("Add", g.input("words"), g("Gather", places, g.input("places", np.int64)))
        x = self._norm(g, x, "embeddings")
        for layer in range(layers):
            block = f"encoder.layer.{layer}"
            names = (f"{block}.attention.self.{part}" for part in ("query", "key", "value"))
            packed = g("Reshape", self._dense(g, x, *names), [-1, 3 * heads, size])
            q, k, v = g.several(3, "Split", g("Transpose", packed, perm=[1, 0, 2]), num_outputs=3)
            weights = g("Softmax", g("FusedMatMul", q, k, transB=1, alpha=size**-0.5))
            mixed = g("Flatten", g("Transpose", g("MatMul", weights, v), perm=[1, 0, 2]))
            x = self._added(g, x, mixed, f"{block}.attention.output")
            wide = g("Gelu", self._dense(g, x, f"{block}.intermediate.dense"))
            x = self._added(g, x, wide, f"{block}.output")
        g.save(path, {"vectors": x})

    def _added(self, g: Graph, x: Value, change: Value, name: str) -> Value:
        return self._norm(g, g("Add", x, self._dense(g, change, f"{name}.dense")), name)

    def _dense(self, g: Graph, x: Value, *names: str) -> Value:
        weights, bias = (
            np.concatenate([self._weight(f"{name}.{part}") for name in names])
            for part in ("weight", "bias")
        )
        return g("Add", g.linear(x, weights), bias)

    def _norm(self, g: Graph, x: Value, name: str) -> Value:
        scale, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return g("LayerNormalization", x, scale, bias, epsilon=self._epsilon)
