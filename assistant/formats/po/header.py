"""A catalogue's first entry, which says its language, its encoding and its plural rule."""

import codecs
import re
from contextlib import suppress

from assistant.language.languages import parse_language
from assistant.model.errors import InputError

_CHARSET = re.compile(rb'"Content-Type:[^"]*charset=([\w.:-]+)', re.IGNORECASE)
_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl"}


def stated_charset(data: bytes) -> str:
    if found := _CHARSET.search(data):
        with suppress(LookupError, ValueError):  # a template says CHARSET
            b"a\0\0\0".decode(found[1].decode(), "replace")
            return codecs.lookup(found[1].decode()).name
    return "utf-8"


class Header:
    def __init__(self, text: str) -> None:
        self._lines = [line for line in text.split("\n") if line]

    def __str__(self) -> str:
        return "".join(line + "\n" for line in self._lines)

    def get(self, name: str) -> str:
        index = self._find(name)
        return "" if index is None else self._lines[index].partition(":")[2].strip()

    def set(self, name: str, value: str) -> None:
        if (index := self._find(name)) is None:
            self._lines.append(f"{name}: {value}")
        else:
            self._lines[index] = f"{name}: {value}"

    def language(self, name: str) -> str | None:
        """From a locale's name: "pt_BR", "sr_RS.UTF-8@latin"."""
        locale, _, modifier = self.get(name).partition("@")
        base, *rest = re.split("[_-]", locale.partition(".")[0])
        with suppress(InputError):
            return parse_language(
                "-".join(filter(None, [base, _MODIFIERS.get(modifier.lower()), *rest]))
            )
        return None

    def _find(self, name: str) -> int | None:
        names = (line.partition(":")[0].strip().lower() for line in self._lines)
        return next((index for index, found in enumerate(names) if found == name.lower()), None)
