"""The library's record of outside engines: whose text may go to them, and what they replied.

Consent is kept here and never in a project, so that it does not travel with one.
"""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from sqlite3 import Connection

from assistant.model.draft import Draft
from assistant.store import codec
from assistant.store.database import Layout
from assistant.store.settings import library_folder

KEPT_DAYS = 30

LAYOUT = Layout(
    "outgoing.sqlite",
    b"FwOu",
    1,
    """
    CREATE TABLE IF NOT EXISTS consents (project, url, PRIMARY KEY (project, url));
    CREATE TABLE IF NOT EXISTS replies (request PRIMARY KEY, url, project, time, drafts);
    CREATE INDEX IF NOT EXISTS replies_by_time ON replies (time);
    """,
    "engines",
)


def consents(project: str) -> frozenset[str]:
    rows = _if_there("SELECT url FROM consents WHERE project = ?", project)
    return frozenset(url for (url,) in rows)


def give_consent(project: str, url: str) -> None:
    with _opened() as database:
        database.execute("REPLACE INTO consents VALUES (?, ?)", (project, url))


def withdraw_consent(project: str, url: str) -> None:
    _if_there("DELETE FROM consents WHERE project = ? AND url = ?", project, url)


def replies(requests: Iterable[str]) -> dict[str, list[Draft]]:
    """By the digests of their requests."""
    query = "SELECT request, drafts FROM replies WHERE request IN (SELECT value FROM json_each(?))"
    rows = _if_there(f"{query} AND time > ?", codec.encode(list(requests)), _oldest())
    return {request: list(map(codec.draft, codec.decode(drafts))) for request, drafts in rows}


def keep_replies(url: str, project: str, found: Mapping[str, list[Draft]]) -> None:
    rows = [(key, url, project, time.time(), codec.encode(drafts)) for key, drafts in found.items()]
    with _opened() as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("DELETE FROM replies WHERE time <= ?", (_oldest(),))
        database.executemany("REPLACE INTO replies VALUES (?, ?, ?, ?, ?)", rows)


def forget_engine(url: str, *, with_consents: bool) -> None:
    _if_there("DELETE FROM replies WHERE url = ?", url)
    if with_consents:
        _if_there("DELETE FROM consents WHERE url = ?", url)


def forget_project(identity: str) -> None:
    _if_there("DELETE FROM replies WHERE project = ?", identity)


def _oldest() -> float:
    return time.time() - KEPT_DAYS * 86_400


def _if_there(statement: str, *values: object) -> list[tuple[str, ...]]:
    """Most libraries never have the file, and asking does not make it."""
    if not (library_folder() / LAYOUT.file_name).exists():
        return []
    with _opened() as database:
        return database.execute(statement, values).fetchall()


@contextmanager
def _opened() -> Iterator[Connection]:
    folder = library_folder()
    with closing(LAYOUT.connect(folder)) as database, LAYOUT.explaining(folder):
        database.execute("PRAGMA secure_delete = ON")
        yield database
