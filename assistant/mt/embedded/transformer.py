"""The graphs that `network` runs, for any encoder and decoder with attention."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from assistant.mt.embedded.graph import Floats, Graph, Value
from assistant.mt.embedded.network import BLOCKED, Shape


class Unit(NamedTuple):
    """A part of a layer, whose output is added to its input."""

    stack: Literal["encoder", "decoder"]
    layer: int
    kind: Literal["own", "source", "feed"]  # what it attends to, if it does


class Transformer(ABC):
    """An architecture says where its weights are, where it normalises, and how it sees order."""

    shape: Shape
    encoder_shape: Shape

    def __init__(self, weight: Callable[[str], Floats]) -> None:
        self._weight = weight

    def write_encoder(self, path: Path) -> None:
        """One sentence at a time: it has rows enough to be efficient, and needs no padding."""
        g, (layers, heads, size) = Graph(), self.encoder_shape
        x = g.input("words")
        bias = self._encoder_bias(g)
        for layer in range(layers):
            own = Unit("encoder", layer, "own")
            packed = self._project(g, self._enter(g, x, own), [own], "qkv")
            by_head = g("Transpose", g("Reshape", packed, [-1, 3 * heads, size]), perm=[1, 0, 2])
            q, k, v = g.several(3, "Split", by_head, num_outputs=3)
            scores = g("FusedMatMul", q, k, transB=1)
            weights = g("Softmax", g("Add", scores, bias) if bias else scores)
            mixed = g("Transpose", g("MatMul", weights, v), perm=[1, 0, 2])
            mixed = g("Reshape", mixed, [-1, heads * size])
            x = self._leave(g, x, self._project(g, mixed, [own], "o"), own)
            x = self._feed_forward(g, x, Unit("encoder", layer, "feed"))
        x = self._finish(g, x, "encoder")
        units = [Unit("decoder", layer, "source") for layer in range(self.shape.layers)]
        outputs = {}
        for name, order in (("k", [1, 2, 3, 0]), ("v", [1, 2, 0, 3])):
            projected = self._project(g, x, units, name)
            outputs[name] = g("Transpose", g("Reshape", projected, [-1, *self.shape]), perm=order)
        g.save(path, outputs)

    def write_decoder(self, path: Path, alignment_heads: Sequence[int] | None) -> None:
        """One step for every live hypothesis of a batch. `network.Decoding` explains the inputs.

        Its attention is the mean of those heads. With None it is that of every head, apart.
        """
        g, (layers, heads, size) = Graph(), self.shape
        x = g.input("words")
        seats, rows, nodes, ages = (
            g.input(name, np.int64) for name in ("seats", "rows", "nodes", "ages")
        )
        padding = g.input("padding")
        table = np.pad(self._age_bias(), ((0, 0), (0, 1)), constant_values=BLOCKED)
        bias = g("Transpose", g("Gather", table, ages, axis=1), perm=[1, 0, 2, 3])

        def seated(queries: Value) -> Value:
            return g("Gather", g("Reshape", queries, [-1, size]), seats)

        def by_row(seated_values: Value) -> Value:
            return g("Gather", g("Flatten", seated_values, axis=3), rows)

        def mix(x: Value, weights: Value, values: Value, unit: Unit) -> Value:
            mixed = g("Flatten", by_row(g("MatMul", weights, values)))
            return self._leave(g, x, self._project(g, mixed, [unit], "o"), unit)

        outputs: dict[str, Value] = {}
        aligning = []
        for layer in range(layers):
            own, source = Unit("decoder", layer, "own"), Unit("decoder", layer, "source")
            packed = self._project(g, self._enter(g, x, own), [own], "qkv")
            by_head = g("Reshape", packed, [-1, 3 * heads, size])
            q, *new = g.several(3, "Split", by_head, axis=1, num_outputs=3)
            k, v = (
                g("ScatterND", g.input(f"own_{name}{layer}"), nodes, update)
                for name, update in zip("kv", new, strict=True)
            )
            outputs |= {f"new_k{layer}": k, f"new_v{layer}": v}
            weights = g("Softmax", g("Add", g("FusedMatMul", seated(q), k, transB=1), bias))
            x = mix(x, weights, v, own)

            q = self._project(g, self._enter(g, x, source), [source], "q")
            scores = g("MatMul", seated(q), g.input(f"source_k{layer}"))
            weights = g("Softmax", g("Add", scores, padding))
            x = mix(x, weights, g.input(f"source_v{layer}"), source)
            wanted = alignment_heads or range(layers * heads)
            if chosen := [head % heads for head in wanted if head // heads == layer]:
                aligning.append(g("Gather", by_row(weights), chosen, axis=1))
            x = self._feed_forward(g, x, Unit("decoder", layer, "feed"))
        attention = g("Concat", *aligning, axis=1)
        if alignment_heads:
            attention = g("ReduceMean", attention, [1], keepdims=0)
        g.save(path, {"state": self._finish(g, x, "decoder"), "attention": attention, **outputs})

    def _feed_forward(self, g: Graph, x: Value, unit: Unit) -> Value:
        return self._leave(g, x, self._feed(g, self._enter(g, x, unit), unit), unit)

    @abstractmethod
    def _project(self, g: Graph, x: Value, units: Sequence[Unit], parts: str) -> Value:
        """By the q, k, v or o matrices of these units, side by side."""

    @abstractmethod
    def _feed(self, g: Graph, x: Value, unit: Unit) -> Value: ...

    @abstractmethod
    def _age_bias(self) -> Floats:
        """By head, or one row for all, and by how many steps ago a token was written."""

    def _encoder_bias(self, g: Graph) -> Value | None:
        return None

    def _enter(self, g: Graph, x: Value, unit: Unit) -> Value:
        return x

    def _leave(self, g: Graph, x: Value, change: Value, unit: Unit) -> Value:
        return g("Add", x, change)

    def _finish(self, g: Graph, x: Value, stack: str) -> Value:
        return x
