"""Looking through the archive's documents, and through the text that the memory lacks."""

from assistant.language.languages import base_language
from assistant.model.concordance import Filters
from assistant.store.references.reading import Documents


def find_documents(
    archive: Documents,
    words: str = "",
    *,
    doubtful: bool = False,
    lone: bool = False,
    limit: int = -1,
) -> list[int]:
    """Newest first. Each word is part of a name, symbol, title, date or file name."""
    holds = (
        "(d.name || ' ' || symbol || ' ' || title || ' ' || date GLOB ?{0}"
        " OR EXISTS (SELECT 1 FROM versions v WHERE document = d.id AND v.name GLOB ?{0}))"
    )
    patterns = [f"*{''.join(map(_either_case, word))}*" for word in words.split()[:20]]
    conditions = [holds.format(number) for number in range(2, len(patterns) + 2)]
    conditions += ["doubts"] * doubtful + ["is_lone"] * lone
    wanted = " AND ".join(conditions) or "1"
    query = f"SELECT id FROM documents d WHERE {wanted} ORDER BY id DESC LIMIT ?1"
    return [id for (id,) in archive.select(query, limit, *patterns)]


def count_documents(archive: Documents) -> tuple[int, int, int]:
    """In all, with doubts, and in one language."""
    wanted = ("", "WHERE doubts", "WHERE is_lone")
    counts = ", ".join(f"(SELECT count(*) FROM documents {condition})" for condition in wanted)
    everything, doubtful, lone = archive.select(f"SELECT {counts}")[0]
    return everything, doubtful, lone


def find_loose(
    archive: Documents, words: str, language: str, filters: Filters, before: int, limit: int
) -> list[int]:
    """Sentence ids, newest first. `words` is a query of FTS5."""
    conditions = {
        "loose MATCH ?": f'words:({words}) AND language:"{base_language(language)}"',
        "loose.rowid < ?": before,
        "instr(lower(d.name), lower(?))": filters.document,
        "date >= ?": filters.since,
        "date != '' AND date < ? || '~'": filters.until,
    }
    given = {condition: value for condition, value in conditions.items() if value != ""}
    found = archive.select(
        "SELECT loose.rowid FROM loose CROSS JOIN documents d ON d.id = (SELECT document"
        " FROM versions v WHERE v.id <= loose.rowid ORDER BY v.id DESC LIMIT 1)"
        f" WHERE {' AND '.join(given)} ORDER BY loose.rowid DESC LIMIT ?",
        *given.values(),
        limit,
    )
    return [id for (id,) in found]


def _either_case(character: str) -> str:
    """SQLite's own folding knows only ASCII."""
    if character.isalpha() and len(cases := character.lower() + character.upper()) == 2:
        return f"[{cases}]"
    return f"[{character}]" if character in "*?[" else character.replace("\0", " ")
