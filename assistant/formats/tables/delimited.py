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


class _Record(NamedTuple):
    cells: list[str]
    raw: str


class DelimitedSheet:
    notices = ()

    def __init__(self, name: str, data: bytes, languages: Languages) -> None:
        self._name = name
        self._file = TextFile(name, data)
        self._lines = list(io.StringIO(self._file.text, newline=""))
        # A one-column header suits every dialect, and then only the rows can tell them apart.
        faults = []
        for dialect, header in self._likely_dialects(languages):
            self._dialect, self.header = dialect, header
            try:
                self._records = list(self._read(self._dialect))
                self._refuse_overlong_rows()
            except InputError as fault:
                faults.append(fault)
            else:
                self.rows = [record.cells for record in self._records]
                return
        raise faults[0] if faults else no_header(name)

    def write(self, column: int, changes: Changes) -> bytes:
        lines = [record.raw for record in self._records]
        is_new = self.header.row in changes
        for index, (cells, raw) in enumerate(self._records):
            if index in changes or (is_new and index > self.header.row and any(cells)):
                cells = cells + [""] * (column + 1 - len(cells))
                cells[column] = changes.get(index, "")
                lines[index] = self._dialect.line(cells) + raw[len(raw.rstrip("\r\n")) :]
        return self._file.save("".join(lines), for_excel=self._name.lower().endswith(".csv"))

    def _likely_dialects(self, languages: Languages) -> list[tuple[Dialect, Header]]:
        """Those under which the most headers are known, the usual one for the ending first."""
        ending = self._name.lower().removesuffix(".gz")[-4:]
        usual = {".csv": [CSV, *_OTHERS], ".tsv": [TSV]}.get(ending, [])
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
            raise InputError(
                f"{self._name}, row {count + 1}: a cell that opens with a quotation mark does not "
                "close with one. Put the whole cell in quotation marks, and double those inside it."
            ) from error

    def _refuse_overlong_rows(self) -> None:
        width = len(self._records[self.header.row].cells)
        for index in range(self.header.row, len(self._records)):
            if "".join(self._records[index].cells[width:]).strip():
                separator = self._dialect.separator
                advice = (
                    f'Put a cell that holds "{separator}" in quotation marks'
                    if self._dialect.quoted
                    else "Remove the extra tab"
                )
                raise InputError(
                    f"{self._name}, row {index + 1}: there are more cells than headers. "
                    f"{advice}, or add a header."
                )
