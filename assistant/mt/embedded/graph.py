"""Writing ONNX graphs as ordinary expressions, with int8 matrix products."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.float32]
Value = str  # the name of a tensor in the graph

_CONTRIBUTED = {"FusedMatMul", "MatMulIntegerToFloat", "QuickGelu"}
# Without VNNI, x86 adds pairs of uint8 x int8 products in 16 bits; 7-bit weights cannot overflow.
_WEIGHT_RANGE = 63


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type = np.float32) -> Value:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def __call__(self, operator: str, *operands: Any, **attributes: Any) -> Value:
        return self.several(1, operator, *operands, **attributes)[0]

    def several(self, count: int, operator: str, *operands: Any, **attributes: Any) -> list[Value]:
        """An operand that is not a value's name is a constant."""
        inputs = [o if isinstance(o, str) else self._constant(o) for o in operands]
        outputs = [f"{operator}{len(self._nodes)}.{index}" for index in range(count)]
        domain = "com.microsoft" if operator in _CONTRIBUTED else ""
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs

    def linear(self, rows: Value, weights: Floats, *, rectify: bool = False) -> Value:
        """`rows @ weights.T` in int8, after a ReLU if `rectify`.

        Each row has a scale of its own. One scale for the batch would let a sentence's outliers
        blur its neighbours, and make a draft depend on what it was batched with.
        """
        zero, steps = (0, 255) if rectify else (128, 127)  # below zero saturates: that is the ReLU
        peaks = self("ReduceMax", rows if rectify else self("Abs", rows), [1])
        peaks = self("Max", peaks, np.float32(1e-9))
        step = np.float32(1 / steps)
        levels = self("QuantizeLinear", self("Div", rows, peaks), step, np.uint8(zero))
        scales = np.maximum(np.abs(weights).max(axis=1), np.float32(1e-9)) / _WEIGHT_RANGE
        columns = np.rint(weights.T / scales).astype(np.int8)
        product = self("MatMulIntegerToFloat", levels, columns, step, scales, np.uint8(zero))
        return self("Mul", product, peaks)

    def save(self, path: Path, outputs: Mapping[str, Value]) -> None:
        names = {value: name for name, value in outputs.items()}
        for node in self._nodes:
            node.input[:] = [names.get(value, value) for value in node.input]
            node.output[:] = [names.get(value, value) for value in node.output]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=11)
        path.write_bytes(model.SerializeToString())

    def _constant(self, value: Any) -> Value:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
