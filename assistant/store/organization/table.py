"""A TOML file as people write it, whose every fault is told with its line."""

import codecs
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar

from assistant.model.errors import InputError

_Value = TypeVar("_Value")

_PATH = re.compile(r'^(\s*(?:[\w.]+\.)?(?:folder|ca_file)\s*=\s*")([^"\n]*)(?=")', re.MULTILINE)
_ESCAPED = re.compile(r"(?:[^\\]|\\\\|\\u[0-9a-fA-F]{4})*")
_PASTED_SPACE = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\xa0""")  # outside quotes
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_SECRETS = ("token", "key", "api_key", "password", "secret")


class Table:
    def __init__(self, path: Path, lines: list[str], keys: tuple[str, ...], values: Any) -> None:
        self._path, self._lines, self._keys = path, lines, keys
        self.values: dict[str, Any] = values

    @classmethod
    def read(cls, path: Path, data: bytes) -> Self:
        text = _PATH.sub(_with_backslashes, _text_of(path, data))
        lines = text.split("\n")
        try:
            return cls(path, lines, (), tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            place = _PLACE.search(str(error))
            line = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
            raise InputError(
                f"{path}, line {line}: {_PLACE.sub('', str(error))}. Write each setting once, "
                'as in name = "text", names = ["one", "two"] or locked = true.'
            ) from None
        except (RecursionError, ValueError):
            raise InputError(f"{path} holds a value that is too long or too nested.") from None

    def allow(self, *known: str) -> Self:
        """A misspelt key must not pass for a lock that is not wanted."""
        for key in self.values:
            if key in known:
                continue
            if key.lower() in _SECRETS:
                raise self.fault(key, "Everybody can read this file, so it must hold no secret.")
            near = get_close_matches(key.lower(), known, 1)
            hint = f"Is “{near[0]}” meant?" if near else f"There are: {', '.join(known)}."
            raise self.fault(key, f"There is no setting “{key}” here. {hint}")
        return self

    def table(self, key: str) -> "Table":
        values = self._typed(key, dict, f"a section, written [{'.'.join((*self._keys, key))}]")
        return Table(self._path, self._lines, (*self._keys, key), values or {})

    def flag(self, key: str) -> bool | None:
        return self._typed(key, bool, "true or false, with no quotes")

    def number(self, key: str) -> int | None:
        return self._typed(key, int, "a whole number, with no quotes")

    def text(self, key: str, *, is_needed: bool = False) -> str:
        text = self._clean(key, self._typed(key, str, "text in quotes") or "")
        if is_needed and not text:
            raise self.fault(key, f"[{'.'.join(self._keys)}] needs “{key}”.")
        return text

    def texts(self, key: str, read: Callable[[str], str] = str) -> tuple[str, ...] | None:
        """One may stand alone, without brackets."""
        if (given := self.values.get(key)) is None:
            return None
        items = given if isinstance(given, list) else [given]
        if not all(isinstance(item, str) and item.strip() for item in items):
            raise self.fault(key, f'“{key}” must be a list, as in ["one", "two"].')
        cleaned = [self._clean(key, item) for item in items]
        with self.at(key):
            return tuple(dict.fromkeys(map(read, cleaned)))

    def path(self, key: str) -> Path | None:
        """A relative one starts from the file's own folder."""
        return self._path.parent / os.path.expandvars(text) if (text := self.text(key)) else None

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.fault(key, str(error)) from None

    def fault(self, key: str, cause: str) -> InputError:
        """At the key's line or, if it is missing, at its section's."""
        keys = (*self._keys, key) if key in self.values else self._keys
        return InputError(f"{self._path}, line {self._line_of(keys)}: {cause}")

    def _typed(self, key: str, kind: type[_Value], wanted: str) -> _Value | None:
        if (value := self.values.get(key)) is not None and type(value) is not kind:
            raise self.fault(key, f"“{key}” must be {wanted}.")
        return value

    def _clean(self, key: str, text: str) -> str:
        if "\ufffd" in text:
            raise self.fault(key, "The file is not in UTF-8. Save it again as UTF-8.")
        if re.search(r"[\x00-\x1f]", text := text.strip()):
            raise self.fault(key, f"“{key}” holds a backslash. Put it between single quotes.")
        return text

    def _line_of(self, keys: tuple[str, ...]) -> int:
        """TOML keeps no places. It is the last line to name the key before the key is there."""
        found = 1
        for number, line in enumerate(self._lines):
            if keys and keys[-1] in line:
                with suppress(tomllib.TOMLDecodeError):
                    before: Any = tomllib.loads("\n".join(self._lines[:number]))
                    for key in keys:
                        before = before.get(key) if isinstance(before, dict) else None
                    if before is not None:
                        break
                    found = number + 1
        return found


def _text_of(path: Path, data: bytes) -> str:
    """Bytes that are not Unicode do no harm in a comment."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError(f"{path}, line 1: The file is not in UTF-8. Save it again as UTF-8.")
    if not text.strip():  # as a failed copy leaves it, and it must not lift the locks
        raise InputError(f"{path} is empty. Copy it again, or delete it if nothing is to be set.")
    text = re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "")
    return _PASTED_SPACE.sub(lambda found: found[1] or " ", text)


def _with_backslashes(setting: re.Match[str]) -> str:
    r"""TOML would read "C:\new\tools" as holding a line break and a tab."""
    start, path = setting.groups()
    return start + (path if _ESCAPED.fullmatch(path) else path.replace("\\", "\\\\"))
