"""Tables in text files. Rows that do not change are written back as they were."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from assistant.formats.encoding import TextFile
from assistant.formats.tables.columns import HEADER_ROWS, Header, Languages, find_header, no_header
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


class _Record(NamedTuple):
    cells: list[str]
    raw: str


class DelimitedSheet:
    notices = ()

    def __init__(self, name: str, data: bytes, languages: Languages) -> None:
        self._name = name
        self._file = TextFile(name, data)
        if not self._file.text.strip():
            raise InputError(f"{name} is empty. Ask for a new copy of it.")
        self._lines = list(io.StringIO(self._file.text, newline=""))
        self._dialect, self.header, self._records = self._best_reading(languages)
        self.rows = [record.cells for record in self._records]

    def write(self, column: int, changes: Changes) -> bytes:
        lines = [record.raw for record in self._records]
        is_new = self.header.row in changes
        for index, (cells, raw) in enumerate(self._records):
            if index in changes or (is_new and index > self.header.row and any(cells)):
                cells = cells + [""] * (column + 1 - len(cells))
                cells[column] = changes.get(index, "")
                lines[index] = self._dialect.line(cells) + raw[len(raw.rstrip("\r\n")) :]
        return self._file.save("".join(lines), for_excel=self._name.lower().endswith(".csv"))

    def _best_reading(self, languages: Languages) -> tuple[Dialect, Header, list[_Record]]:
        """Where the header suits several dialects, the first under which every row is whole.

        So a line break that a spreadsheet quoted in a .tsv does not cut its row in two.
        """
        readings, faults = [], []
        for dialect, header in self._likely_dialects(languages):
            try:
                records = list(self._read(dialect))
                self._refuse_overlong_rows(dialect, header, records)
            except InputError as fault:
                faults.append(fault)
                continue
            width = len(records[header.row].cells)
            if all(len(cells) >= width for cells, _ in records[header.row :] if any(cells)):
                return dialect, header, records
            readings.append((dialect, header, records))
        if not readings:
            raise faults[0] if faults else no_header(self._name)
        return readings[0]

    def _likely_dialects(self, languages: Languages) -> list[tuple[Dialect, Header]]:
        """Those under which the most headers are known, the usual one for the ending first."""
        ending = self._name.lower().removesuffix(".gz")[-4:]
        usual = [CSV, *_OTHERS] if ending == ".csv" else []
        if ending == ".tsv" and not _doubles_quotes(self._file.text):
            usual = [TSV]
        found = []
        for dialect in dict.fromkeys([*usual, _QUOTED_TABS, TSV, CSV, *_OTHERS]):
            top: list[list[str]] = []
            with suppress(InputError):
                top.extend(record.cells for record in islice(self._read(dialect), HEADER_ROWS))
            if header := find_header(top, languages):
                found.append((dialect, header))
        most = max((header.size for _, header in found), default=0)
        return [(dialect, header) for dialect, header in found if header.size == most]

    def _read(self, dialect: Dialect) -> Iterator[_Record]:
        if not dialect.quoted:
            for line in self._lines:
                yield _Record(line.rstrip("\r\n").split(dialect.separator), line)
            return
        reader = csv.reader(
            self._lines, delimiter=dialect.separator, skipinitialspace=True, strict=True
        )
        done = count = 0
        try:
            for cells in reader:
                yield _Record(cells, "".join(self._lines[done : reader.line_num]))
                done, count = reader.line_num, count + 1
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(
                    f"{self._name}, row {count + 1}: a cell is over {csv.field_size_limit():,} "
                    "characters long. Split it, or close a quotation mark that it leaves open."
                ) from error
            raise InputError(
                f"{self._name}, row {count + 1}: a cell that opens with a quotation mark does not "
                "close with one. Put the whole cell in quotation marks, and double those inside it."
            ) from error

    def _refuse_overlong_rows(
        self, dialect: Dialect, header: Header, records: list[_Record]
    ) -> None:
        width = len(records[header.row].cells)
        for index in range(header.row, len(records)):
            if "".join(records[index].cells[width:]).strip():
                advice = (
                    f'Put a cell that holds "{dialect.separator}" in quotation marks'
                    if dialect.quoted
                    else "Remove the extra tab"
                )
                raise InputError(
                    f"{self._name}, row {index + 1}: there are more cells than headers. "
                    f"{advice}, or add a header."
                )


def _doubles_quotes(text: str) -> bool:
    """Whether a spreadsheet saved it: quotation marks are doubled, and only in quoted cells."""
    parts = _QUOTED_CELL.split(text)
    return '"' in "".join(parts[1::2]) and '"' not in "".join(parts[::2])
