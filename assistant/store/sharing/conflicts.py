"""The conflicts of a replica. One ends when the user has chosen, or when a version is deleted."""

from assistant.model.errors import InputError
from assistant.model.sharing import Conflict
from assistant.store.sharing.replica import Replica


def count(replica: Replica) -> int:
    return len(_open(replica))


def listed(replica: Replica, limit: int) -> list[Conflict]:
    shelf, found = replica.shelf, _open(replica)[:limit]
    items = shelf.bodies(id for _, *pair, _ in found for id in pair if id)
    texts: dict[int | None, str] = {id: shelf.wording(body) for id, body in items.items()}
    return [
        Conflict(shelf.sort, replica.name, id, texts.get(mine), texts.get(theirs), date)
        for id, mine, theirs, date in found
    ]


def resolve(replica: Replica, id: int, *, keep_mine: bool, keep_theirs: bool) -> None:
    """The version that is not kept is deleted, here and then on the server."""
    with replica.shelf.writing() as database:
        pair = next((pair for own, *pair, _ in _open(replica) if own == id), None)
        if not pair:
            raise InputError(f"“{replica.name}” has no conflict numbered {id} any more.")
        sides = zip(pair, (keep_mine, keep_theirs), strict=True)
        replica.shelf.remove([int(item) for item, kept in sides if item and not kept], own=True)
        database.execute("DELETE FROM conflicts WHERE id = ?", (id,))


def _open(replica: Replica) -> list[tuple[int, int | None, int | None, str]]:
    exists = f"({{0}} IS NULL OR {{0}} IN (SELECT id FROM {replica.shelf.table}))"
    return replica.shelf.select(
        "SELECT id, mine, theirs, date FROM conflicts WHERE collection = ?"
        f" AND {exists.format('mine')} AND {exists.format('theirs')} ORDER BY id",
        replica.id,
    )
