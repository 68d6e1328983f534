"""Columns with a row for each word of some sentences."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]
Row = dict[str, float]
Columns = dict[str, Floats]

_REACH = (-3, -2, -1, 1, 2, 3)


def from_rows(rows: Iterable[Row]) -> Columns:
    rows = list(rows)
    names = set[str]().union(*rows)
    return {name: np.array([row.get(name, np.nan) for row in rows], np.float32) for name in names}


def matrix(columns: Columns, names: Sequence[str], size: int) -> Floats:
    found = np.full((size, len(names)), np.nan, np.float32)
    for at, name in enumerate(names):
        if name in columns:
            found[:, at] = columns[name]
    return found


def joined(parts: Sequence[Columns]) -> Columns:
    sizes = [max(map(len, part.values()), default=0) for part in parts]
    return {
        name: np.concatenate(
            [part.get(name, np.full(n, np.nan)) for part, n in zip(parts, sizes, strict=True)],
            dtype=np.float32,
        )
        for name in sorted(set[str]().union(*parts))
    }


def group_of(name: str) -> str:
    return name.partition(".")[0]


def owners_of(sizes: Sequence[int]) -> Numbers:
    """For each word, the index of its sentence."""
    return np.repeat(np.arange(len(sizes)), sizes)


def beside(name: str, values: Floats, owners: Numbers) -> Columns:
    """The values of the words on either side."""
    return {f"{name} {step:+}": _shifted(values, owners, step) for step in (-1, 1)}


def around(name: str, values: Floats, owners: Numbers) -> Columns:
    """Those, and the mean nearby and over the sentence: errors come in runs."""
    near = np.array([_shifted(values, owners, step) for step in _REACH])
    with np.errstate(invalid="ignore"):
        nearby = np.nansum(near, axis=0) / np.isfinite(near).sum(axis=0)
        whole = np.bincount(owners, np.nan_to_num(values)) / np.bincount(owners, ~np.isnan(values))
    return beside(name, values, owners) | {f"{name} near": nearby, f"{name} mean": whole[owners]}


def _shifted(values: Floats, owners: Numbers, step: int) -> Floats:
    places = np.arange(len(values)) + step
    is_inside = (
        (places >= 0) & (places < len(values)) & (owners.take(places, mode="clip") == owners)
    )
    return np.where(is_inside, values.take(places, mode="clip"), np.nan)
