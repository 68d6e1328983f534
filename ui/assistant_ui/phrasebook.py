"""Translates what the core has already put into English words.

A message is known by its wording, because it may come from another process or have been stored.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

_FIELD = re.compile(r"\{\d*\}")
_BEFORE_NUMBER = re.compile(r"\b(line|row|column|segment|unit)s? $", re.IGNORECASE)
_SENTENCE_END = re.compile(r"“.*?”|«.*?»|(?<=[.:])( )(?=\S)")  # none counts within quotes


class _Template(NamedTuple):
    fixed: list[str]  # the words around its fields
    wording: str

    def values(self, text: str) -> tuple[str, ...] | None:
        if not all(words in text for words in self.fixed):
            return None
        *heads, tail = self.fixed
        fields = (re.escape(h) + (r"(\d+)" if _BEFORE_NUMBER.search(h) else "(.*?)") for h in heads)
        found = re.fullmatch("".join(fields) + re.escape(tail), text, re.DOTALL)
        return found.groups() if found else None

    def filled(self, values: tuple[str, ...], translate: Callable[[str], str]) -> str:
        """What stands in quotes is the user's, and stays as it is."""
        pairs = zip(self.fixed, values, strict=False)
        return self.wording.format(
            *(v if h.endswith(("“", '"')) else translate(v) for h, v in pairs)
        )


class Phrasebook:
    def __init__(self, entries: Mapping[str, str], colon: str = "{}: {}") -> None:
        self._entries, self._colon = entries, colon
        templates = (_Template(_FIELD.split(key), entries[key]) for key in entries if "{" in key)
        # The wordiest first: they are the least likely to match by chance.
        self._templates = sorted(templates, key=lambda each: -sum(map(len, each.fixed)))

    def whole(self, text: str, value: Callable[[str], str] = str) -> str | None:
        if text in self._entries:
            return self._entries[text]
        for template in self._templates:
            if values := template.values(text):
                return template.filled(values, value)
        return None

    def message(self, text: str) -> str:
        """One that is glued from several, or that holds others, is taken apart."""
        if "\n" in text:
            return "\n".join(map(self.message, text.split("\n")))
        if known := self.whole(text, self.message):
            return known
        gaps = list(_gaps(text))
        for gap in reversed(gaps[1:]):  # a message of several sentences may come first
            if known := self.whole(text[:gap], self.message):
                return f"{known} {self.message(text[gap + 1 :])}"
        head, colon, rest = text.partition(": ")
        if colon and (known := self.whole(head, self.message)):
            return self._colon.format(known, self.message(rest))
        if gaps:
            return f"{self.message(text[: gaps[0]])} {self.message(text[gaps[0] + 1 :])}"
        for joint in ("; ", ", "):
            if joint in text:
                return joint.join(self._entries.get(part, part) for part in text.split(joint))
        return text


def _gaps(text: str) -> Iterator[int]:
    return (found.start(1) for found in _SENTENCE_END.finditer(text) if found[1])
