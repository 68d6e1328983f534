"""Termbases in from files, and out to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from assistant.formats.listener import Listener
from assistant.formats.markup import BrokenRecord
from assistant.formats.tables.columns import Languages, require_languages
from assistant.formats.termbases import files
from assistant.formats.termbases.files import READABLE as IMPORTABLE
from assistant.formats.termbases.files import is_table
from assistant.formats.termbases.layouts import guess_layout, is_comment
from assistant.formats.termbases.rows import RowReader
from assistant.language.languages import parse_language, same_language
from assistant.model.errors import InputError
from assistant.model.term import Entry
from assistant.model.term_table import SOURCE, TARGET, Layout, Preview
from assistant.store.files import replacing
from assistant.store.termbases import Termbases
from assistant.workflow.exchange import Imported, Progress
from assistant.workflow.termbases import holding, spelled_name

__all__ = [
    "IMPORTABLE",
    "export_termbase",
    "first_entry",
    "guess_again",
    "import_file",
    "is_table",
    "preview",
]

_PROGRESS_EVERY = 2000


def preview(
    path: Path,
    source: str | None = None,
    target: str | None = None,
    header_row: int | None = None,
    headings: Sequence[str] = (),
) -> Preview:
    return files.preview(path, _parsed(source, target), header_row, headings)


def guess_again(shown: Preview, header_row: int) -> Layout:
    return guess_layout(shown.rows, header_row, (None, None))


def first_entry(
    shown: Preview, layout: Layout, source: str | None, target: str | None
) -> Entry | None:
    """As it would be imported."""
    rows = [row for row in shown.rows[layout.header_row + 1 :] if not is_comment(row)]
    reader = RowReader(layout.columns, {SOURCE: source, TARGET: target}, rows, lambda note: None)
    for row in rows:
        with suppress(BrokenRecord):
            return reader.entry([row])
    return None


def import_file(
    path: Path,
    termbase: str,
    source: str | None = None,
    target: str | None = None,
    layout: Layout | None = None,
    progress: Progress = lambda done, total: None,
) -> Imported:
    """Makes the termbase if there is none. Without a layout, a table's is guessed."""
    result, termbase = Imported(path), spelled_name(termbase)
    listener = Listener(result.report, progress)
    entries = files.read_entries(path, listener, _parsed(source, target), layout)
    with Termbases.open() as store:
        before = store.count(termbase)
        try:
            result.imported, result.known = store.add(termbase, entries)
        except InputError as error:
            if (kept := store.count(termbase) - before) > 0:
                raise InputError(f"{error} The first {kept:,} entries were imported.") from error
            raise
    return result


def export_termbase(
    termbase: str,
    path: Path,
    source: str | None = None,
    target: str | None = None,
    progress: Progress = lambda done, total: None,
) -> int:
    """How many entries were written. Those given come first, and a pair leaves the others out."""
    files.check_writable(path.name)
    held, asked = holding(termbase), _parsed(source, target)
    name = held.termbase.name
    require_languages(f"The termbase “{name}”", asked, held.languages)
    languages = [tag for one in asked if one for tag in held.languages if same_language(tag, one)]
    languages = [*dict.fromkeys(languages if all(asked) else [*languages, *held.languages])]
    total = held.entries * (2 if is_table(path) else 1)  # a table goes through them twice
    done = written = 0

    def chosen() -> Iterator[Entry]:
        nonlocal done, written
        written = 0
        for _, _, entry in store.entries(name):
            if (done := done + 1) % _PROGRESS_EVERY == 0:
                progress(done, total)
            if terms := tuple(term for term in entry.terms if term.language in languages):
                written += 1
                yield entry._replace(terms=terms)

    with Termbases.open() as store, replacing(path) as scratch, scratch.open("wb") as output:
        store.select("BEGIN")  # one state of the termbase, whatever is added meanwhile
        files.write_entries(output, path.name, chosen, languages, name)
    return written


def _parsed(source: str | None, target: str | None) -> Languages:
    return source and parse_language(source), target and parse_language(target)
