"""One termbase's entries."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtGui import QTextCharFormat

from assistant.model.term import Entry, StoredEntry, Term, TermStatus
from assistant.model.text import Span, Text
from assistant.workflow import preferences, termbases
from assistant.workflow.listing import Listing
from assistant_ui.library.browser import Browser
from assistant_ui.library.table import Cell, PageTable
from assistant_ui.library.words import Words
from assistant_ui.termbases.entry_dialog import EntryDialog
from assistant_ui.termbases.wording import genders, parts_of_speech, shortened, status_names, tr
from assistant_ui.text.highlights import Highlight, removed
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font

_LONGEST_DEFINITION = 150  # characters; the editor has the rest


class EntryBrowser(Browser[StoredEntry]):
    def __init__(self, words: Words) -> None:
        super().__init__(words, PageTable(_cell, tr("Concept")))
        self.table.setAccessibleName(tr("Entries"))
        self.filters.kind.hide()
        self.filters.field.setPlaceholderText(tr("Find any part of a term, in any language"))

    def add(self) -> None:
        def store(entry: Entry) -> None:
            assert held
            termbases.add_entries(held.name, [entry])
            self.filters.keep_only("containing", entry.terms[0].text if is_far else "")

        if held := self._held:
            is_far = held.size > self.table.rows.rowCount() or bool(self.filters.field.text())
            usual = ("en", preferences.target_language() or "fr")
            tags = [*dict.fromkeys([*self.filters.languages, *usual])]
            blank = tuple(Term(tag, "") for tag in tags[: max(len(self.filters.languages), 2)])
            dialog = EntryDialog(Entry(blank), self, store=store, languages=held.languages)
            dialog.accepted.connect(self.edited)
            dialog.open()

    def _find(self, name: str) -> Listing:
        return Listing(partial(termbases.entry_ids, name, self.filters.wanted.containing))

    def _read(self, ids: Sequence[int]) -> Sequence[StoredEntry]:
        return termbases.read_entries(ids)

    def _facts(self, stored: StoredEntry) -> Iterable[str]:
        yield from (stored.entry.source, stored.entry.note)
        yield from (f"{name}: {value}" for name, value in stored.entry.fields)

    def _editor(self, stored: StoredEntry) -> EntryDialog:
        assert self._held
        return EntryDialog(
            stored.entry,
            self,
            store=partial(termbases.replace_entry, stored.id),
            languages=[*self.filters.languages, *self._held.languages],
            is_read_only=self._held.read_only,
        )

    def _quote(self, stored: StoredEntry) -> str:
        return stored.entry.terms[0].text

    def _remove(self, stored: StoredEntry) -> None:
        termbases.delete_entries([stored.id])

    def _describe(self) -> None:
        super()._describe()
        self.edit.setEnabled(self.table.current is not None)  # which also shows all its fields


def _remarks(term: Term) -> str:
    remarks = (
        term.status is not TermStatus.PREFERRED and status_names()[term.status].lower(),
        term.is_abbreviation and tr("abbreviation"),
        parts_of_speech().get(term.part_of_speech, term.part_of_speech),
        genders().get(term.gender, term.gender),
    )
    return ", ".join(remark for remark in remarks if remark)


def _cell(stored: StoredEntry, language: str) -> Cell:
    """Each term on a line, the best first; or, with no language, what the concept is."""
    entry, quiet = stored.entry, QTextCharFormat()
    quiet.setFont(small_font())
    quiet.setForeground(colour("muted"))
    parts: list[tuple[str, QTextCharFormat | None]] = []
    own = (term for term in entry.terms if term.language == language)
    for term in sorted(own, key=lambda term: [*TermStatus].index(term.status)):
        look = removed() if term.status is TermStatus.FORBIDDEN else None
        parts += [("\n", None), (term.text, look), (f"  {_remarks(term)}".rstrip(), quiet)]
    if not language:
        definition = entry.definition or next(
            (t.definition for t in entry.terms if t.definition), ""
        )
        facts = (entry.do_not_translate and tr("Do not translate"), entry.domain, definition)
        about = " ".join(" · ".join(fact for fact in facts if fact).split())
        parts += [("\n", None), (shortened(about, _LONGEST_DEFINITION), quiet)]
    text, highlights = "", []
    for part, look in parts[1:]:
        if look and part:
            highlights.append(Highlight(Span(len(text), len(text) + len(part)), look))
        text += part
    return Cell(Text(text), highlights)
