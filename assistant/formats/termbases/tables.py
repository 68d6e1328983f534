"""Reads terms from spreadsheets as people keep them, and from OmegaT glossaries."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path

from assistant.formats.listener import Listener
from assistant.formats.markup import BrokenRecord
from assistant.formats.memories.tables import LanguagesMissing
from assistant.formats.tables.columns import HEADER_ROWS, Languages, require_languages
from assistant.formats.tables.sheets import cell, find_sheet, read_whole, unguarded
from assistant.formats.termbases.facts import language
from assistant.formats.termbases.layouts import find_header, guess_layout, is_comment
from assistant.formats.termbases.rows import Row, RowReader
from assistant.language.languages import detect_language
from assistant.model.errors import InputError
from assistant.model.memory import Problem
from assistant.model.term import Entry
from assistant.model.term_table import SIDES, TERM_ROLES, Layout, Preview, Role

_PROGRESS_EVERY = 2000
_DETECTION_ROWS = 500
_MAGIC_COMMENT = re.compile(rb"#[^\n]*?-\*-[^\n]*?coding: *([\w.-]+)")
_EXPANDED_TAB = re.compile(" {3,}")


class TermTable:
    def __init__(self, path: Path, asked: Languages) -> None:
        self._name, self._asked = path.name, asked
        find = partial(find_header, asked=asked)
        data = _as_declared(read_whole(path))
        self._sheet = find_sheet(path.name, data, find, asked, tolerant=True)
        self._rows = self._sheet.rows
        self._ending = Path(path.name.lower().removesuffix(".gz")).suffix
        if self._ending == ".csv":
            self._rows = [[*map(unguarded, row)] for row in self._rows]
        elif self._ending != ".xlsx" and self._sheet.header.row < 0:
            self._rows = [*map(_with_tabs, self._rows)]

    def layout(self, header_row: int | None = None, headings: Sequence[str] = ()) -> Layout:
        header_row = self._sheet.header.row if header_row is None else header_row
        if header_row >= len(self._rows):
            raise InputError(f"{self._name} has no row {header_row + 1}.")
        return guess_layout(self._rows, header_row, self._asked, headings)

    def preview(self, layout: Layout) -> Preview:
        sample, detected = self._rows[layout.header_row + 1 : _DETECTION_ROWS], {}
        for at, (role, side, _) in enumerate(layout.columns):
            if role in TERM_ROLES and side in layout.unnamed_sides and side not in detected:
                detected[side] = detect_language(" ".join(cell(row, at) for row in sample)) or ""
        top = self._rows[: max(layout.header_row, 0) + HEADER_ROWS]
        return Preview(layout, [[text[:200] for text in row] for row in top], detected)

    def entries(self, layout: Layout, listener: Listener) -> Iterator[Entry]:
        def report(message: str, is_skipped: bool = False) -> None:
            listener.report(Problem(f"row {index + 1}", message, is_skipped))

        faults, index = self._sheet.faults, 0
        header = self._rows[layout.header_row] if layout.header_row >= 0 else None
        filled = [
            at
            for at, row in enumerate(self._rows)
            if at > layout.header_row
            and (at in faults or "".join(row).strip())
            and (row != header if header else not is_comment(row))
        ]
        if not filled:
            return
        body = [self._rows[at] for at in filled]
        self._check_languages(layout, body)
        self._tell_what_is_assumed(layout, listener)
        reader = RowReader(layout.columns, dict(zip(SIDES, self._asked, strict=True)), body, report)
        concept = next((at for at, c in enumerate(layout.columns) if c.role is Role.CONCEPT), None)

        def concept_of(at: int) -> object:
            return (at not in faults and cell(self._rows[at], concept)) or at

        for number, (_, (index, *others)) in enumerate(groupby(filled, concept_of)):
            try:
                if fault := faults.get(index):
                    raise BrokenRecord(fault[0].upper() + fault[1:])
                yield reader.entry([self._rows[at] for at in (index, *others)])
            except BrokenRecord as broken:
                report(str(broken), is_skipped=True)
            if number % _PROGRESS_EVERY == 0:
                listener.progress(index, len(self._rows))

    def _check_languages(self, layout: Layout, body: Sequence[Row]) -> None:
        given = dict(zip(SIDES, self._asked, strict=True))
        owners = [column.language for column in layout.columns if column.role in TERM_ROLES]
        if not owners or not all(owners):
            raise InputError(
                f"{self._name}: it is not clear which columns hold terms, and in which language. "
                'Head them with their languages, such as "en" and "fr".'
            )
        if not all(given[side] for side in layout.unnamed_sides):
            raise LanguagesMissing(
                f"{self._name} does not say which languages its terms are in. "
                "Give them, as in --from en --to fr."
            )
        stated = [given.get(owner, owner) for owner in {*owners} - {*SIDES}]
        stated += [given[side] for side in layout.unnamed_sides]
        for at, column in enumerate(layout.columns):
            if column.role is Role.LANGUAGE:
                stated += map(language, {cell(row, at) for row in body})
        require_languages(self._name, self._asked, filter(None, stated))

    def _tell_what_is_assumed(self, layout: Layout, listener: Listener) -> None:
        notes = {
            f'sheet "{title}"': "Only one sheet of a workbook is imported."
            for title in self._sheet.left_out
        }
        for at, row in enumerate(self._rows[: max(layout.header_row, 0)]):
            if sum(map(bool, row)) > 1:
                notes[f"row {at + 1}"] = "It is above the header, and was taken for a title."
        is_guessed = layout.header_row < 0 and layout == self.layout()
        if is_guessed and self._ending in (".xlsx", ".csv", ".tsv"):
            notes["row 1"] = "With no header, the columns were read as source, target and note."
        for place, message in notes.items():
            listener.report(Problem(place, message, False))


def _as_declared(data: bytes) -> bytes:
    """An OmegaT glossary may name its encoding in its first line."""
    if declared := _MAGIC_COMMENT.match(data[:200]):
        with suppress(LookupError, ValueError):  # it was saved in another one since
            return data.decode(declared[1].decode()).encode("utf-8-sig")
    return data


def _with_tabs(row: Row) -> Row:
    """Some editors save a tab as spaces."""
    return _EXPANDED_TAB.split(row[0].strip()) if len(row) == 1 else row
