"""A replay's curves as an SVG picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from assistant.formats.svg import picture, ticks
from assistant.model.simulation import Point, Strategy

_WIDTH, _HEIGHT = 760, 440
_LEFT, _TOP, _RIGHT, _BOTTOM = 64, 24, 600, 388
_LINE = 15  # of a label
# Colour is never the only signal: each curve ends in its name.
_LOOKS = {
    Strategy.PLANNER: 'stroke="#2a57c4" stroke-width="3"',
    Strategy.SPLICED: 'stroke="#2a57c4" stroke-dasharray="2 3"',
    Strategy.ADAPTIVE: 'stroke="#7a3fb0" stroke-dasharray="7 4"',
    Strategy.ADAPTIVE_PLANNER: 'stroke="#7a3fb0" stroke-width="2"',
    Strategy.IDEAL_EDITOR: 'stroke="#b93128" stroke-width="2" stroke-dasharray="7 4"',
    Strategy.POST_EDITING: 'stroke="#b93128"',
    Strategy.ORACLE: 'stroke="#17734a"',
}
_OTHER_LOOK = 'stroke="#8a93a3"'


def plot(points: Sequence[Point]) -> bytes:
    across = ticks(0, max(point.keystrokes for point in points))
    up = ticks(min(point.ter for point in points), max(point.ter for point in points))

    def x(keystrokes: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * keystrokes / across[-1], 1)

    def y(ter: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (ter - up[0]) / (up[-1] - up[0]), 1)

    parts = []
    for tick in up:
        parts.append(f'<path d="M{_LEFT} {y(tick)}H{_RIGHT}" stroke="#e1e4ea"/>')
        parts.append(_text(f"{tick:g}", _LEFT - 8, y(tick) + 4, "end"))
    parts += (_text(f"{tick:g}", x(tick), _BOTTOM + 18, "middle") for tick in across)
    parts.append(_text("Keystrokes a segment", (_LEFT + _RIGHT) / 2, _BOTTOM + 40, "middle"))
    parts.append(_text("TER", _LEFT - 8, _TOP - 12, "end"))
    grouped = {strategy: list(found) for strategy, found in groupby(points, lambda p: p.strategy)}
    if level := grouped.get(Strategy.ADAPTIVE):  # it takes no keys, so it holds at any number
        level.append(level[0]._replace(keystrokes=across[-1]))
    curves = sorted((c for c in grouped.items() if c[1][1:]), key=lambda curve: -curve[1][-1].ter)
    rows = _spread([y(curve[-1].ter) for _, curve in curves])
    for (strategy, curve), row in zip(curves, rows, strict=True):
        look = _LOOKS.get(strategy, _OTHER_LOOK)
        line = " ".join(f"{x(point.keystrokes)},{y(point.ter)}" for point in curve)
        end = f"{x(curve[-1].keystrokes)} {y(curve[-1].ter)}"
        parts.append(f'<path d="M{end}L{_RIGHT + 16} {row}" stroke="#e1e4ea"/>')
        parts.append(f'<polyline points="{line}" fill="none" {look}/>')
        parts.append(f'<path d="M{_RIGHT + 18} {row}h20" {look}/>')
        parts.append(_text(strategy, _RIGHT + 44, row + 4, "start"))
    return picture(_WIDTH, _HEIGHT, "white", parts)


def _spread(rows: Sequence[float]) -> Iterator[float]:
    """Each at least a line below the one before."""
    last = -math.inf
    for row in rows:
        yield (last := max(row, last + _LINE))


def _text(words: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="#1c2230">{words}</text>'
