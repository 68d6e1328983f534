"""What styles say about text: whether it is hidden, and whether it is a heading."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.formats.office.looks import is_on, value
from assistant.formats.package import Element, child, namespace

_BODY_TEXT_LEVEL = "9"


class Style(NamedTuple):
    hidden: bool = False
    heading: bool = False


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements: dict[str | None, Element] = {}
        self._known: dict[str | None, Style] = {}
        self._hiding: dict[tuple[Element | None, Style], bool] = {}
        self._default_paragraph_style = None
        self._hidden_by_default = False
        if root is None:
            return
        w = namespace(root)
        self._hidden_by_default = bool(is_on(root.find("{*}docDefaults/*/{*}rPr/{*}vanish")))
        for style in root.iterchildren(w + "style"):
            self._elements[style.get(w + "styleId", "")] = style
            if style.get(w + "type") == "paragraph" and style.get(w + "default") in ("1", "true"):
                self._default_paragraph_style = style.get(w + "styleId")

    def of_paragraph(self, properties: Element | None) -> Style:
        style = self._style(value(child(properties, "pStyle")) or self._default_paragraph_style)
        level = value(child(properties, "outlineLvl"))
        return style if level is None else style._replace(heading=level != _BODY_TEXT_LEVEL)

    def inherited(self, properties: Element | None, path: str) -> str | None:
        """A setting of a paragraph, or else of its style."""
        id = value(child(properties, "pStyle")) or self._default_paragraph_style
        holders = (properties, *(child(style, "pPr") for style in self._lineage(id)))
        settings = (value(holder.find(path)) for holder in holders if holder is not None)
        return next(filter(None, settings), None)

    def hides(self, run_properties: Element | None, paragraph: Style) -> bool:
        if (run_properties, paragraph) not in self._hiding:
            # "Hidden" toggles: a hidden character style shows text in a hidden paragraph style.
            run = self._style(value(child(run_properties, "rStyle")))
            by_style = self._hidden_by_default or run.hidden != paragraph.hidden
            direct = is_on(child(run_properties, "vanish"))
            self._hiding[run_properties, paragraph] = by_style if direct is None else direct
        return self._hiding[run_properties, paragraph]

    def _style(self, id: str | None) -> Style:
        if id not in self._known:
            hidden = level = None
            titled = False
            for style in self._lineage(id):
                hidden = is_on(style.find("{*}rPr/{*}vanish")) if hidden is None else hidden
                level = level or value(style.find("{*}pPr/{*}outlineLvl"))
                name = (value(child(style, "name")) or "").lower()
                titled = titled or name in ("title", "subtitle") or name.startswith("heading ")
            self._known[id] = Style(bool(hidden), titled or level not in (None, _BODY_TEXT_LEVEL))
        return self._known[id]

    def _lineage(self, id: str | None) -> Iterator[Element]:
        seen = set()
        while id in self._elements and id not in seen:
            seen.add(id)
            yield self._elements[id]
            id = value(child(self._elements[id], "basedOn"))
