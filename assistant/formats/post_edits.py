"""The columns that a table of post-edits has besides its source."""

from typing import NamedTuple

from assistant.formats.tables.sheets import cell, open_sheet, unguarded
from assistant.model.document import Document
from assistant.model.errors import InputError

_COLUMNS = ("mt", "postedit", "source_tags", "doc")
_TAGS = {"OK": False, "BAD": True, "0": False, "1": True}


class PostEdit(NamedTuple):
    """A field is None where the table has no such column."""

    row: int  # from 1, as a spreadsheet shows it
    mt: str | None
    postedit: str | None
    source_tags: str | None
    doc: str | None

    def tags(self, source: str, name: str) -> list[bool] | None:
        """For each stretch of the source between spaces, whether it is difficult."""
        if not (tags := (self.source_tags or "").upper().split()):
            return None
        place = f"{name}, row {self.row}: source_tags"
        if odd := next((tag for tag in tags if tag not in _TAGS), None):
            raise InputError(f"{place} holds “{odd}”. Each tag must be OK or BAD.")
        if len(tags) != len(source.split()):
            raise InputError(
                f"{place} has {len(tags)} tags for a source of {len(source.split())} tokens. "
                "Give one for each stretch between spaces."
            )
        return [_TAGS[tag] for tag in tags]


def read_post_edits(table: Document) -> list[PostEdit]:
    """One for each of the table's blocks."""
    sheet = open_sheet(table.name, table.data, (table.source_language, table.target_language))
    start = sheet.header.row + 1
    names = [
        ""
        if at in sheet.header.languages
        else name.strip().lower().replace("-", "").replace(" ", "_")
        for at, name in enumerate(sheet.rows[start - 1])
    ]
    if twice := next((name for name in _COLUMNS if names.count(name) > 1), None):
        raise InputError(
            f'{table.name}, row {start}: two columns are headed "{twice}". Rename one of them.'
        )
    columns = [names.index(name) if name in names else None for name in _COLUMNS]
    return [
        PostEdit(number, *(None if at is None else unguarded(cell(row, at)) for at in columns))
        for number, row in enumerate(sheet.rows[start:], start + 1)
        if any(row)
    ]
