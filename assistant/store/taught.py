"""Finding one project's lessons among all, taking them back, and taking back a verdict."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from assistant.store.learned import LessonFile
from assistant.store.library.rows import AMONG


class Made(NamedTuple):
    """A correction in the lesson of a key."""

    key: str
    rule: str
    source: str
    drafted: str
    target: str


def finals(file: LessonFile, keys: Collection[str]) -> list[tuple[str, str, str, bool]]:
    """Each key that it has, with its shelf, its final text and whether its links were drawn."""
    query = f"SELECT key, shelf, final, is_drawn FROM lessons WHERE key {AMONG}"
    return file.select(query, json.dumps(list(keys)))


def corrections(file: LessonFile, keys: Collection[str]) -> list[Made]:
    """The oldest first."""
    query = (
        "SELECT key, rule, c.source, drafted, target"
        f" FROM lessons CROSS JOIN corrections c ON lesson = id WHERE key {AMONG} ORDER BY id"
    )
    return list(map(Made._make, file.select(query, json.dumps(list(keys)))))


def counts(file: LessonFile, shelves: Sequence[str], rules: Collection[str]) -> dict[str, int]:
    query = (
        f"SELECT rule, count(*) FROM corrections WHERE rule {AMONG} AND +shelf {AMONG} GROUP BY 1"
    )
    return dict(file.select(query, json.dumps(list(rules)), json.dumps(shelves)))


def shelves(file: LessonFile) -> list[str]:
    """The one that was learned into last comes first."""
    found = file.select("SELECT shelf FROM lessons GROUP BY shelf ORDER BY max(id) DESC")
    return [shelf for (shelf,) in found]


def withdraw(file: LessonFile, keys: Collection[str]) -> dict[str, str | None]:
    """Removes the lessons, and the verdicts on rules that they alone gave. Returns those."""
    rules = json.dumps([made.rule for made in corrections(file, keys)])
    with file._writing() as database:
        for key in keys:
            file._remove(key)
        return dict(
            database.execute(
                f"DELETE FROM verdicts AS v WHERE rule {AMONG} AND NOT EXISTS"
                " (SELECT 1 FROM corrections WHERE rule = v.rule) RETURNING rule, target",
                (rules,),
            ).fetchall()
        )


def restore(file: LessonFile, shelves: Sequence[str], rule: str) -> None:
    """The rule is again as it was learned."""
    with file._writing() as database:
        statement = f"DELETE FROM verdicts WHERE rule = ? AND shelf {AMONG}"
        database.execute(statement, (rule, json.dumps(shelves)))
