"""Turns the rows of a table into entries, once it is known what each column means."""

from collections.abc import Callable, Mapping, Sequence

from assistant.formats.markup import BrokenRecord, cleaning_note
from assistant.formats.tables.sheets import cell
from assistant.formats.termbases.cells import is_untranslated, marks_genders, read_cell
from assistant.formats.termbases.conventions import unpacked_flags, without_to
from assistant.formats.termbases.facts import Assembler, Fact, Said, language
from assistant.model.term import Entry, TermStatus
from assistant.model.term_table import TERM_ROLES, Column, Role

Row = Sequence[str]

_IMPLIED: dict[Role, list[Fact]] = {
    Role.ADMITTED_TERM: [(Role.STATUS, "status", "admitted")],
    Role.FORBIDDEN_TERM: [(Role.STATUS, "status", "forbidden")],
    Role.ABBREVIATION: [(Role.IS_ABBREVIATION, "abbreviation", "yes")],
}
_UNTRANSLATED: Fact = (Role.DO_NOT_TRANSLATE, "do not translate", "yes")
_NO_DETAIL = (*TERM_ROLES, Role.LANGUAGE, Role.IGNORED)
_GIVE_A_USE = (Role.STATUS, Role.DEFINITION)  # to a term without a translation


class RowReader:
    def __init__(
        self,
        columns: Sequence[Column],
        sides: Mapping[str, str | None],
        rows: Sequence[Row],
        note: Callable[[str], None],
    ) -> None:
        self._columns, self._sides = columns, sides
        self._assembler, self._note = Assembler(note), note
        self._terms = [at for at, column in enumerate(columns) if column.role in TERM_ROLES]
        self._exact = [at for at in self._terms if columns[at].role is Role.EXACT_TERM]
        self._codes = {c.language: at for at, c in enumerate(columns) if c.role is Role.LANGUAGE}
        self._gendered = {at for at in self._terms if marks_genders(cell(r, at) for r in rows)}
        self._is_multilingual = len({columns[at].language for at in self._terms}) > 1
        self._details: dict[int | None, list[int]] = {at: [] for at in (None, *self._terms)}
        for at, column in enumerate(columns):
            if column.role not in _NO_DETAIL:
                self._details[self._owner(at)].append(at)

    def entry(self, rows: Sequence[Row]) -> Entry:
        """Raises BrokenRecord."""
        facts, terms = list[Fact](), list[Said]()
        for row in rows:
            facts += [fact for fact in self._facts(row, None) if fact not in facts]
            for at in self._terms:
                self._read_terms(row, at, facts, terms)
        if not terms:
            raise BrokenRecord("It has no term.")
        exact = {cell(row, at) for row in rows for at in self._exact}
        terms = [term if term.text in exact else without_to(term, terms) for term in terms]
        entry = self._assembler.entry(facts, terms)
        if self._is_multilingual and len({term.language for term in terms}) == 1:
            roles = {fact[0] for own in (facts, *(term.facts for term in terms)) for fact in own}
            is_ranked = any(term.status is not TermStatus.PREFERRED for term in entry.terms)
            if not (entry.do_not_translate or is_ranked or roles.intersection(_GIVE_A_USE)):
                raise BrokenRecord(f"“{terms[0].text[:80]}” has no translation.")
        return entry

    def _read_terms(self, row: Row, at: int, facts: list[Fact], terms: list[Said]) -> None:
        role, text, details = self._columns[at].role, cell(row, at), self._facts(row, at)
        if terms and role is Role.TERM and is_untranslated(text):
            facts.append(_UNTRANSLATED)
        elif not text:  # what is said of a term that is not there stays with the entry
            facts += [
                fact if fact[0] in (Role.DO_NOT_TRANSLATE, Role.DOMAIN) else (Role.FIELD, *fact[1:])
                for fact in details
            ]
        elif role is Role.EXACT_TERM:
            terms.append(Said(self._language(row, at), text, details))
        else:
            tag = self._language(row, at)
            details = [*_IMPLIED.get(role, []), *unpacked_flags(details)]
            if not text.isprintable() and (note := cleaning_note(text)):
                self._note(note)
            for term, remarks in read_cell(text, tag, has_genders=at in self._gendered):
                terms.append(Said(tag, term, remarks + details))

    def _facts(self, row: Row, owner: int | None) -> list[Fact]:
        return [
            (self._columns[at].role, self._columns[at].name, value)
            for at in self._details[owner]
            if (value := cell(row, at))
        ]

    def _language(self, row: Row, at: int) -> str:
        side = self._columns[at].language
        code = cell(row, self._codes.get(side))
        if tag := language(code) if code else self._sides.get(side, side):
            return tag
        raise BrokenRecord(f"The term “{cell(row, at)[:80]}” has no language code.")

    def _owner(self, at: int) -> int | None:
        """The column of terms that a detail is about: a main one, before one of synonyms."""
        own = [t for t in self._terms if self._columns[t].language == self._columns[at].language]
        own = [t for t in own if self._columns[t].role not in _IMPLIED] or own
        return max((t for t in own if t < at), default=min(own, default=None))
