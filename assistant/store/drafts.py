"""The machine's work in a project's file, by the segment's key."""

import json
import sqlite3
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from assistant.model.draft import Proposal, Reuse, Rules
from assistant.model.text import Text
from assistant.store import codec, schema
from assistant.store.faults import MALFORMED

_SUMMARY = "number, recipe, target, constraints, reuse, has_free, omits"


class StoredDraft(NamedTuple):
    """What opening a project needs of a proposal, without its alignments."""

    recipe: str  # the engine and typography that made it
    target: Text
    rules: Rules
    reuse: Reuse | None
    has_free: bool
    omits: bool
    risk: float  # of its most difficult word that no answer or term settles


def read_drafts(database: sqlite3.Connection) -> dict[int, StoredDraft]:
    query = f"SELECT {_SUMMARY}, {'risk' if schema.has_risks(database) else 0} FROM drafts"
    shared = cache(lambda rules: codec.rules(json.loads(rules)))  # most have the same
    return {
        key: StoredDraft(
            sys.intern(recipe),
            codec.stored_text(target),
            shared(rules),
            None if reuse == "null" else codec.reuse(json.loads(reuse)),
            bool(has_free),
            bool(omits),
            float(risk),
        )
        for key, recipe, target, rules, reuse, has_free, omits, risk in database.execute(query)
    }


def read_proposal(database: sqlite3.Connection, key: int) -> Proposal | None:
    with suppress(*MALFORMED):
        if row := database.execute(
            "SELECT proposal FROM drafts WHERE number = ?", [key]
        ).fetchone():
            return codec.proposal(codec.unpack(row[0]))
    return None


def write_drafts(
    database: sqlite3.Connection, drafts: Mapping[int, tuple[StoredDraft, Proposal]]
) -> None:
    rows = (
        (key, recipe, *map(codec.encode, (target, rules, reuse)), *facts, codec.pack(whole))
        for key, ((recipe, target, rules, reuse, *facts), whole) in drafts.items()
    )
    schema.bring_up_to_date(database)
    statement = f"REPLACE INTO drafts ({_SUMMARY}, risk, proposal) VALUES ({'?, ' * 8}?)"
    database.executemany(statement, rows)
