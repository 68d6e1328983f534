"""A Word document: which parts hold text, and saving those that a translation changed."""

from collections.abc import Iterator, Mapping
from itertools import count

from assistant.formats.office.drawings import drawing_parts, drawing_passages
from assistant.formats.office.outline import whole
from assistant.formats.office.passages import OfficeFile, once_each
from assistant.formats.package import WORD, Element, child, namespace
from assistant.formats.spreadsheet.chart_data import relabel
from assistant.formats.word.notices import find_notices
from assistant.formats.word.numbering import Numbering
from assistant.formats.word.scripts import mirror_layout
from assistant.formats.word.story import Story
from assistant.formats.word.styles import Styles
from assistant.model.document import Document
from assistant.model.shape import Shape
from assistant.model.text import Text

# By kind of relationship, in the order in which they are offered, with their segments' context.
_STORIES = {"footnotes": "footnote", "endnotes": "endnote", "header": "header", "footer": "footer"}
_FIRST_NEW_REVISION = 10**9  # far above the ids that Word hands out


class WordDocument(OfficeFile):
    def __init__(self, document: Document) -> None:
        super().__init__(document, WORD)
        package = self._package
        main = package.main_part("document")
        self._main = main
        self._styles = styles = Styles(
            next(map(package.xml, package.related([main], {"styles": ""})), None)
        )
        contexts = {main: ""} | package.related([main], _STORIES)
        try:
            stories = [Story(part, package.xml(part), contexts[part], styles) for part in contexts]
        except RecursionError as error:  # fields nest without their XML doing so
            raise package.damaged() from error
        self._drawings = drawings = drawing_parts(package, contexts)

        passages = [passage for story in stories for passage in story.passages]
        passages += drawing_passages(package, drawings)
        passages += once_each(passage for story in stories for passage in story.alt_texts())
        self._offer(passages)
        hidden_text = any(story.has_hidden_text for story in stories)
        self.notices = [*find_notices(document.name, package, [*contexts], hidden_text)]
        package.verify()

    def shapes(self) -> list[Shape]:
        package, inherited = self._package, self._styles.inherited
        parts = package.related([self._main], {"numbering": ""})
        numbering, listed = Numbering(next(map(package.xml, parts), None)), {}
        body = package.xml(self._main)
        for paragraph in body.iter(namespace(body) + "p"):  # an empty one takes a number too
            properties = child(paragraph, "pPr")
            if list_id := inherited(properties, "{*}numPr/{*}numId"):
                level = whole(inherited(properties, "{*}numPr/{*}ilvl"))
                if marker := numbering.marker(list_id, level):
                    listed[paragraph] = level + 1, marker
        shapes = []
        for passage, shape in zip(self._passages, super().shapes(), strict=True):
            rank = inherited(child(passage.paragraph, "pPr"), "{*}outlineLvl")
            level = whole(rank) + 1 if passage.context == "heading" else 0
            item = None if passage.paragraph is None else listed.get(passage.paragraph)
            shapes.append(Shape(level, *item or (0, ""), shape.cell))
        return shapes

    def _finish(self, changed: list[str], targets: Mapping[int, Text]) -> None:
        relabel(self._package, self._drawings.keys() & changed, self._chart_labels(targets))
        direction = self._new_direction(targets)
        new_ids = count(_FIRST_NEW_REVISION)
        for root in map(self._package.xml, changed):
            _renumber_split_revisions(root, new_ids)
            if direction is not None:
                mirror_layout(root, direction)


def _renumber_split_revisions(root: Element, new_ids: Iterator[int]) -> None:
    """Each tracked change needs an id of its own, also where one run has become several."""
    w = namespace(root)
    seen = set()
    for revision in root.iter(w + "ins", w + "moveTo", w + "rPrChange"):
        if revision.get(w + "id") in seen:
            revision.set(w + "id", str(next(new_ids)))
        seen.add(revision.get(w + "id"))
