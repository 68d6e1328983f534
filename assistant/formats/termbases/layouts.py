"""Finds the header of a table of terms, and guesses what each column means."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from assistant.formats.tables.columns import HEADER_ROWS, Header, Languages
from assistant.formats.tables.sheets import cell
from assistant.formats.termbases import vocabulary as words
from assistant.formats.termbases.facts import language
from assistant.formats.termbases.headings import read_heading
from assistant.formats.termbases.vocabulary import key
from assistant.language.languages import find_language, same_language
from assistant.model.term_table import SIDES, SOURCE, TARGET, TERM_ROLES, Column, Layout, Role

Rows = Sequence[Sequence[str]]

_SAMPLE = 200  # rows whose cells may show what a column is
_TITLE_LINES = 2  # as full as the header and just above it; more would be terms
_MAIN = (Role.TERM, Role.EXACT_TERM)
_FLAGS = {Role.FORBIDDEN_TERM: Role.IS_FORBIDDEN, Role.ABBREVIATION: Role.IS_ABBREVIATION}
# With no language in its heading, such a column is still about the terms beside it.
_OF_NEIGHBOUR = {*TERM_ROLES, *_FLAGS.values(), Role.STATUS, Role.GENDER, Role.CONTEXT}
_OF_TRANSLATION = (Role.STATUS, Role.IS_FORBIDDEN)  # if a table has only one such column
_OF_NO_TERM = (Role.LANGUAGE, Role.CONCEPT, Role.IGNORED)


def is_comment(row: Sequence[str]) -> bool:
    """As in an OmegaT glossary. A hashtag with a translation is none."""
    return bool(row) and row[0].startswith("#") and (row[0][1:2] == " " or _filled(row) == 1)


def find_header(rows: Rows, asked: Languages) -> Header | None:
    """A real header outweighs none, and none weighs as many rows as have several cells."""
    top = rows[:HEADER_ROWS]
    counts = [0 if is_comment(row) else _filled(row) for row in top]
    several = sum(count > 1 for count in counts)
    found = []
    for index, row in enumerate(top):
        above = counts[max(index - _TITLE_LINES - 1, 0) : index]
        full = max(counts[index], 2)
        if len(above) > _TITLE_LINES and min(above) >= full:
            break
        read = [read_heading(heading, asked) for heading in row if heading.strip()]
        known = sum(column.role is not Role.FIELD for column in read)
        columns = _with_sides([*map(_as_terms, read)])
        named = {column.language for column in columns if column.role in _MAIN} - {""}
        if len(named) > 1 and counts[index]:
            found.append(Header(index, [], {}, 2 * HEADER_ROWS + known))
        elif named - {TARGET} and known and counts[index] and max([0, *counts[:index]]) < full:
            if any(column.role not in _MAIN for column in columns):
                found.append(Header(index, [], {}, HEADER_ROWS + known))
            elif several < 2:  # a list in one language
                found.append(Header(index, [], {}, 1))
    if found or not any(map(any, top)):
        return max(found, key=lambda header: header.weight, default=None)
    return Header(-1, [], {}, several if 2 * several >= sum(map(bool, counts)) else 0)


def guess_layout(
    rows: Rows, header_row: int, asked: Languages, headings: Sequence[str] = ()
) -> Layout:
    """Any headings given stand in for those of the file."""
    sample = [row for row in rows[header_row + 1 : header_row + _SAMPLE] if not is_comment(row)]
    headings = headings or (rows[header_row] if header_row >= 0 else ())
    if not headings:
        return Layout(header_row, _unheaded(sample))
    columns = []
    for at, heading in enumerate(headings):
        column = read_heading(heading, asked)
        if not heading.strip():
            is_used = any(cell(row, at) for row in rows[header_row + 1 :])
            column = _custom(at) if is_used else Column(Role.IGNORED)
        columns.append(_by_cells(column, [text for row in sample if (text := cell(row, at))]))
    return Layout(header_row, _with_owners(_with_sides(columns), asked[1] or TARGET))


def _unheaded(sample: Rows) -> tuple[Column, ...]:
    """As OmegaT has them, after any row numbers."""
    width = max((at for row in sample for at, text in enumerate(row, 1) if text.strip()), default=0)
    usual = [Column(Role.TERM, SOURCE), Column(Role.TERM, TARGET), Column(Role.NOTE)]
    columns = []
    for at in range(width):
        has_words = not all(cell(row, at).isdigit() or not cell(row, at) for row in sample)
        columns.append(usual.pop(0) if usual and has_words else _custom(at))
    return tuple(columns)


def _custom(at: int) -> Column:
    return Column(Role.FIELD, "", f"column {at + 1}")


def _by_cells(column: Column, cells: list[str]) -> Column:
    """A column headed "Forbidden" may hold terms or ticks; "Source language", terms or codes."""

    def are_mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(text)) for text in cells) > len(cells)

    if column.role in _FLAGS and are_mostly(lambda text: key(text) in words.ANSWERS):
        return column._replace(role=_FLAGS[column.role])
    if column.role is Role.LANGUAGE and not are_mostly(lambda text: find_language(language(text))):
        return _as_terms(column) if column.language else column._replace(role=Role.FIELD)
    return column


def _as_terms(column: Column) -> Column:
    is_side = column.role is Role.LANGUAGE and column.language
    return column._replace(role=Role.TERM) if is_side else column


def _with_sides(columns: list[Column]) -> list[Column]:
    """Finds the terms under headings such as "Source", "Term" and "English wording"."""

    def held() -> set[str]:
        return {column.language for column in columns if column.role in _MAIN} - {""}

    has_codes = any(column.role is Role.LANGUAGE for column in columns)
    for wanted in (*_MAIN, Role.SOURCE, Role.FIELD):
        for at, (role, owner, name) in enumerate(columns):
            if role is not wanted or owner in held() or len(held()) > 1:
                continue
            if role is Role.SOURCE and key(name).startswith(SOURCE):
                if SOURCE not in held():
                    columns[at] = Column(Role.TERM, owner or SOURCE, name)
            elif role is Role.FIELD:
                if owner and not has_codes:
                    columns[at] = Column(Role.TERM, owner, name)
            elif role in _MAIN and not owner:
                columns[at] = Column(role, TARGET if SOURCE in held() else SOURCE, name)
    return columns


def _with_owners(columns: list[Column], target: str) -> tuple[Column, ...]:
    """Says of each detail which language it is about, if only one."""
    main = {at: c.language for at, c in enumerate(columns) if c.role in _MAIN and c.language}
    if not main:
        return tuple(columns)
    languages = [*dict.fromkeys(main.values())]
    by_side = dict(zip(SIDES, languages, strict=False))
    targets = [tag for tag in languages if tag == TARGET or same_language(tag, target)]
    targets = targets or languages[1:]
    lefts = [[tag for place, tag in main.items() if place < at] for at in range(len(columns))]
    groups = defaultdict(set)  # "English, Note, French, Note": a note for each
    for (role, owner, name), left in zip(columns, lefts, strict=True):
        groups[role, owner, key(name)].add(len(left))
    owned = []
    for at, (role, owner, name) in enumerate(columns):
        left = lefts[at]
        is_repeated = left and len(groups[role, owner, key(name)]) > 1 and role not in _OF_NO_TERM
        if role is Role.LANGUAGE:
            owner = owner or SOURCE
        elif owner in SIDES and owner not in languages:
            owner = by_side.get(owner, owner)
        elif owner and owner not in languages:  # "Note FR", beside "French (Canada)"
            variants = (tag for tag in languages if tag.startswith(f"{owner}-"))
            owner = next(variants, owner if role in TERM_ROLES else "")
        elif not owner and role in _OF_TRANSLATION and not is_repeated and len(targets) == 1:
            owner = targets[0]
        elif not owner and role is Role.CONTEXT and not is_repeated and at > max(main):
            owner = languages[0]
        elif not owner and (is_repeated or role in _OF_NEIGHBOUR):
            owner = (left or languages)[-1]
        owned.append(Column(role, owner, name))
    return tuple(owned)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(text.strip()) for text in row)
