"""Contributions, on the server. Each is applied with its receipt in one transaction, so a ticket
that comes again only gets the receipt again."""

from collections.abc import Callable, Sequence
from typing import Any

from assistant.model.errors import InputError
from assistant.model.sharing import LARGEST_ITEM, Body, Contribution, Outcome, Receipt, Receipts
from assistant.store.sharing import bodies, feed
from assistant.store.sharing.shelf import AMONG, Shelf, among

TOO_LARGE = f"It is larger than {LARGEST_ITEM:,} characters."


def accept(
    shelf: Shelf,
    collection: int,
    seen: str,
    attempt: str,
    given: Sequence[Contribution],
    check: Callable[[Body], object],
) -> Receipts:
    """`check` may refuse a body that the shelf would take."""
    if len({one.ticket for one in given}) < len(given):
        raise InputError("Each contribution needs a ticket of its own.")
    if len(ids := [one.id for one in given if one.id is not None]) > len(set(ids)):
        raise InputError("A request may change each item only once.")
    prepared, refused = _prepare(shelf, given, check)
    with shelf.writing():
        feed.check_history(shelf, seen)
        if shelf.select(
            "SELECT 1 FROM receipts WHERE collection = ? AND ticket = ?", collection, attempt
        ):
            raise InputError("That attempt has been called off.")
        receipts = refused | _earlier(shelf, collection, [one.ticket for one in given])
        new = [one for one in given if one.ticket not in receipts]
        receipts |= _apply(shelf, collection, new, prepared)
        unknown = {one.ticket: Receipt(one.ticket, Outcome.OUTDATED) for one in new}
        return Receipts(list((unknown | receipts).values()), feed.moment(shelf))


def settle(
    shelf: Shelf, collection: int, seen: str, attempt: str, tickets: Sequence[str]
) -> Receipts:
    """What became of an attempt that got no answer. Should it arrive yet, it is turned away."""
    with shelf.writing() as database:
        feed.check_history(shelf, seen)
        statement = "INSERT OR IGNORE INTO receipts (collection, ticket) VALUES (?, ?)"
        database.execute(statement, (collection, attempt))
        known = _earlier(shelf, collection, tickets)
        receipts = [known.get(ticket) or Receipt(ticket, Outcome.UNKNOWN) for ticket in tickets]
        return Receipts(receipts, feed.moment(shelf))


def _prepare(
    shelf: Shelf, given: Sequence[Contribution], check: Callable[[Body], object]
) -> tuple[dict[str, Any], dict[str, Receipt]]:
    """By ticket. One that is malformed must not hold up the others."""
    prepared, refused = {}, {}
    for one in given:
        try:
            if one.body is not None:
                _check_storable(bodies.encode(one.body))
                prepared[one.ticket] = shelf.prepare(one.body)
                check(one.body)
            elif one.id is None:
                raise InputError("It has neither an id nor a body.")
        except InputError as error:
            refused[one.ticket] = Receipt(one.ticket, Outcome.REFUSED, reason=str(error))
    return prepared, refused


def _check_storable(encoded: str) -> None:
    if len(encoded) > LARGEST_ITEM:
        raise InputError(TOO_LARGE)
    try:
        encoded.encode()
    except UnicodeEncodeError:
        raise InputError("It holds half a character.") from None


def _earlier(shelf: Shelf, collection: int, tickets: Sequence[str]) -> dict[str, Receipt]:
    found = shelf.select(
        "SELECT ticket, item, version FROM receipts"
        f" WHERE collection = ? AND ticket {AMONG} AND item NOTNULL",
        *(collection, among(tickets)),
    )
    # Whoever asks may be past the place in the feed that told of a later change. Tell it again.
    now = _versions(shelf, collection, [id for _, id, _ in found])
    shelf.database.executemany(
        f"INSERT INTO changes ({shelf.item}, {shelf.sort}) VALUES (?, ?)",
        [(id, collection) for _, id, version in found if now.get(id) != version],
    )
    return {ticket: Receipt(ticket, Outcome.APPLIED, id, version) for ticket, id, version in found}


def _apply(
    shelf: Shelf, collection: int, given: Sequence[Contribution], prepared: dict[str, Any]
) -> dict[str, Receipt]:
    """All but those that change a version which is no longer the latest."""
    now = _versions(shelf, collection, [one.id for one in given])
    added, edited, deleted, ids = [], {}, [], {}
    for one in given:
        if one.id is None:
            added.append(one.ticket)
        elif one.id in now and now[one.id] == one.base:
            ids[one.ticket] = one.id
            if one.body is None:
                deleted.append(one.id)
            else:
                edited[one.id] = prepared[one.ticket]
    shelf.remove(deleted, own=True)
    shelf.overwrite(collection, edited, own=True)
    new = shelf.append(collection, [prepared[ticket] for ticket in added], own=True)
    ids.update(zip(added, new, strict=True))
    versions = _versions(shelf, collection, list(ids.values()))
    done = [(ticket, id, versions.get(id)) for ticket, id in ids.items()]
    shelf.database.executemany(
        "REPLACE INTO receipts VALUES (?, ?, ?, ?)", [(collection, *one) for one in done]
    )
    return {ticket: Receipt(ticket, Outcome.APPLIED, id, version) for ticket, id, version in done}


def _versions(shelf: Shelf, collection: int, ids: Sequence[int | None]) -> dict[int, str]:
    found = shelf.bodies(shelf.present(collection, ids))
    return {id: bodies.version(bodies.encode(body)) for id, body in found.items()}
