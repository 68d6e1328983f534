"""Effort as an SVG picture: a column for each measure, by origin above and over time below."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from assistant.formats.svg import Inks, picture, ticks
from assistant.model.effort import EffortReport, Start, Sum

_NAMES, _FIGURES, _GAP = 250, 46, 26  # widths
_HEAD, _ROW, _PLOT = 32, 26, 130  # heights
_MEASURES: list[tuple[Callable[[Sum], float | None], int]] = [  # and their decimals
    (lambda own: own.words_an_hour, 0),
    (lambda own: own.keys_a_word, 1),
    (lambda own: own.hter, 1),
]


class Legend(NamedTuple):
    """The picture's words, in the reader's language."""

    measures: tuple[str, str, str]  # words an hour, keys a word and HTER
    by_start: str
    starts: Mapping[Start, str]
    over_time: str
    run: str  # what a point stands for
    figure: Callable[[float, int], str]
    moment: Callable[[float], str]


def effort_chart(report: EffortReport, legend: Legend, inks: Inks, width: int = 1040) -> bytes:
    panel = (width - _NAMES) // len(_MEASURES)
    lower = _HEAD + _ROW * len(report.by_start) + 14
    names = enumerate(legend.starts[start] for start in report.by_start)
    parts = [f'<g fill="{inks.text}">', _heading(legend.by_start, 0)]
    parts += (_text(name, 0, _HEAD + at * _ROW + 14) for at, name in names)
    parts += _heading(legend.over_time, lower), _text(legend.run, 0, lower + _HEAD + 8)
    for at, ((measure, decimals), name) in enumerate(zip(_MEASURES, legend.measures, strict=True)):
        parts += f'<g transform="translate({_NAMES + at * panel} 0)">', _heading(name, 0)
        values = list(map(measure, report.by_start.values()))
        parts += _bars(values, decimals, panel - _GAP, legend, inks)
        parts += f'<g transform="translate(0 {lower})">', _heading(name, 0)
        parts += _curve(report.over_time, measure, panel - _GAP, legend, inks)
        parts.append("</g></g>")
    return picture(width, lower + _HEAD + _PLOT + 30, inks.ground, [*parts, "</g>"])


def _bars(
    values: Sequence[float | None], decimals: int, width: int, legend: Legend, inks: Inks
) -> Iterator[str]:
    most = max(filter(None, values), default=1)
    for row, value in enumerate(values):
        top, length = _HEAD + row * _ROW + 2, round((width - _FIGURES) * (value or 0) / most, 1)
        yield f'<path d="M0 {top}H{length}v16H0z" fill="{inks.bar}"/>'
        shown = "–" if value is None else legend.figure(value, decimals)
        yield _text(shown, length + 6 * bool(length), top + 12)


def _curve(
    runs: Sequence[Sum],
    measure: Callable[[Sum], float | None],
    width: int,
    legend: Legend,
    inks: Inks,
) -> Iterator[str]:
    """The runs stand evenly, so that nights and weekends take no room."""
    values = {at: value for at, run in enumerate(runs) if (value := measure(run)) is not None}
    up = ticks(0, max([1, *values.values()]), 4)

    def x(at: int) -> float:
        return round(_FIGURES + 4 + (width - _FIGURES - 8) * at / max(len(runs) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_HEAD + 4 + _PLOT * (1 - value / up[-1]), 1)

    for tick in up:
        yield f'<path d="M{_FIGURES} {y(tick)}H{width}" stroke="{inks.track}"/>'
        yield _text(legend.figure(tick, int(up[1] < 1)), _FIGURES - 6, y(tick) + 4, "end")
    line = " ".join(f"{x(at)},{y(value)}" for at, value in values.items())
    yield f'<polyline points="{line}" fill="none" stroke="{inks.line}" stroke-width="2"/>'
    for at, value in values.items():
        yield f'<circle cx="{x(at)}" cy="{y(value)}" r="3" fill="{inks.line}"/>'
    ends = zip((runs[0], *runs[1:][-1:]), (_FIGURES, width), ("start", "end"), strict=False)
    yield from (_text(legend.moment(run.until), at, y(0) + 18, end) for run, at, end in ends)


def _heading(words: str, top: int) -> str:
    return f'<text y="{top + 20}" font-weight="bold">{escape(words)}</text>'


def _text(words: str, x: float, y: float, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
