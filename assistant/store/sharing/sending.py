"""A replica's outbox. What is about to be sent is marked first, so whoever comes after a crash
knows which tickets to ask the server about."""

import secrets
from dataclasses import replace

from assistant.model.sharing import LARGEST_ITEM, Contribution, Outcome, Receipts, Unsent
from assistant.store.sharing import bodies
from assistant.store.sharing.intake import TOO_LARGE
from assistant.store.sharing.replica import Replica

BATCH = 1000
BATCH_CHARACTERS = 2_000_000


def has_waiting(replica: Replica) -> bool:
    query = "SELECT 1 FROM outbox WHERE collection = ? AND refusal IS NULL LIMIT 1"
    return bool(replica.shelf.select(query, replica.id)) and not replica.hindrance


def gather(replica: Replica, limit: int = BATCH) -> list[Contribution]:
    """The oldest changes, which `replica.state.attempt` then stands for."""
    shelf, batch, size = replica.shelf, [], 0
    with replica.writing() as database:
        waiting = shelf.select(
            "SELECT item, ticket, remote, version FROM outbox o LEFT JOIN links USING (item)"
            " WHERE o.collection = ? AND refusal IS NULL ORDER BY item LIMIT ?",
            *(replica.id, 0 if replica.hindrance else limit),
        )
        found = shelf.bodies(item for item, *_ in waiting)
        for item, ticket, remote, version in waiting:
            one = Contribution(ticket, body=found.get(item))
            one = one if remote is None else replace(one, id=remote, base=version)
            length = len(bodies.encode(one.body))
            if one.id is None and one.body is None:
                _strike_off(replica, item)
            elif length > LARGEST_ITEM:
                database.execute("UPDATE outbox SET refusal = ? WHERE item = ?", (TOO_LARGE, item))
            elif (size := size + length) <= BATCH_CHARACTERS:
                database.execute("UPDATE outbox SET sent = ticket WHERE item = ?", (item,))
                batch.append(one)
        if batch:
            replica.set(attempt=secrets.token_hex(16))
    return batch


def under_way(replica: Replica) -> dict[str, int]:
    """Items, by the ticket that was sent."""
    query = "SELECT sent, item FROM outbox WHERE collection = ? AND sent NOTNULL"
    return dict(replica.shelf.select(query, replica.id))


def record(replica: Replica, answer: Receipts) -> int:
    """How many were applied. An item that was changed again meanwhile stays in the outbox."""
    applied = 0
    with replica.writing() as database:
        items = under_way(replica)
        for receipt in answer.receipts:
            if (item := items.get(receipt.ticket)) is None:
                continue
            if receipt.outcome is Outcome.APPLIED:
                statement = "DELETE FROM outbox WHERE item = ? AND ticket = sent"
                is_done = database.execute(statement, (item,)).rowcount > 0
                _link(replica, item, receipt.id, receipt.version, is_done=is_done)
                applied += 1
            elif receipt.outcome is Outcome.REFUSED:
                statement = "UPDATE outbox SET refusal = ? WHERE item = ? AND ticket = sent"
                database.execute(statement, (receipt.reason, item))
        statement = "UPDATE outbox SET sent = NULL WHERE collection = ? AND sent NOTNULL"
        database.execute(statement, (replica.id,))
        replica.set(attempt=None, seen=answer.moment)
    return applied


def retry_refused(replica: Replica) -> None:
    refused = "collection = ? AND refusal NOTNULL"
    if replica.shelf.select(f"SELECT 1 FROM outbox WHERE {refused} LIMIT 1", replica.id):
        with replica.shelf.writing(changes_items=False) as database:
            database.execute(f"UPDATE outbox SET refusal = NULL WHERE {refused}", (replica.id,))


def unsent(replica: Replica, limit: int) -> list[Unsent]:
    """The refused ones first."""
    shelf, hindrance = replica.shelf, replica.hindrance
    query = "SELECT item, refusal FROM outbox WHERE collection = ? ORDER BY refusal IS NULL, item"
    rows = shelf.select(f"{query} LIMIT ?", replica.id, limit)
    texts = {id: shelf.wording(body) for id, body in shelf.bodies(id for id, _ in rows).items()}
    return [
        Unsent(shelf.sort, replica.name, texts.get(id), hindrance or refusal or "")
        for id, refusal in rows
    ]


def _link(
    replica: Replica, item: int, remote: int | None, version: str | None, *, is_done: bool
) -> None:
    shelf = replica.shelf
    shelf.database.execute("DELETE FROM links WHERE item = ?", (item,))
    if version is None:
        return
    if not shelf.select(
        "SELECT 1 FROM links WHERE collection = ? AND remote = ?", replica.id, remote
    ):
        values = (item, replica.id, remote, version)
        shelf.database.execute("INSERT INTO links VALUES (?, ?, ?, ?, NULL)", values)
    elif is_done:  # another replica, or a copy of this one, sent it, and the feed has brought it
        shelf.remove([item], own=False)


def _strike_off(replica: Replica, item: int) -> None:
    for table in ("outbox", "links"):
        replica.shelf.database.execute(f"DELETE FROM {table} WHERE item = ?", (item,))
