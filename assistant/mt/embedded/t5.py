"""T5: normalised before each unit, no biases, and attention that is biased by distance."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.mt.embedded.graph import Floats, Graph, Value
from assistant.mt.embedded.network import FARTHEST, Shape
from assistant.mt.embedded.transformer import Transformer, Unit

_NAMES = {"own": "SelfAttention", "source": "EncDecAttention", "feed": "DenseReluDense"}


class T5(Transformer):
    def __init__(self, settings: Mapping[str, Any], weight: Callable[[str], Floats]) -> None:
        super().__init__(weight)
        self.shape = Shape(settings["num_layers"], settings["num_heads"], settings["d_kv"])
        self.encoder_shape = self.shape
        self._buckets: int = settings["relative_attention_num_buckets"]
        self._epsilon: float = settings["layer_norm_epsilon"]

    def embeddings(self) -> Floats:
        return self._weight("shared.weight")

    def _project(self, g: Graph, x: Value, units: Sequence[Unit], parts: str) -> Value:
        return g.linear(x, np.concatenate([self._matrix(u, p) for u in units for p in parts]))

    def _feed(self, g: Graph, x: Value, unit: Unit) -> Value:
        wide = g.linear(x, self._matrix(unit, "wi"))
        return g.linear(wide, self._matrix(unit, "wo"), rectify=True)

    def _enter(self, g: Graph, x: Value, unit: Unit) -> Value:
        return self._norm(g, x, f"{_place(unit)}.layer_norm")

    def _finish(self, g: Graph, x: Value, stack: str) -> Value:
        x = self._norm(g, x, f"{stack}.final_layer_norm")
        if stack == "encoder":
            return x
        # T5 scales its output down because it shares the input embeddings.
        return g("Mul", x, np.float32(self.embeddings().shape[1] ** -0.5))

    def _encoder_bias(self, g: Graph) -> Value:
        offsets, half = np.arange(-FARTHEST, FARTHEST + 1), self._buckets // 2
        table = self._position_bias("encoder", _bucket(abs(offsets), half) + half * (offsets > 0))
        return g("Gather", table, g.input("offsets", np.int64), axis=1)

    def _age_bias(self) -> Floats:
        return self._position_bias("decoder", _bucket(np.arange(FARTHEST + 1), self._buckets))

    def _matrix(self, unit: Unit, part: str) -> Floats:
        return self._weight(f"{_place(unit)}.{_NAMES[unit.kind]}.{part}.weight")

    def _norm(self, g: Graph, x: Value, name: str) -> Value:
        return g("RMSNormalization", x, self._weight(f"{name}.weight"), epsilon=self._epsilon)

    def _position_bias(self, stack: str, buckets: NDArray[np.int64]) -> Floats:
        name = f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        return self._weight(name)[buckets].T


def _place(unit: Unit) -> str:
    kinds = ("own", "feed") if unit.stack == "encoder" else ("own", "source", "feed")
    return f"{unit.stack}.block.{unit.layer}.layer.{kinds.index(unit.kind)}"


def _bucket(distances: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Half of the buckets hold one distance each; the others widen logarithmically."""
    exact = count // 2
    share = np.log(np.maximum(distances, exact) / exact) / np.log(FARTHEST / exact)
    far = np.minimum(exact + (share * (count - exact) + 1e-6).astype(np.int64), count - 1)
    return np.where(distances < exact, distances, far)
