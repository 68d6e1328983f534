"""What the charts share."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Inks(NamedTuple):
    ground: str = "white"
    text: str = "#1c2230"
    track: str = "#e1e4ea"
    bar: str = "#7f9fe6"
    line: str = "#2a57c4"


def picture(width: int, height: int, ground: str, parts: Iterable[str]) -> bytes:
    size = f'width="{width}" height="{height}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="12">'
    )
    return "\n".join([head, f'<rect {size} fill="{ground}"/>', *parts, "</svg>\n"]).encode()


def ticks(least: float, most: float, count: int = 5) -> list[float]:
    """Round numbers that enclose both."""
    rough = max(most - least, 0.1) / count
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(least / step)
    return [round(n * step, 6) for n in range(first, max(math.ceil(most / step), first + 1) + 1)]
