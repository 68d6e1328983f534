"""Fits the sentence aligner's weights to the development sets, and writes them to the resources.

The weights make the known alignments as probable as can be (a conditional random field), so a
bead's confidence is a probability. The sentence encoder must be installed.
"""

import tomllib

import numpy as np
from scipy.optimize import minimize

from assistant.alignment.sentences.aligner import WEIGHTS, last_pass
from assistant.alignment.sentences.lattice import SHAPES, Lattice
from assistant.alignment.sentences.meaning import Meaning
from assistant.alignment.sentences.side import Side
from assistant.mt.catalogue import sentence_encoder
from assistant.mt.encoder.encoder import Encoder
from sentence_sets import Case, development

_SHRINKING = 0.5
# Few development beads turn on structure, so its weights shrink towards these and not towards 0.
_EXPECTED = {"one block ends": -1.5, "joined blocks": -1.5, "other context": -1.5}
_NUDGE = 1e-3


class Lesson:
    def __init__(self, case: Case, encode=None) -> None:
        source, target = Side(case.source), Side(case.target)
        meaning = encode and Meaning(encode(source.texts), encode(target.texts))
        last = last_pass(source, target, None, meaning)
        self.band, tiles = last.band, list(last.signs(SHAPES, meaning))
        self.names = list(tiles[0][1])
        self.signs = np.zeros((len(self.names), len(SHAPES), self.band.size), np.float32)
        for cells, signs in tiles:
            for table, sign in zip(self.signs, signs.values(), strict=True):
                table[:, cells] = sign
        self.known = self._totals(case)

    def lattice(self, weights: np.ndarray) -> Lattice:
        scores = np.tensordot(weights[:-1].astype(np.float32), self.signs, 1)
        return Lattice(self.band, scores, weights[-1])

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        lattice = self.lattice(weights)
        chances, total = lattice.chances()
        nudged = Lattice(self.band, lattice.scores, weights[-1] + _NUDGE).chances()[1]
        expected = np.r_[np.tensordot(self.signs, chances, 2), (nudged - total) / _NUDGE]
        return total - weights @ self.known, expected - self.known

    def _totals(self, case: Case) -> np.ndarray:
        """Each sign's sum, and the number of gaps, on the way nearest to the known one."""
        scores = np.zeros(self.signs.shape[1:], np.float32)
        rows, columns = self.band.rows, self.band.columns
        for ours, theirs in filter(all, case.gold):
            inside = np.flatnonzero((rows > ours[0]) & (rows <= ours[-1] + 1))
            for shape, (height, width) in enumerate(SHAPES):
                fits = (rows[inside] - height >= ours[0]) & (columns[inside] - width >= theirs[0])
                scores[shape, inside[fits & (columns[inside] <= theirs[-1] + 1)]] = (
                    height + width
                ) ** 2
        shapes, cells = Lattice(self.band, np.where(scores, scores, -9), -0.1).best()
        ends = np.stack([rows[cells], columns[cells]], axis=1)
        gaps = np.r_[ends - SHAPES[shapes], [[rows[-1], columns[-1]]]] - np.r_[[[0, 0]], ends]
        return np.r_[self.signs[:, shapes, cells].sum(axis=1), np.count_nonzero(gaps)]


def fit(lessons: list[Lesson], start: dict[str, float]) -> dict[str, float]:
    names = [*lessons[0].names, "gap"]
    first = np.array([start.get(name, 0.0) for name in names])
    # Signs differ in scale and go together; in these coordinates the search is short.
    curvature = np.eye(len(names)) * 2 * _SHRINKING
    curvature[-1, -1] = 100
    for lesson in lessons:
        chances, _ = lesson.lattice(first).chances()
        is_open = (chances > 0.01) & (chances < 0.99)
        signs = lesson.signs[:, is_open].astype(float)
        curvature[:-1, :-1] += signs * (chances * (1 - chances))[is_open] @ signs.T / 4
    axes = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def loss(step: np.ndarray) -> tuple[float, np.ndarray]:
        weights = first + axes @ step
        losses, slopes = zip(*(lesson.loss(weights) for lesson in lessons), strict=True)
        apart = weights - [_EXPECTED.get(name, 0) for name in names]
        return sum(losses) + _SHRINKING * apart @ apart, (
            sum(slopes) + 2 * _SHRINKING * apart
        ) @ axes

    best = minimize(loss, 0 * first, jac=True, method="L-BFGS-B", options={"ftol": 5e-5})
    print(f"Loss {best.fun:.0f} after {best.nfev} steps")
    return dict(zip(names, (first + axes @ best.x).round(3).tolist(), strict=True))


def write(tables: dict[str, dict[str, float]]) -> None:
    lines = ["# What each sign counts for in a bead. Written by benchmarks/sentence_weights.py."]
    for kind, weights in tables.items():
        lines += ["", f"[{kind}]", *(f'"{name}" = {weight}' for name, weight in weights.items())]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    tables = tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
    for kind, encode in (("plain", None), ("encoder", Encoder(sentence_encoder().folder).encode)):
        tables[kind] = fit([Lesson(case, encode) for case in development()], tables[kind])
        write(tables)
