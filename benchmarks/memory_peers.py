"""Other ways to find matches. Each returns candidates; scoring them is not on its clock."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from assistant.language.words import find_words
from assistant.memory.scoring import EXACT, penalties
from assistant.memory.tokens import code
from assistant.model.text import Text

Find = Callable[[Text], list[str]]

CANDIDATES = 100  # that a search engine hands on to be scored


def best_score(candidates: list[str], text: Text) -> int:
    lost = (sum(penalty.points for penalty in penalties(Text(one), text)) for one in candidates)
    return EXACT - min(lost, default=EXACT)


def scan(sources: list[str], folder: Path) -> Find:
    """rapidfuzz at its fastest: a character for each word, in memory, with a cut-off."""
    codes = list(map(code, sources))
    similarity = Levenshtein.normalized_similarity

    def find(text: Text) -> list[str]:
        found = extract(code(text.plain), codes, scorer=similarity, score_cutoff=0.5, limit=5)
        return [sources[row] for _, _, row in found]

    return find


def fts5(sources: list[str], folder: Path) -> Find:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE units USING fts5 (source, content = '')")
    with database:
        database.executemany("INSERT INTO units (rowid, source) VALUES (?, ?)", enumerate(sources))
    query = f"SELECT rowid FROM units(?) ORDER BY rank LIMIT {CANDIDATES}"

    def find(text: Text) -> list[str]:
        words = dict.fromkeys(span.of(text.plain).lower() for span in find_words(text.plain))
        any_word = " OR ".join(f'"{word}"' for word in words) or '""'
        return [sources[row] for (row,) in database.execute(query, (any_word,))]

    return find


def whoosh(sources: list[str], folder: Path) -> Find:
    """With its default analyser, which leaves out stop words."""
    from whoosh import fields, index, query

    schema = fields.Schema(source=fields.TEXT(phrase=False))
    with (made := index.create_in(folder, schema)).writer(limitmb=512) as writer:
        for source in sources:
            writer.add_document(source=source)
    searcher = made.searcher()

    def find(text: Text) -> list[str]:
        words = dict.fromkeys(schema["source"].process_text(text.plain))
        any_word = query.Or([query.Term("source", word) for word in words])
        return [sources[hit.docnum] for hit in searcher.search(any_word, limit=CANDIDATES)]

    return find


PEERS = {"scan": scan, "fts5": fts5, "whoosh": whoosh}
