"""The content of a source or target as a row of text and inline codes."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeGuard

from assistant.formats.package import Element, local_name
from assistant.model.text import TagKind

OPEN, CLOSE, OBJECT = TagKind.OPEN, TagKind.CLOSE, TagKind.OBJECT

Key = tuple[str, int]  # a code's id, and how many before it in the segment have the same


class Code(NamedTuple):
    key: Key  # the two ends of a pair share it, and so does the same code in the target
    kind: TagKind
    element: Element | str  # a string where a tool writes its codes as text
    wraps: bool = False  # it is the start or end tag of its element, and not all of it


Row = list[str | Code]

# The kind of each code that is a whole element, and the attribute that pairs it, before `id`.
_WHOLE = {
    **dict.fromkeys(("x", "ph", "it"), (OBJECT, "id")),
    "bx": (OPEN, "rid"),
    "ex": (CLOSE, "rid"),
    "bpt": (OPEN, "rid"),
    "ept": (CLOSE, "rid"),
    "sc": (OPEN, "id"),
    "ec": (CLOSE, "startRef"),
    "cp": (OBJECT, "hex"),
}
_MARKERS = ("mrk", "sm", "em")


class Content:
    """Annotations and tracked changes are no codes: the text reads as if they were accepted."""

    __slots__ = ("_seen", "_spaced", "_starts", "_written", "annotations", "row")

    def __init__(
        self,
        element: Element | None,
        spaced: Callable[[str], str] = str,
        written: re.Pattern[str] | None = None,
    ) -> None:
        """`written` finds codes in the text. Its groups are an opening, closing and lone id."""
        self.row: Row = []
        self.annotations: list[Element] = []
        self._spaced, self._written = spaced, written
        self._seen: dict[tuple[str, TagKind], int] = {}
        self._starts: dict[Key, int] = {}
        if element is not None:
            self._walk(element)

    def _walk(self, parent: Element) -> None:
        if text := parent.text:
            self._add_text(text)
        for element in parent[:]:
            name = local_name(element)
            if whole := _WHOLE.get(name):
                id = element.get(whole[1]) or element.get("id", "")
                # Trados numbers locked content afresh in the target.
                self._add("locked" if id.startswith("locked") else id, whole[0], element)
                if name == "ept":
                    self._nest_last_end()
            elif name in _MARKERS:
                self._add_marker(element)
            else:
                key = self._add(element.get("id", name), OPEN, element, wraps=True)
                self._walk(element)
                self.row.append(Code(key, CLOSE, element, True))
            if text := element.tail:
                self._add_text(text)

    def _nest_last_end(self) -> None:
        """memoQ closes pairs that end together in the order that it opened them."""
        row, at = self.row, len(self.row) - 1
        while at and _is_end(before := row[at - 1]) and _is_end(end := row[at]):
            if self._starts.get(before.key, at) > self._starts.get(end.key, -1):
                break
            row[at - 1 : at + 1] = end, before
            at -= 1

    def _add_marker(self, element: Element) -> None:
        kind = element.get("mtype", "")
        change = element.get("{MQXliff}tctype") or kind.removeprefix("x-sdl-")
        if (kind == "protected" or element.get("translate") == "no") and (
            element.text or len(element)
        ):
            self._add(f"protected {element.get('id', '')}", OBJECT, element)
        elif change not in ("del", "deleted", "feedback-deleted"):
            if change not in ("ins", "added", "feedback-added", "seg"):
                self.annotations.append(element)
            self._walk(element)

    def _add(self, id: str, kind: TagKind, element: Element | str, wraps: bool = False) -> Key:
        count = self._seen[id, kind] = self._seen.get((id, kind), -1) + 1
        if wraps:
            self._seen[id, CLOSE] = count
        self.row.append(Code(key := (id, count), kind, element, wraps))
        if kind is OPEN:
            self._starts[key] = len(self.row) - 1
        return key

    def _add_text(self, text: str) -> None:
        done = 0
        for match in self._written.finditer(text) if self._written else ():
            self._append(text[done : match.start()])
            group = match.lastindex or 1
            self._add(match[group], (OPEN, CLOSE, OBJECT)[group - 1], match[0])
            done = match.end()
        self._append(text[done:])

    def _append(self, text: str) -> None:
        if text:
            if self.row and isinstance(last := self.row[-1], str):
                text = last + text
                self.row.pop()
            self.row.append(self._spaced(text))


def _is_end(item: str | Code) -> TypeGuard[Code]:
    return not isinstance(item, str) and item.kind is CLOSE and not item.wraps


def unwrapped(source: Element, target: Element | None) -> tuple[Element, Element | None]:
    """Inside any pair of tags that holds the whole of both: a short way to their text."""
    while len(source) == 1 and (inner := _whole_pair(source)) is not None:
        if target is not None and (len(target) or target.text):
            translated = _whole_pair(target) if len(target) == 1 else None
            if translated is None or translated.get("id") != inner.get("id"):
                break
            target = translated
        source = inner
    return source, target


def _whole_pair(parent: Element) -> Element | None:
    first = parent[0]
    return None if parent.text or first.tail or local_name(first) not in ("g", "pc") else first
