"""Marian, as transformers has it: normalised after each unit, with biases throughout."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

import numpy as np

from assistant.mt.embedded.graph import Floats, Graph, Value
from assistant.mt.embedded.network import FARTHEST, Shape
from assistant.mt.embedded.transformer import Transformer, Unit

_NAMES = {"own": "self_attn", "source": "encoder_attn", "feed": "final"}
_PARTS = {"q": "q_proj", "k": "k_proj", "v": "v_proj", "o": "out_proj"}
_ACTIVATIONS = ("relu", "swish", "silu", "gelu")
_EPSILON = 1e-5


class Marian(Transformer):
    def __init__(
        self, settings: Mapping[str, Any], weight: Callable[[str], Floats], names: Container[str]
    ) -> None:
        """`names` are those of the checkpoint's weights."""
        super().__init__(weight)
        self._names, width = names, settings["d_model"]
        self.encoder_shape, self.shape = (
            Shape(settings[f"{stack}_layers"], heads, width // heads)
            for stack in ("encoder", "decoder")
            for heads in [settings[f"{stack}_attention_heads"]]
        )
        self.scale: float = width**0.5 if settings.get("scale_embedding") else 1.0
        self.shares_embeddings: bool = settings.get("share_encoder_decoder_embeddings", True)
        self._is_tied = settings.get("tie_word_embeddings", True)
        self._activation = settings.get("activation_function", "gelu")
        if self._activation not in _ACTIVATIONS:
            raise ValueError(f"its activation, {self._activation}, is not one of Marian's")

    def embeddings(self, stack: str) -> Floats:
        """Of weights that are tied, a file may keep any one."""
        names = [f"model.{stack}.embed_tokens.weight"]
        if self.shares_embeddings:
            names = ["model.shared.weight", *names, "model.encoder.embed_tokens.weight"]
        if self._is_tied and (self.shares_embeddings or stack == "decoder"):
            names.append("lm_head.weight")
        return self._weight(next((name for name in names if name in self._names), names[0]))

    def output_layer(self) -> tuple[Floats, Floats]:
        rows = self.embeddings("decoder") if self._is_tied else self._weight("lm_head.weight")
        if "final_logits_bias" not in self._names:
            return rows, np.zeros(len(rows), np.float32)
        return rows, self._weight("final_logits_bias").ravel()

    def _project(self, g: Graph, x: Value, units: Sequence[Unit], parts: str) -> Value:
        def weight(unit: Unit, part: str, kind: str) -> Floats:
            found = self._weight(f"{_place(unit)}.{_NAMES[unit.kind]}.{_PARTS[part]}.{kind}")
            size = (self.encoder_shape if unit.stack == "encoder" else self.shape).head_size
            return found * np.float32(size**-0.5) if part == "q" else found

        weights, bias = (
            np.concatenate([weight(unit, part, kind) for unit in units for part in parts])
            for kind in ("weight", "bias")
        )
        return g("Add", g.linear(x, weights), bias)

    def _feed(self, g: Graph, x: Value, unit: Unit) -> Value:
        def dense(x: Value, name: str, *, rectify: bool = False) -> Value:
            weights, bias = self._pair(f"{_place(unit)}.{name}")
            return g("Add", g.linear(x, weights, rectify=rectify), bias)

        wide = dense(x, "fc1")
        if self._activation == "relu":
            return dense(wide, "fc2", rectify=True)
        is_gelu = self._activation == "gelu"
        return dense(g("Gelu", wide) if is_gelu else g("QuickGelu", wide, alpha=1.0), "fc2")

    def _leave(self, g: Graph, x: Value, change: Value, unit: Unit) -> Value:
        norm = self._pair(f"{_place(unit)}.{_NAMES[unit.kind]}_layer_norm")
        return g("LayerNormalization", g("Add", x, change), *norm, epsilon=_EPSILON)

    def _age_bias(self) -> Floats:
        return np.zeros((1, FARTHEST + 1), np.float32)

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._weight(f"{name}.weight"), self._weight(f"{name}.bias")


def _place(unit: Unit) -> str:
    return f"model.{unit.stack}.layers.{unit.layer}"
