"""A Word document: which parts hold text, and saving those that a translation changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from assistant.formats.blocks import Block
from assistant.formats.package import WORD, Element, Package, local_name, namespace
from assistant.formats.word.drawings import drawing_texts
from assistant.formats.word.notices import find_notices
from assistant.formats.word.story import Passage, Story
from assistant.formats.word.styles import Styles
from assistant.model.document import Document
from assistant.model.text import Text

# By kind of relationship, in the order in which they are offered, with their segments' context.
_STORIES = {"footnotes": "footnote", "endnotes": "endnote", "header": "header", "footer": "footer"}
_DRAWINGS = {
    "chart": "chart",
    "chartEx": "chart",
    "chartUserShapes": "chart",
    "diagramData": "diagram",
    "diagramDrawing": "diagram",
}
_FIRST_NEW_REVISION = 10**9  # far above the ids that Word hands out


class WordDocument:
    def __init__(self, document: Document) -> None:
        self.languages = document.source_language, document.target_language
        self._package = package = Package(document.name, document.data, WORD)
        main = package.main_part()
        if local_name(package.xml(main)) != "document":
            raise package.damaged()
        styles = Styles(next(map(package.xml, self._related([main], {"styles": ""})), None))
        contexts = {main: ""} | self._related([main], _STORIES)
        try:
            stories = [Story(part, package.xml(part), contexts[part], styles) for part in contexts]
        except RecursionError as error:  # fields nest without their XML doing so
            raise package.damaged() from error
        drawings = self._related(contexts, _DRAWINGS)
        drawings |= self._related(drawings, _DRAWINGS)

        passages = [passage for story in stories for passage in story.passages]
        passages += self._drawing_passages(drawings)
        self._passages = [passage for passage in passages if passage.text.plain]
        self.blocks = [Block(passage.text, passage.context) for passage in self._passages]
        hidden_text = any(story.has_hidden_text for story in stories)
        self.notices = [
            *find_notices(document.name, package, [*contexts], [*drawings], hidden_text)
        ]
        package.verify()

    def write(self, targets: Mapping[int, Text]) -> bytes:
        changed = set()
        for index, target in targets.items():
            for part, holder in self._passages[index].holders:
                holder.write(target, self.languages[1])
                changed.add(part)
        new_ids = count(_FIRST_NEW_REVISION)
        for part in sorted(changed):
            _renumber_split_revisions(self._package.xml(part), new_ids)
            self._package.mark_changed(part)
        return self._package.save()

    def _related(self, parts: Iterable[str], contexts: Mapping[str, str]) -> dict[str, str]:
        links = [link for part in parts for link in self._package.relationships(part)]
        links.sort(key=lambda link: re.sub(r"\d+", lambda digits: digits[0].zfill(9), link.part))
        return {
            link.part: contexts[kind] for kind in contexts for link in links if link.kind == kind
        }

    def _drawing_passages(self, drawings: Mapping[str, str]) -> Iterable[Passage]:
        """A chart repeats its categories for each series, and SmartArt keeps a drawn copy."""
        passages: dict[tuple[str, Text], Passage] = {}
        for part, context in drawings.items():
            for holder in drawing_texts(self._package.xml(part)):
                passage = passages.setdefault((context, holder.text), Passage(context, []))
                passage.holders.append((part, holder))
        return passages.values()


def _renumber_split_revisions(root: Element, new_ids: Iterator[int]) -> None:
    """Each tracked change needs an id of its own, also where one run has become several."""
    w = namespace(root)
    seen = set()
    for revision in root.iter(w + "ins", w + "moveTo", w + "rPrChange"):
        if revision.get(w + "id") in seen:
            revision.set(w + "id", str(next(new_ids)))
        seen.add(revision.get(w + "id"))
