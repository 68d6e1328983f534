"""The places in an archive that hold text, and patching translations into them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from assistant.formats.blocks import Block
from assistant.formats.office.outline import Outline
from assistant.formats.office.scripts import new_direction
from assistant.formats.package import Element, Package, Program
from assistant.model.document import Document
from assistant.model.shape import Shape
from assistant.model.text import Text


class Holder(Protocol):
    @property
    def text(self) -> Text: ...

    def write(self, target: Text, language: str | None) -> None: ...


class Passage(NamedTuple):
    """Text that is offered once, and each place that holds it, with the name of its part."""

    context: str
    holders: list[tuple[str, Holder]]
    paragraph: Element | None = None

    @classmethod
    def of(
        cls, context: str, part: str, holder: Holder, paragraph: Element | None = None
    ) -> "Passage":
        return cls(context, [(part, holder)], paragraph)

    @property
    def text(self) -> Text:
        return self.holders[0][1].text


def once_each(passages: Iterable[Passage], *, across_contexts: bool = False) -> list[Passage]:
    """Those that say the same become one, which stands where the first did."""
    found: dict[tuple[str, Text], Passage] = {}
    for passage in passages:
        first = found.setdefault(
            ("" if across_contexts else passage.context, passage.text), passage
        )
        if first is not passage:
            first.holders.extend(passage.holders)
    return list(found.values())


def alternatives(branches: Iterable[Iterable[Passage]]) -> list[Passage]:
    """Office saves newer content twice, the second time for older programs."""
    offered: list[Passage] = []
    for branch in branches:
        unmatched: dict[Text, deque[Passage]] = defaultdict(deque)
        for passage in offered:
            unmatched[passage.text].append(passage)
        for passage in branch:
            if unmatched[passage.text]:
                unmatched[passage.text].popleft().holders.extend(passage.holders)
            else:
                offered.append(passage)
    return offered


class OfficeFile:
    """A format that finds its passages and offers them; this writes their translations."""

    def __init__(self, document: Document, program: Program) -> None:
        self.languages = document.source_language, document.target_language
        self._package = Package(document.name, document.data, program)

    def _offer(self, passages: Iterable[Passage]) -> None:
        self._passages = [passage for passage in passages if passage.text.plain]
        self.blocks = [Block(passage.text, passage.context) for passage in self._passages]

    def shapes(self) -> list[Shape]:
        outline = Outline()
        return [outline.shape(passage.paragraph) for passage in self._passages]

    def write(self, targets: Mapping[int, Text]) -> bytes:
        changed = set()
        for index, target in targets.items():
            for part, holder in self._passages[index].holders:
                holder.write(target, self.languages[1])
                changed.add(part)
        for part in changed:
            self._package.mark_changed(part)
        if changed:
            self._finish(sorted(changed), targets)
        return self._package.save()

    def _finish(self, changed: list[str], targets: Mapping[int, Text]) -> None:
        """Brings into step whatever else depends on the text of these parts."""

    def _chart_labels(self, targets: Mapping[int, Text]) -> dict[Text, Text]:
        blocks = ((self.blocks[index], target) for index, target in targets.items())
        return {block.text: target for block, target in blocks if block.context == "chart"}

    def _new_direction(self, targets: Mapping[int, Text]) -> bool | None:
        """Whether the translated text now runs from right to left. None if it runs as it did."""
        source = "".join(self.blocks[index].text.plain for index in targets)
        target = "".join(text.plain for text in targets.values())
        return new_direction(source, target, self.languages[1])
