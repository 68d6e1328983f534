"""A table of feedback, with its columns found by their headers."""

import re
from collections.abc import Sequence

from assistant.formats.tables.columns import HEADER_ROWS, Header, Languages, named_roles
from assistant.formats.tables.sheets import cell, find_sheet, unguarded
from assistant.language.languages import find_language
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.feedback import Feedback
from assistant.model.memory import Problem

_HEADERS = {
    "source": "source sourcetext original textesource",
    "translation": "translation translationshown mt draft target traduction cible",
    "rating": "rating grade score évaluation",
    "comment": "comment comments commentaire commentaires",
    "correction": "correction suggestion postedit",
    "author": "author user editor auteur",
}
_ROLES = {name: role for role, names in _HEADERS.items() for name in names.split()}
_RATING = re.compile(r"(\d)(?:[.,]0+)?(?:\s*/\s*4)?")
_NO_RATING = ("", "-", "–", "na", "n/a", "nan", "null", "none")  # as programs export an empty cell


class FeedbackTable:
    def __init__(self, name: str, data: bytes, languages: Languages) -> None:
        def find(rows: Sequence[Sequence[str]]) -> Header | None:
            headers = (_header(index, row) for index, row in enumerate(rows[:HEADER_ROWS]))
            found = next((header for header in headers if header.size > 1), None)
            seen.append(found)
            return found

        seen: list[Header | None] = []
        try:
            self._sheet = find_sheet(name, data, find, languages, tolerant=True)
        except InputError:
            if seen and not any(seen):
                raise _no_columns(name) from None
            raise
        self._columns = named_roles(name, self._sheet.header)
        self._is_guarded = name.lower().removesuffix(".gz").endswith(".csv")
        if not {"source", "translation"} < self._columns.keys() - {"author"}:
            raise _no_columns(name)

    def stated(self, role: str) -> str | None:
        """The language that heads the column."""
        return self._sheet.header.languages.get(self._columns[role])

    def text(self, role: str) -> str:
        rows = self._sheet.rows[self._sheet.header.row + 1 :]
        return "\n".join(cell(row, self._columns[role]) for row in rows)

    def read(self, languages: LanguagePair) -> tuple[list[Feedback], list[Problem]]:
        note = "Only the first sheet with a header is imported."
        problems = [Problem(f'sheet "{title}"', note, False) for title in self._sheet.left_out]
        items, sheet = [], self._sheet
        for index in range(sheet.header.row + 1, len(sheet.rows)):
            item = self._item(sheet.rows[index], languages)
            fault = sheet.faults.get(index) or item.fault
            if not fault:
                items.append(item)
            elif index in sheet.faults or "".join(sheet.rows[index]).strip():
                problems.append(Problem(f"row {index + 1}", fault[0].upper() + fault[1:], True))
        return items, problems

    def _item(self, row: Sequence[str], languages: LanguagePair) -> Feedback:
        cells = (cell(row, self._columns.get(role)) for role in _HEADERS)
        source, translation, rating, *rest = map(unguarded if self._is_guarded else str, cells)
        match = _RATING.fullmatch(rating)
        is_blank = rating.lower() in _NO_RATING
        number = int(match[1]) if match else None if is_blank else 0
        return Feedback(languages, source, translation, number, *rest).unescaped()


def _header(index: int, row: Sequence[str]) -> Header:
    """Two languages, as in "en" and "fr", may head the source and the translation."""
    names = (re.sub(r"[\W_]", "", name.lower()) for name in row)
    roles = {at: _ROLES[name] for at, name in enumerate(names) if name in _ROLES}
    missing = [role for role in ("source", "translation") if role not in roles.values()]
    tags = {at: find_language(name.strip()) for at, name in enumerate(row) if at not in roles}
    languages = {at: tag for at, tag in tags.items() if tag}
    if not roles or len(languages) != len(missing):
        languages = {}
    roles |= zip(languages, missing, strict=False)
    return Header(index, [(role, at) for at, role in roles.items()], languages)


def _no_columns(name: str) -> InputError:
    return InputError(
        f'{name} is not a table of feedback. Head its columns "source", "translation", '
        'and one or more of "rating", "comment" and "correction".'
    )
