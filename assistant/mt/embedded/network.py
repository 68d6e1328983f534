"""Runs a converted model: encodes sentences, then scores the next token of many hypotheses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]

FARTHEST = 128  # positions further apart than this look alike to the model
BLOCKED = -1e9  # added to a score, it takes the score out of a softmax
BEST_TOKENS = 6

_NEVER = -(10**6)  # the step at which a node was written, for a hypothesis that does not own it
_GROWTH = 16


class Shape(NamedTuple):
    layers: int
    heads: int
    head_size: int


class Scores(NamedTuple):
    """One row for each hypothesis. A column is a token's place in its sentence's shortlist."""

    all: Floats  # log probabilities
    best: list[list[float]]
    best_columns: list[list[int]]
    attention: Floats  # on the source tokens
    states: Floats | None = None  # the decoder's last


class Network:
    """One whose attention knows how far apart two tokens are, as T5's does."""

    def __init__(self, folder: Path, shape: Shape, output: str, threads: int) -> None:
        self.shape = shape
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
        self.encoder, self.decoder, self.output = (
            open_session(folder / f"{name}.onnx", threads)
            for name in ("encoder", "decoder", output)
        )

    def embed(self, tokens: Any) -> Floats:
        vectors: Floats = self._embeddings[tokens].astype(np.float32)
        return vectors

    def words(self, tokens: Sequence[int], places: ArrayLike) -> Floats:
        """What the graphs read of tokens at these places of their sentence."""
        return self.embed(tokens)

    def likeness(self, tokens: Sequence[int], others: Sequence[int]) -> Floats:
        """The cosines of their embeddings: words lie close to their usual translations."""
        ours, theirs = (
            vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
            for vectors in (self._meanings(tokens), self._meanings(others))
        )
        cosines: Floats = ours @ theirs.T
        return cosines

    def encode(self, tokens: Sequence[int]) -> list[Floats]:
        """The keys and values that the decoder attends to."""
        positions = np.arange(len(tokens), dtype=np.int64)
        offsets = np.clip(positions - positions[:, None], -FARTHEST, FARTHEST) + FARTHEST
        return list(self.encoder.run(None, {"words": self.embed(tokens), "offsets": offsets}))

    def _meanings(self, tokens: Sequence[int]) -> Floats:
        return self.embed(list(tokens))


class SinusoidalNetwork(Network):
    """One that adds each token's place to its embedding, as Marian does."""

    def __init__(self, folder: Path, shape: Shape, scale: float, threads: int) -> None:
        super().__init__(folder, shape, "output", threads)
        self._scale, width = scale, shape.heads * shape.head_size
        self._frequencies = 1e4 ** -(np.arange(0, width, 2) / width)
        self._centre = np.load(folder / "centre.npy")

    def words(self, tokens: Sequence[int], places: ArrayLike) -> Floats:
        angles = np.multiply.outer(places, self._frequencies)
        waves = np.concatenate([np.sin(angles), np.cos(angles)], axis=-1, dtype=np.float32)
        return np.asarray(self.embed(tokens) * self._scale + waves, np.float32)

    def encode(self, tokens: Sequence[int]) -> list[Floats]:
        return list(self.encoder.run(None, {"words": self.words(tokens, np.arange(len(tokens)))}))

    def _meanings(self, tokens: Sequence[int]) -> Floats:
        """What all embeddings share would make any two look alike."""
        return np.asarray(super()._meanings(tokens) - self._centre)


