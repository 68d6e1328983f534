"""Other engines' output for a test set: in its own columns, or in files."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from assistant.formats.encoding import TextFile
from assistant.formats.tables.sheets import cell, open_sheet, unguarded
from assistant.model.errors import InputError
from assistant.model.segment import Segment
from assistant.store.files import read_file
from assistant.workflow import opening
from assistant.workflow.job import Job

MT, POSTEDIT = "mt", "postedit"

_TABLE = re.compile(r".*\.(csv|tsv|xlsx)(\.gz)?", re.IGNORECASE)
_LINES = re.compile(r"\r\n|\r|\n")
_FACTS = ("source", "target", "segment", "doc", "system", "editor", "terms", "hter", "alignment")


class Columns:
    """Those of a project that is one table, each with a cell for each block."""

    def __init__(self, job: Job) -> None:
        self._job = job

    @property
    def outputs(self) -> list[str]:
        """The names of those that may hold an engine's output."""
        return [n for n in self._cells if n not in _FACTS and not n.endswith((POSTEDIT, "_tags"))]

    def postedit_of(self, name: str) -> str:
        """The column beside "deepl" is "deepl_postedit", and the one beside "mt" is "postedit"."""
        names = f"{_plain(name)}_{POSTEDIT}", *[POSTEDIT] * (_plain(name) == MT)
        return next((name for name in names if name in self._cells), "")

    def has(self, name: str) -> bool:
        return _plain(name) in self._cells

    def cells(self, name: str) -> list[str]:
        job = self._job
        if not self.has(name):
            others = f" Its other columns are: {', '.join(self.outputs)}." * bool(self.outputs)
            raise InputError(f"{job.name} has no column “{name}”.{others}")
        first, *namesakes = self._cells[_plain(name)]
        if namesakes:
            raise InputError(f"{job.name}: two columns are headed “{name}”. Rename one of them.")
        return first

    @cached_property
    def _cells(self) -> dict[str, list[list[str]]]:
        job, columns = self._job, dict[str, list[list[str]]]()
        is_reshaped = any(edit.reshaping for edit in job.edits)
        if len(job.files) > 1 or is_reshaped or not _TABLE.fullmatch(job.files[0].name):
            return columns
        table = job.project.document(0)
        sheet = open_sheet(table.name, table.data, job.languages)
        rows = [row for row in sheet.rows[sheet.header.row + 1 :] if any(row)]
        for at, heading in enumerate(sheet.rows[sheet.header.row]):
            if heading.strip() and at not in sheet.header.languages:
                cells = [unguarded(cell(row, at)) for row in rows]
                columns.setdefault(_plain(heading), []).append(cells)
        return columns


def read_output(job: Job, path: Path, wanted: Sequence[Segment]) -> list[str]:
    """A bilingual file with the same sources, or else text with a line for each segment."""
    ending = path.suffix.lower()
    is_bilingual = ending in opening.OPENABLE and ending not in (".txt", ".md")
    if is_bilingual or _TABLE.fullmatch(path.name):
        return _by_source(job, path, wanted)
    text = TextFile(path.name, read_file(path), [job.languages.target]).text
    lines, count = _LINES.split(text), len(job.segments)
    if not lines[-1]:  # what follows the end of the last line
        lines.pop()
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        raise InputError(
            f"{path.name} has {len(lines):,} lines, and {job.name} has "
            f"{count:,} segments. Give one line for each, in the same order."
        )
    return [lines[segment.number - 1].strip() for segment in wanted]


def _by_source(job: Job, path: Path, wanted: Sequence[Segment]) -> list[str]:
    other = opening.borrow(path, *job.languages)
    pairs = [(s.source.plain.strip(), s.target.plain if s.target else "") for s in other.segments]
    other.close()
    if not any(target for _, target in pairs):
        raise InputError(
            f"{path.name} is not bilingual. Give sources with their translations, "
            "or text with one line for each segment."
        )
    anywhere, found = dict(pairs), []
    for segment in wanted:
        source = segment.source.plain.strip()
        if source not in anywhere:
            raise InputError(f"{path.name} lacks the source of segment {segment.number}.")
        in_place = dict(pairs[segment.number - 1 : segment.number])  # it may be a repetition
        found.append(in_place.get(source, anywhere[source]))
    return found


def _plain(heading: str) -> str:
    return "_".join(heading.lower().replace("post-edit", POSTEDIT).split())
