"""Tables in text files. Rows that do not change are written back as they were."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from assistant.formats.encoding import TextFile, is_utf_8
from assistant.formats.tables.columns import HEADER_ROWS, FindHeader, Header, Languages, no_header
from assistant.formats.tables.sheets import Changes
from assistant.model.errors import InputError


class Dialect(NamedTuple):
    separator: str
    quoted: bool = True

    def line(self, cells: Sequence[str]) -> str:
        if not self.quoted:
            return self.separator.join(re.sub(r"[\t\r\n]+", " ", cell) for cell in cells)
        output = io.StringIO()
        csv.writer(output, delimiter=self.separator).writerow(cells)
        return output.getvalue().removesuffix("\r\n")


CSV = Dialect(",")
TSV = Dialect("\t", quoted=False)
_QUOTED_TABS = Dialect("\t")
_OTHERS = (Dialect(";"), Dialect("|"))
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')
_LONG_CELL = (
    f"a cell is over {csv.field_size_limit():,} characters long. "
    "Split it, or close a quotation mark that it leaves open."
)
_OPEN_QUOTE = (
    "a cell that opens with a quotation mark does not close with one. "
    "Put the whole cell in quotation marks, and double those inside it."
)


class _Record(NamedTuple):
    cells: list[str]
    raw: str
    fault: str = ""


class _Reading(NamedTuple):
    dialect: Dialect
    header: Header
    records: list[_Record]
    faults: dict[int, str]


class DelimitedSheet:
    left_out = ()

    def __init__(
        self, name: str, data: bytes, find: FindHeader, tolerant: bool, languages: Languages
    ) -> None:
        self._name = name
        self._load(TextFile(name, data, languages), find)
        if self.header.languages and not is_utf_8(name, data):  # they tell its code page
            stated = [*self.header.languages.values()]
            self._load(TextFile(name, data, stated if stated[1:] else [*stated, *languages]), find)
        if self.faults and not tolerant:
            first = min(self.faults)
            raise InputError(f"{name}, row {first + 1}: {self.faults[first]}")
        self.rows = [record.cells for record in self._records]

    def write(self, column: int, changes: Changes) -> bytes:
        lines = [record.raw for record in self._records]
        is_new = self.header.row in changes
        for index, (cells, raw, _) in enumerate(self._records):
            if index in changes or (is_new and index > self.header.row and any(cells)):
                cells = cells + [""] * (column + 1 - len(cells))
                cells[column] = changes.get(index, "")
                lines[index] = self._dialect.line(cells) + raw[len(raw.rstrip("\r\n")) :]
        return self._file.save("".join(lines), for_excel=self._name.lower().endswith(".csv"))

    def _load(self, file: TextFile, find: FindHeader) -> None:
        if not file.text.strip():
            raise InputError(f"{self._name} is empty. Ask for a new copy of it.")
        self._file = file
        self._lines = list(io.StringIO(file.text, newline=""))
        self._dialect, self.header, self._records, self.faults = self._best_reading(find)

    def _best_reading(self, find: FindHeader) -> _Reading:
        """Where the header suits several dialects, the first under which every row is whole.

        So a line break that a spreadsheet quoted in a .tsv does not cut its row in two.
        """
        readings = []
        for dialect, header in self._likely_dialects(find):
            records = list(self._read(dialect))
            faults = _faults(dialect, header, records)
            readings.append(_Reading(dialect, header, records, faults))
            width = len(records[header.row].cells) if header.row >= 0 else 0
            filled = (record.cells for record in records[header.row + 1 :] if any(record.cells))
            if not faults and all(len(cells) >= width for cells in filled):
                return readings[-1]
        if not readings:
            raise no_header(self._name)
        return min(readings, key=lambda reading: bool(reading.faults))

    def _likely_dialects(self, find: FindHeader) -> list[tuple[Dialect, Header]]:
        """Those under which the most headers are known, the usual one for the ending first."""
        ending = self._name.lower().removesuffix(".gz")[-4:]
        usual = [CSV, *_OTHERS] if ending == ".csv" else []
        if ending == ".tsv" and not _doubles_quotes(self._file.text):
            usual = [TSV]
        found = []
        for dialect in dict.fromkeys([*usual, _QUOTED_TABS, TSV, CSV, *_OTHERS]):
            top = [record.cells for record in islice(self._read(dialect), HEADER_ROWS)]
            if header := find(top):
                found.append((dialect, header))
        most = max((header.size for _, header in found), default=0)
        return [(dialect, header) for dialect, header in found if header.size == most]

    def _read(self, dialect: Dialect) -> Iterator[_Record]:
        if not dialect.quoted:
            for line in self._lines:
                yield _Record(line.rstrip("\r\n").split(dialect.separator), line)
            return
        done = 0
        while done < len(self._lines):  # again after each line that cannot be read
            start, lines = done, map(self._lines.__getitem__, range(done, len(self._lines)))
            reader = csv.reader(
                lines, delimiter=dialect.separator, skipinitialspace=True, strict=True
            )
            try:
                for cells in reader:
                    yield _Record(cells, "".join(self._lines[done : start + reader.line_num]))
                    done = start + reader.line_num
            except csv.Error as error:
                fault = _LONG_CELL if "field limit" in str(error) else _OPEN_QUOTE
                yield _Record([], self._lines[done], fault)
                done += 1


def _faults(dialect: Dialect, header: Header, records: list[_Record]) -> dict[int, str]:
    width = len(records[header.row].cells)
    advice = (
        f'Put a cell that holds "{dialect.separator}" in quotation marks'
        if dialect.quoted
        else "Remove the extra tab"
    )
    return {
        index: fault or f"there are more cells than headers. {advice}, or add a header."
        for index, (cells, _, fault) in enumerate(records)
        if fault or (index > header.row >= 0 and "".join(cells[width:]).strip())
    }


def _doubles_quotes(text: str) -> bool:
    """Whether a spreadsheet saved it: quotation marks are doubled, and only in quoted cells."""
    parts = _QUOTED_CELL.split(text)
    return '"' in "".join(parts[1::2]) and '"' not in "".join(parts[::2])
