"""Finds a table's header, and which columns hold the source and the target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.language.languages import find_language, language_name, same_language
from assistant.model.errors import InputError

HEADER_ROWS = 30  # how far down a header is looked for, below titles and empty rows

_ROLES = ("source", "target", "segment")

Languages = tuple[str | None, str | None]


@dataclass(frozen=True, slots=True)
class Header:
    row: int  # -1 for a table that has none
    roles: list[tuple[str, int]]  # "source", "target" or "segment", and its column
    languages: dict[int, str]  # by column
    weight: int = 0  # whatever else speaks for it

    @property
    def size(self) -> int:
        return len(self.roles) + len(self.languages) + self.weight


FindHeader = Callable[[Sequence[Sequence[str]]], Header | None]


class Columns(NamedTuple):
    source: int
    target: int | None
    segment: int | None
    languages: Languages


def find_header(rows: Sequence[Sequence[str]], asked: Languages) -> Header | None:
    lone_language = None  # a title such as "English", unless no better row follows
    for index, row in enumerate(rows[:HEADER_ROWS]):
        names = [cell.strip() for cell in row]
        roles = [(name.lower(), at) for at, name in enumerate(names) if name.lower() in _ROLES]
        found = {at: _language(name, asked) for at, name in enumerate(names)}
        header = Header(index, roles, {at: tag for at, tag in found.items() if tag})
        if "source" in dict(roles) or (header.languages and header.size > 1):
            return header
        if header.languages and not lone_language:
            if sum(map(bool, names)) > 1:
                return header
            lone_language = header
    return lone_language


def no_header(name: str) -> InputError:
    return InputError(
        f"{name} has no header row that says which column is which. Head the columns "
        '"source" and "target", or with their languages, such as "en" and "fr".'
    )


def named_roles(name: str, header: Header) -> dict[str, int]:
    roles = dict(header.roles)
    if len(roles) < len(header.roles):
        twice = next(role for role, column in header.roles if roles[role] != column)
        raise InputError(
            f'{name}, row {header.row + 1}: two columns are headed "{twice}". Rename one of them.'
        )
    return roles


def require_languages(name: str, asked: Languages, stated: Iterable[str]) -> None:
    """Refuses a language that is asked for and not stated. It reads no further than it must."""
    missing, seen = [tag for tag in asked if tag], set()
    for tag in stated:
        if tag not in seen:
            seen.add(tag)
            missing = [other for other in missing if not same_language(other, tag)]
        if not missing:
            return
    if missing and seen:
        raise InputError(
            f"{name} has no {language_name(missing[0])}: its languages are "
            f"{', '.join(sorted(map(language_name, seen)))}. Choose from those."
        )


def choose_columns(name: str, header: Header, asked: Languages) -> Columns:
    roles = named_roles(name, header)
    source, target = roles.get("source"), roles.get("target")
    source_language, target_language = asked
    free = dict(header.languages)
    listed = ", ".join(map(language_name, free.values()))

    def take(language: str) -> int:
        columns = [at for at, tag in free.items() if tag == language] or [
            at for at, tag in free.items() if same_language(tag, language)
        ]
        if len(columns) != 1:
            how_many = "more than one column" if columns else "no column"
            raise InputError(
                f"{name} has {how_many} for {language_name(language)}: its languages are "
                f"{listed}. Choose from those, or change the headers in row {header.row + 1}."
            )
        del free[columns[0]]
        return columns[0]

    if source is None and source_language:
        source = take(source_language)
    # The one language of a source-only table cannot be its target: that is a column to add.
    if target is None and target_language and len(free) > (source is None):
        target = take(target_language)
    if (source is None or target is None) and len(free) > (source is None) + (target is None):
        raise InputError(
            f"{name} has columns for {listed}. Say which language to translate from and "
            "which into (--from and --to)."
        )
    if source is None:
        source = min(free)
        source_language = free.pop(source)
        if target is None and source_language == target_language:
            raise InputError(
                f"{name} is in {listed} already. Choose another language to translate into."
            )
    if target is None and free:
        target, target_language = free.popitem()
    return Columns(source, target, roles.get("segment"), (source_language, target_language))


def _language(header: str, asked: Languages) -> str | None:
    if not header or header.lower() in _ROLES:
        return None
    # "mt" or "id" is a language only to someone who asks for Maltese or Indonesian.
    return header.lower() if header.lower() in asked else find_language(header)
