"""What no rule can tell of a French or German word. `packaging/build_word_tables.py` makes them.

A row is a word, then its genders as letters ("f", "mn"), then in French its feminine as an
adjective, and in German its plurals and its genitives.
"""

import gzip
from functools import cache
from pathlib import Path

from assistant.language.wordlists import FOLDER

SHORTEST_HEAD = 3  # letters, of a German compound


def table_path(language: str) -> Path:
    return FOLDER / f"{language}.words.tsv.gz"


def row(word: str, language: str) -> list[str] | None:
    cells = _table(language).get(word.lower())
    return None if cells is None else cells.split("\t")


def gender_by_ending(word: str, language: str) -> str:
    """Nothing, unless nearly all nouns that end as it does have one gender."""
    rows = (row(f"-{word[cut:]}", language) for cut in range(1, len(word)))
    return next((cells[0] for cells in rows if cells), "")


@cache
def french_masculines() -> dict[str, str]:
    """Adjectives by their feminine."""
    rows = ((word, cells.partition("\t")[2]) for word, cells in _table("fr").items())
    return {feminine: word for word, feminine in rows if feminine}


@cache
def _table(language: str) -> dict[str, str]:
    lines = gzip.decompress(table_path(language).read_bytes()).decode().split("\n")
    return dict(line.split("\t", 1) for line in lines)
