"""An evaluation as an SVG picture: a panel for each metric, and a bar for each system."""

from collections.abc import Iterator, Mapping
from html import escape

from assistant.formats.encoding import writable
from assistant.formats.svg import Inks, picture
from assistant.model.evaluation import Evaluation, Figure, Metric

_PANEL, _NAMES, _FIGURES = 450, 130, 100  # a panel's width, and that of its two ends
_HEAD, _ROW, _GAP = 28, 24, 16
_LONGEST_NAME = 19


def bar_chart(
    evaluation: Evaluation,
    titles: Mapping[Metric, str],
    inks: Inks,
    columns: int = 2,
    point: str = ".",
) -> bytes:
    """The bars run from 0 to 100, and a line spans the interval of each."""
    metrics, tall = evaluation.metrics, _HEAD + _ROW * len(evaluation.figures) + _GAP
    width, height = columns * _PANEL, -(-len(metrics) // columns) * tall
    parts = []
    for at, metric in enumerate(metrics):
        figures = {name: own.get(metric) for name, own in evaluation.figures.items()}
        corner = f"{at % columns * _PANEL + 8} {at // columns * tall}"
        parts.append(f'<g transform="translate({corner})" fill="{inks.text}">')
        parts.append(f'<text y="20" font-weight="bold">{escape(titles[metric])}</text>')
        parts += *_bars(figures, inks, point), "</g>"
    return picture(width, height, inks.ground, parts)


def _bars(figures: Mapping[str, Figure | None], inks: Inks, point: str) -> Iterator[str]:
    length = _PANEL - _NAMES - _FIGURES - _GAP
    most = max([100, *(figure.score + figure.margin for figure in figures.values() if figure)])

    def x(score: float) -> float:
        return round(_NAMES + length * min(max(score, 0), most) / most, 1)

    for row, (name, figure) in enumerate(figures.items()):
        top = _HEAD + row * _ROW + 4
        name = " ".join(writable(name).split())
        short = name if len(name) <= _LONGEST_NAME else f"{name[:10]}…{name[-8:]}"
        yield f'<text y="{top + 12}">{escape(short)}</text>'
        yield f'<path d="M{_NAMES} {top}H{x(most)}v16H{_NAMES}z" fill="{inks.track}"/>'
        value = str(figure or "–").replace(".", point)
        yield f'<text x="{x(most) + 8}" y="{top + 12}">{value}</text>'
        if figure:
            low, high = x(figure.score - figure.margin), x(figure.score + figure.margin)
            yield f'<path d="M{_NAMES} {top}H{x(figure.score)}v16H{_NAMES}z" fill="{inks.bar}"/>'
            whisker = f"M{low} {top + 4}v8M{low} {top + 8}H{high}M{high} {top + 4}v8"
            yield f'<path d="{whisker}" fill="none" stroke="{inks.text}"/>'
