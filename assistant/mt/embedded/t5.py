"""Converts a T5 checkpoint into the graphs that `network` runs."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.mt.embedded.graph import Floats, Graph, Value
from assistant.mt.embedded.network import BLOCKED, FARTHEST, Shape


class T5:
    def __init__(self, config: Path, weight: Callable[[str], Floats]) -> None:
        settings = json.loads(config.read_text(encoding="utf-8"))
        self.shape = Shape(settings["num_layers"], settings["num_heads"], settings["d_kv"])
        self._buckets: int = settings["relative_attention_num_buckets"]
        self._epsilon: float = settings["layer_norm_epsilon"]
        self._weight = weight

    def embeddings(self) -> Floats:
        return self._weight("shared.weight")

    def write_encoder(self, path: Path) -> None:
        """One sentence at a time: it has rows enough to be efficient, and needs no padding."""
        g, (layers, heads, size) = Graph(), self.shape
        x = g.input("words")
        offsets = np.arange(-FARTHEST, FARTHEST + 1)
        half = self._buckets // 2
        table = self._position_bias("encoder", _bucket(abs(offsets), half) + half * (offsets > 0))
        bias = g("Gather", table, g.input("offsets", np.int64), axis=1)
        for layer in range(layers):
            block = f"encoder.block.{layer}.layer"
            packed = self._project(g, x, f"{block}.0", "SelfAttention", "qkv")
            by_head = g("Transpose", g("Reshape", packed, [-1, 3 * heads, size]), perm=[1, 0, 2])
            q, k, v = g.several(3, "Split", by_head, num_outputs=3)
            weights = g("Softmax", g("Add", g("FusedMatMul", q, k, transB=1), bias))
            mixed = g("Transpose", g("MatMul", weights, v), perm=[1, 0, 2])
            mixed = g("Reshape", mixed, [-1, heads * size])
            x = g("Add", x, g.linear(mixed, self._weight(f"{block}.0.SelfAttention.o.weight")))
            x = self._feed_forward(g, x, f"{block}.1")
        x = self._norm(g, x, "encoder.final_layer_norm")
        outputs = {}
        for name, order in (("k", [1, 2, 3, 0]), ("v", [1, 2, 0, 3])):
            names = (f"decoder.block.{n}.layer.1.EncDecAttention.{name}" for n in range(layers))
            projected = g.linear(x, np.concatenate([self._weight(f"{n}.weight") for n in names]))
            outputs[name] = g("Transpose", g("Reshape", projected, [-1, *self.shape]), perm=order)
        g.save(path, outputs)

    def write_decoder(self, path: Path, alignment_heads: Sequence[int]) -> None:
        """One step for every live hypothesis of a batch. `network.Decoding` explains the inputs."""
        g, (layers, heads, size) = Graph(), self.shape
        x = g.input("words")
        seats, rows, nodes, ages = (
            g.input(name, np.int64) for name in ("seats", "rows", "nodes", "ages")
        )
        padding = g.input("padding")
        table = self._position_bias("decoder", _bucket(np.arange(FARTHEST + 1), self._buckets))
        table = np.pad(table, ((0, 0), (0, 1)), constant_values=BLOCKED)
        bias = g("Transpose", g("Gather", table, ages, axis=1), perm=[1, 0, 2, 3])

        def seated(queries: Value) -> Value:
            return g("Gather", g("Reshape", queries, [-1, size]), seats)

        def by_row(seated_values: Value) -> Value:
            return g("Gather", g("Flatten", seated_values, axis=3), rows)

        def mix(weights: Value, values: Value, name: str) -> Value:
            mixed = g("Flatten", by_row(g("MatMul", weights, values)))
            return g.linear(mixed, self._weight(f"{name}.o.weight"))

        outputs: dict[str, Value] = {}
        aligning = []
        for layer in range(layers):
            block = f"decoder.block.{layer}.layer"
            packed = self._project(g, x, f"{block}.0", "SelfAttention", "qkv")
            by_head = g("Reshape", packed, [-1, 3 * heads, size])
            q, *new = g.several(3, "Split", by_head, axis=1, num_outputs=3)
            k, v = (
                g("ScatterND", g.input(f"own_{name}{layer}"), nodes, update)
                for name, update in zip("kv", new, strict=True)
            )
            outputs |= {f"new_k{layer}": k, f"new_v{layer}": v}
            weights = g("Softmax", g("Add", g("FusedMatMul", seated(q), k, transB=1), bias))
            x = g("Add", x, mix(weights, v, f"{block}.0.SelfAttention"))

            q = self._project(g, x, f"{block}.1", "EncDecAttention", "q")
            scores = g("MatMul", seated(q), g.input(f"source_k{layer}"))
            weights = g("Softmax", g("Add", scores, padding))
            x = g("Add", x, mix(weights, g.input(f"source_v{layer}"), f"{block}.1.EncDecAttention"))
            if chosen := [head % heads for head in alignment_heads if head // heads == layer]:
                aligning.append(g("Gather", by_row(weights), chosen, axis=1))
            x = self._feed_forward(g, x, f"{block}.2")
        attention = g("ReduceMean", g("Concat", *aligning, axis=1), [1], keepdims=0)
        # T5 scales its output down because it shares the input embeddings.
        scale = np.float32(self.embeddings().shape[1] ** -0.5)
        state = g("Mul", self._norm(g, x, "decoder.final_layer_norm"), scale)
        g.save(path, {"state": state, "attention": attention, **outputs})

    def _project(self, g: Graph, x: Value, layer: str, unit: str, parts: Sequence[str]) -> Value:
        weights = np.concatenate([self._weight(f"{layer}.{unit}.{p}.weight") for p in parts])
        return g.linear(self._norm(g, x, f"{layer}.layer_norm"), weights)

    def _feed_forward(self, g: Graph, x: Value, layer: str) -> Value:
        wide = self._project(g, x, layer, "DenseReluDense", ["wi"])
        narrowing = self._weight(f"{layer}.DenseReluDense.wo.weight")
        return g("Add", x, g.linear(wide, narrowing, rectify=True))

    def _norm(self, g: Graph, x: Value, name: str) -> Value:
        return g("RMSNormalization", x, self._weight(f"{name}.weight"), epsilon=self._epsilon)

    def _position_bias(self, stack: str, buckets: NDArray[np.int64]) -> Floats:
        name = f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        return self._weight(name)[buckets].T


def _bucket(distances: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Half of the buckets hold one distance each; the others widen logarithmically."""
    exact = count // 2
    share = np.log(np.maximum(distances, exact) / exact) / np.log(FARTHEST / exact)
    far = np.minimum(exact + (share * (count - exact) + 1e-6).astype(np.int64), count - 1)
    return np.where(distances < exact, distances, far)
