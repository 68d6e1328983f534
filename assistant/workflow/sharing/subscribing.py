"""What a server offers, and taking it up or giving it up."""

from dataclasses import replace

from assistant.model.errors import InputError
from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.remote import RemoteEngine
from assistant.model.sharing import Offered, Sort
from assistant.model.term import DEFAULT_TERMBASE
from assistant.mt.catalogue import all_models
from assistant.remote import secrets
from assistant.remote.connection import HASTY
from assistant.store.organization import organization
from assistant.store.remotes import find_remote, insist_on_allowed
from assistant.store.settings import load_settings
from assistant.store.sharing import replica as replicating
from assistant.store.sharing.shelf import Shelf
from assistant.store.sharing.shelves import open_shelf
from assistant.workflow import library, preferences, termbases
from assistant.workflow.engines import registry
from assistant.workflow.sharing import presets
from assistant.workflow.sharing.line import Line
from assistant.workflow.sharing.servers import KIND, chosen_server
from assistant.workflow.sharing.standing import open_replica, subscriptions

# All work goes into the first two by default, so they are never shared unasked.
_RESERVED = {name.casefold() for name in (DEFAULT_MEMORY, DEFAULT_TERMBASE, REFERENCE_MEMORY)}


def connect(
    name: str,
    url: str,
    token: str = "",
    ca_file: str = "",
    proxy: str = "",
    *,
    inside: bool = False,
) -> RemoteEngine:
    """Keeps it once it has answered. Known by name, it is changed.

    Somebody must say that it is `inside`, and say so again for another host.
    """
    old = find_remote(name.strip())
    if old and old.kind != KIND:
        raise InputError(f"“{old.name}” is the name of another kind of engine. Choose a new one.")
    server = replace(old or RemoteEngine(name, KIND, url), url=url, inside=True)
    server = replace(server, ca_file=ca_file or server.ca_file, proxy=proxy or server.proxy)
    server = registry.tidied(server)
    if not registry.is_as_preset(server):
        insist_on_allowed(server)
    if not (inside or (old and old.inside and old.origin == server.origin)):
        raise InputError(
            f"{server.host} is not marked as inside the organization, so nothing was sent. If "
            "support says that it is, mark it so (--inside): confidential text may then go to it."
        )
    token = token.strip() and secrets.checked(token.strip(), "The token")
    with Line(server, HASTY, token or None) as line:
        line.offers()
        is_to_draft = _lacks_engine() and bool(line.ask(list[object], "GET", "/v1/drafts"))
    server = registry.save(server, is_new=not old, key=token)
    if is_to_draft:
        preferences.remember_engine(server.name)
    return server


def offers(server: str | None) -> list[Offered]:
    with Line(chosen_server(server), HASTY) as line:
        return line.offers()


def offer_named(server: str | None, sort: Sort, name: str) -> Offered:
    alike = [offer for offer in offers(server) if offer.sort is sort]
    for offer in alike:
        if offer.name.casefold() == name.casefold():
            return offer
    others = f" It offers: {', '.join(offer.name for offer in alike)}." if alike else ""
    raise InputError(f"The server offers no {sort} called “{name}” to this token.{others}")


def subscribe(
    server: str | None, offer: Offered, name: str | None = None, *, merge: bool = False
) -> str:
    """The replica's name. The next sync fills it.

    With `merge`, an existing collection becomes the replica, and sends what the server lacks.
    """
    server = chosen_server(server).name
    with open_shelf(offer.sort) as shelf:
        for other in replicating.replicas(shelf):
            if (other.state.server, other.state.uid) == (server, offer.uid):
                raise InputError(f"“{offer.name}” is subscribed to already, as “{other.name}”.")
        taken = {own.casefold(): own for own in shelf.uids()}
        if not name:
            name = offer.name if merge else _free_name(offer.name, server, {*taken, *_RESERVED})
        name = taken.get(name.casefold(), name)
        _check_name(shelf, name, merge=merge)
        replicating.subscribe(shelf, name, server, offer)
    return name


def take_up_presets() -> None:
    """Those that the token is offered: a team's memory may be preset for a whole house."""
    if (server := organization().server) and (wanted := presets.missing(subscriptions())):
        named = {(sort, name.casefold()) for sort, name in wanted}
        for offer in offers(server.name):
            if (offer.sort, offer.name.casefold()) in named:
                subscribe(server.name, offer)


def unsubscribe(sort: Sort, name: str, *, delete: bool = False) -> int:
    """How many changes will now never be sent. The copy stays, unless it is to be deleted."""
    with open_replica(sort, name) as replica:
        now = replica.subscription(0)
        presets.give_up(now)
        if not delete:
            replica.end()
    if delete:  # which refuses while there are unsent changes
        (library.delete_memory if sort is Sort.MEMORY else termbases.delete_termbase)(now.name)
    return now.waiting + now.refused


def _lacks_engine() -> bool:
    """Then new projects would ask to download a model, which the server makes needless."""
    is_chosen = load_settings().engine or organization().engine
    return not is_chosen and not any(model.is_installed for model in all_models())


def _free_name(name: str, server: str, taken: set[str]) -> str:
    names = [name, f"{name} ({server})", *(f"{name} ({server} {n + 2})" for n in range(len(taken)))]
    return next(name for name in names if name.casefold() not in taken)


def _check_name(shelf: Shelf, name: str, *, merge: bool) -> None:
    if shelf.sort is Sort.MEMORY and name.casefold() == REFERENCE_MEMORY.casefold():
        raise InputError(f"“{name}” is kept for this library's own. Give the replica another name.")
    if (id := shelf.find(name)) is None:
        return
    if shelf.is_confidential(id):
        raise InputError(f"The memory “{name}” is confidential, so it cannot be shared.")
    if shelf.count(name) and not merge:
        raise InputError(
            f"The library has a {shelf.sort} called “{name}”. Give the replica another name, or "
            "merge the two (--merge), which sends the server all of yours that it lacks."
        )
