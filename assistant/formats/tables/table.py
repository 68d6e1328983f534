"""A table as a document: each row is one segment, and translations go in the target column."""

from collections.abc import Mapping, Sequence

from assistant.formats.blocks import Block
from assistant.formats.encoding import writable
from assistant.formats.tables.columns import choose_columns
from assistant.formats.tables.sheets import cell, guarded, open_sheet, unguarded
from assistant.model.document import Document, Notice, NoticeKind
from assistant.model.text import Text


class Table:
    def __init__(self, document: Document) -> None:
        asked = document.source_language, document.target_language
        self._sheet = open_sheet(document.name, document.data, asked)
        self._columns = choose_columns(document.name, self._sheet.header, asked)
        self.languages = self._columns.languages
        self.notices = [
            Notice(
                NoticeKind.LEFT_OUT, f'The sheet "{title}" of {document.name} is not translated.'
            )
            for title in self._sheet.left_out
        ]
        # A .csv opens in a spreadsheet. A .tsv is for scripts, which want the text as it is.
        self._guards = document.name.lower().removesuffix(".gz").endswith(".csv")
        self.blocks = []
        rows, header = self._sheet.rows, self._sheet.header
        self._row_indexes = [
            index for index in range(header.row + 1, len(rows)) if any(rows[index])
        ]
        for row in map(rows.__getitem__, self._row_indexes):
            source, target = cell(row, self._columns.source), cell(row, self._columns.target)
            existing = Text(unguarded(target) if self._guards else target) if target else None
            self.blocks.append(Block(Text(source), target=existing, splits=False))

    def write(self, targets: Mapping[int, Text]) -> bytes:
        changes = {
            self._row_indexes[index]: writable(targets[index].plain) if index in targets else ""
            for index, block in enumerate(self.blocks)
            if targets.get(index) != block.target
        }
        if self._guards:
            changes = {row: guarded(text) for row, text in changes.items()}
        column = self._columns.target
        if column is None:
            header = self._sheet.header
            column = max(map(_filled_width, self._sheet.rows[header.row :]))
            by_language = self._columns.source in header.languages
            changes[header.row] = (by_language and self.languages[1]) or "target"
        return self._sheet.write(column, changes)


def _filled_width(row: Sequence[str]) -> int:
    """Spreadsheets keep empty cells wherever something was once typed or formatted."""
    return max((column for column, text in enumerate(row, 1) if text.strip()), default=0)
