"""The bullets and numbers that Word puts before paragraphs."""

import re

from assistant.formats.office.looks import value
from assistant.formats.office.outline import attribute, whole
from assistant.formats.package import Element, child
from assistant.model.shape import BULLET

_ROMAN = "m cm d cd c xc l xl x ix v iv i", (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)


class Numbering:
    """Asked for each paragraph in order, it counts."""

    def __init__(self, root: Element | None) -> None:
        elements = [] if root is None else list(root)
        self._schemes = {
            attribute(scheme, "abstractNumId"): {whole(attribute(e, "ilvl")): e for e in levels}
            for scheme in elements
            if (levels := scheme.findall("{*}lvl"))
        }
        self._lists = {attribute(each, "numId"): each for each in elements}
        self._counts: dict[str, dict[int, int]] = {}  # lists of one scheme count together
        self._begun: set[str] = set()

    def marker(self, list_id: str, level: int) -> str:
        own = self._lists.get(list_id)
        scheme = value(child(own, "abstractNumId")) or ""
        levels = self._schemes.get(scheme, {})
        if own is None or level not in levels:
            return ""
        counts = self._counts.setdefault(scheme, {})
        if list_id not in self._begun:
            self._begun.add(list_id)
            for change in own.iterfind("{*}lvlOverride"):
                if start := value(child(change, "startOverride")):
                    counts[whole(attribute(change, "ilvl"))] = whole(start) - 1

        def first(at: int) -> int:
            return whole(value(child(levels.get(at), "start")))

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _written(counts.get(at, first(at)), value(child(levels.get(at), "numFmt")) or "")

        counts[level] = counts.get(level, first(level) - 1) + 1
        for deeper in [at for at in counts if at > level]:
            del counts[deeper]
        if value(child(levels[level], "numFmt")) == "bullet":
            return BULLET  # its own sign needs its own font
        return re.sub("%([1-9])", written, value(child(levels[level], "lvlText")) or "")[:40]


def _written(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number < 1000:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman") and 0 < number < 4000:
        text = ""
        for sign, worth in zip(_ROMAN[0].split(), _ROMAN[1], strict=True):
            times, number = divmod(number, worth)
            text += sign * times
    else:
        text = "" if style == "none" else str(number)
    return text.upper() if style.startswith("upper") else text