class Decoding:
    """The decoder's memory for one batch of sentences.

    A sentence's hypotheses form a tree, and its cache holds each node of the tree once. A
    hypothesis sees its own ancestors through a mask, so nothing is copied when the beam is
    reordered, and a node that no hypothesis needs is written over. Matrix products run on the live
    hypotheses alone (`rows`); attention runs on them seated by sentence (`seats`).
    """

    def __init__(
        self, network: Network, sources: Sequence[list[int]], extras: Sequence[list[int]]
    ) -> None:
        """`extras` are the tokens that each sentence adds to the shortlist."""
        self._network = network
        layers, heads, size = network.shape
        count, longest = len(sources), max(map(len, sources))
        self._source_keys = np.zeros((layers, count, heads, size, longest), np.float32)
        self._source_values = np.zeros((layers, count, heads, longest, size), np.float32)
        self._padding = np.full((count, 1, 1, longest), BLOCKED, np.float32)
        widest = max(1, *map(len, extras))
        self._extras = np.zeros((count, widest, heads * size), np.float32)
        self._extras_padding = np.full((count, widest), BLOCKED, np.float32)
        for slot, (tokens, extra) in enumerate(zip(sources, extras, strict=True)):
            keys, values = network.encode(tokens)
            self._source_keys[:, slot, :, :, : len(tokens)] = keys
            self._source_values[:, slot, :, : len(tokens)] = values
            self._padding[slot, ..., : len(tokens)] = 0
            self._extras[slot, : len(extra)] = network.embed(extra)
            self._extras_padding[slot, : len(extra)] = 0
        self._own = np.zeros((2, layers, count, heads, _GROWTH, size), np.float32)
        self._written = np.full((count, _GROWTH), _NEVER, np.int64)  # by hypothesis and node
        self._slots = np.arange(count)  # by sentence; live ones keep to the first slots
        self._live = count
        self._step = 0
        self._binding = network.decoder.io_binding()
        self._bind_caches()

    def step(self, sentences: list[int], parents: list[int], tokens: list[int]) -> Scores:
        """Extends hypotheses, grouped by sentence. A parent is a row of the step before."""
        owners = np.array(sentences)
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        self._close_up(owners[starts])
        row_numbers = np.arange(len(owners))
        group = np.searchsorted(starts, row_numbers, side="right") - 1
        ranks = row_numbers - starts[group]
        slots, width = self._slots[owners], int(ranks.max()) + 1

        self._written = self._written[parents]
        in_use = np.maximum.reduceat(self._written, starts) >= 0
        if (in_use.sum(axis=1)[group] + ranks).max() >= in_use.shape[1]:
            in_use = np.pad(in_use, ((0, 0), (0, _GROWTH)))
            self._grow()
        nodes = np.argsort(in_use, axis=1, kind="stable")[group, ranks]
        self._written[row_numbers, nodes] = self._step

        heads = np.arange(self._network.shape.heads)
        ages = np.zeros((self._live, width, in_use.shape[1]), np.int64)
        ages[slots, ranks] = np.minimum(self._step - self._written, FARTHEST) + (self._written < 0)
        seats = np.zeros((self._live, len(heads), width), np.int64)
        seats[slots, :, ranks] = row_numbers[:, None] * len(heads) + heads
        addresses = np.empty((len(owners), len(heads), 3), np.int64)
        addresses[..., 0], addresses[..., 1] = slots[:, None], heads
        addresses[..., 2] = nodes[:, None]
        self._step += 1
        state, attention = self._run(
            words=self._network.words(tokens, self._step - 1),
            seats=seats,
            rows=(slots[:, None] * len(heads) + heads) * width + ranks[:, None],
            nodes=addresses,
            ages=ages,
        )
        scores, best, columns = self._scores(owners, state)
        return Scores(scores, best.tolist(), columns.tolist(), attention, state)

    def _scores(self, owners: NDArray[np.int64], state: Floats) -> list[NDArray[Any]]:
        extra = (self._extras[owners] @ state[:, :, None])[:, :, 0] + self._extras_padding[owners]
        return list(self._network.output.run(None, {"state": state, "extra": extra}))

    def _run(self, **inputs: NDArray[Any]) -> list[Floats]:
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        for name in ("state", "attention"):
            self._binding.bind_output(name)
        self._network.decoder.run_with_iobinding(self._binding)
        results = self._binding.get_outputs_as_ortvaluevector()
        return [results[index].numpy().copy() for index in range(2)]

    def _close_up(self, live: NDArray[np.int64]) -> None:
        """Moves the last sentences into the slots of those that have ended."""
        if len(live) == self._live:
            return
        self._live = len(live)
        holes = set(range(self._live)).difference(self._slots[live].tolist())
        for sentence in live[self._slots[live] >= self._live]:
            old, new = self._slots[sentence], holes.pop()
            for cache in (self._source_keys, self._source_values, *self._own, self._padding[None]):
                cache[:, new] = cache[:, old]
            self._slots[sentence] = new
        self._bind_caches()

    def _grow(self) -> None:
        old = self._own[:, :, : self._live]
        *outer, nodes, size = old.shape
        self._own = np.zeros((*outer, nodes + _GROWTH, size), np.float32)
        self._own[..., :nodes, :] = old
        self._written = np.pad(self._written, ((0, 0), (0, _GROWTH)), constant_values=_NEVER)
        self._bind_caches()

    def _bind_caches(self) -> None:
        """Binding a cache as both input and output makes the graph update it in place."""
        bind = self._binding
        for name in ("state", "attention"):  # outputs come back in the order first bound
            bind.bind_output(name)
        bind.bind_cpu_input("padding", self._padding[: self._live])
        for layer in range(self._network.shape.layers):
            bind.bind_cpu_input(f"source_k{layer}", self._source_keys[layer, : self._live])
            bind.bind_cpu_input(f"source_v{layer}", self._source_values[layer, : self._live])
            for name, cache in zip("kv", self._own[:, layer, : self._live], strict=True):
                place = ("cpu", 0, np.float32, cache.shape, cache.ctypes.data)
                bind.bind_input(f"own_{name}{layer}", *place)
                bind.bind_output(f"new_{name}{layer}", *place)


def open_session(path: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # shapes differ at every step
    options.log_severity_level = 3
    # Idle threads help with a lone sentence, but must not spin while batches need the cores.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "15")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
