"""`sharing`: the memories, termbases and archive of the organization's server."""

import sys

import click

from assistant.cli.console import Record, progress_bar, tell
from assistant.cli.holdings import show
from assistant.cli.options import json_option
from assistant.model.errors import EngineError, InputError
from assistant.model.sharing import Sort

_server_option = click.option("--server", metavar="NAME", help="Needed if there are several.")
_sort_option = click.option(
    "--termbase",
    "sort",
    is_flag=True,
    callback=lambda _, __, given: Sort.TERMBASE if given else Sort.MEMORY,
    help="It is a termbase, not a memory.",
)


@click.group()
def sharing() -> None:
    """Keep replicas of a server's memories and termbases, and search its archive."""


@sharing.command()
@click.argument("name")
@click.argument("url")
@click.option("--inside", is_flag=True, help="It is the organization's: any text may go to it.")
@click.option("--ask-token", is_flag=True, help="Ask for the token, and keep it in the keyring.")
@click.option("--ca-file", metavar="FILE", default="", help="The organization's certificates.")
@click.option("--proxy", metavar="URL", default="", help="Else the system's; “none” for none.")
def connect(name: str, url: str, inside: bool, ask_token: bool, ca_file: str, proxy: str) -> None:
    """Make the organization's server known, or change its address or token.

    Unless it is asked for, the token is read from the variable FOREWORD_KEY_NAME.
    """
    from assistant.workflow.engines.registry import cautions
    from assistant.workflow.sharing import subscribing

    token = click.prompt("Token", hide_input=True, err=True) if ask_token else ""
    server = subscribing.connect(name, url, token, ca_file, proxy, inside=inside)
    for caution in cautions(server):
        tell(caution)
    tell(f"Connected to {server.name}. See what it offers: foreword sharing offers")


@sharing.command()
@_server_option
@json_option
def offers(server: str | None, as_json: bool) -> None:
    """List the memories and termbases that the server offers."""
    from assistant.workflow.sharing import standing, subscribing

    replicas = {held.uid: held.name for held in standing.subscriptions()}
    records: list[Record] = [
        {
            "name": offer.name,
            "kind": offer.sort,
            "size": offer.size,
            "languages": " ".join(offer.languages),
            "right": "contribute" if offer.writable else "read",
            "replica": replicas.get(offer.uid),
        }
        for offer in subscribing.offers(server)
    ]
    _show(records, as_json, "The server offers this token nothing.")


@sharing.command()
@click.argument("name")
@_sort_option
@_server_option
@click.option("--as", "own_name", metavar="NAME", help="What the replica is called here.")
@click.option("--merge", is_flag=True, help="Join it with yours, and send what the server lacks.")
@json_option
def subscribe(
    name: str, sort: Sort, server: str | None, own_name: str | None, merge: bool, as_json: bool
) -> None:
    """Copy one of the server's memories or termbases, and keep it in step."""
    from assistant.workflow.sharing import subscribing

    offer = subscribing.offer_named(server, sort, name)
    own_name = subscribing.subscribe(server, offer, own_name, merge=merge)
    tell(f"Subscribed to “{offer.name}” as the {sort} “{own_name}”.")
    _sync(as_json)


@sharing.command()
@click.argument("name")
@_sort_option
@click.option("--delete", is_flag=True, help="Delete the replica too.")
def unsubscribe(name: str, sort: Sort, delete: bool) -> None:
    """Stop keeping a replica in step. It stays, as an ordinary memory or termbase."""
    from assistant.workflow.sharing import subscribing

    unsent = subscribing.unsubscribe(sort, name, delete=delete)
    tell(f"“{name}” is deleted." if delete else f"“{name}” is now an ordinary {sort}.")
    if unsent:
        tell(f"Changes that stay in it, and will not be sent: {unsent:,}.")


@sharing.command()
@json_option
def sync(as_json: bool) -> None:
    """Send the changes made here, and fetch those made elsewhere."""
    from assistant.workflow.sharing.syncing import retry_refused

    retry_refused()
    _sync(as_json)


@sharing.command()
@json_option
def status(as_json: bool) -> None:
    """List the replicas, with what waits to be sent. It does not ask the server."""
    _report(as_json)


@sharing.command()
@json_option
def unsent(as_json: bool) -> None:
    """List the changes that the server has not got, and why."""
    from assistant.workflow.sharing import standing

    records: list[Record] = [
        {"replica": name, "kind": sort, "text": _lines(text), "refusal": refusal or None}
        for sort, name, text, refusal in standing.all_unsent(sys.maxsize)
    ]
    _show(records, as_json, "The server has every change.")


@sharing.command()
@json_option
def conflicts(as_json: bool) -> None:
    """List the changes that crossed with another's. Both versions are kept until you choose.

    A version that is empty was a deletion.
    """
    from assistant.workflow.sharing import standing

    records: list[Record] = [
        {"number": id, "replica": name, "kind": sort, "mine": _lines(mine), "theirs": _lines(other)}
        for sort, name, id, mine, other, _ in standing.all_conflicts(sys.maxsize)
    ]
    _show(records, as_json, "There are no conflicts.")


@sharing.command()
@click.argument("name")
@click.argument("number", type=int)
@_sort_option
@click.option("--keep", type=click.Choice(["mine", "theirs", "both"]), required=True)
def resolve(name: str, number: int, sort: Sort, keep: str) -> None:
    """Settle a replica's conflict. The version not kept is deleted for everybody."""
    from assistant.workflow.sharing import standing

    standing.resolve(sort, name, number, keep_mine=keep != "theirs", keep_theirs=keep != "mine")


@sharing.command()
@click.argument("switch", type=click.Choice(["on", "off"]))
@_server_option
def archive(switch: str, server: str | None) -> None:
    """Also look for matches, concordance lines and lifted passages on the server.

    That sends it the sentences being translated, unless the project is confidential.
    """
    from assistant.workflow.sharing.archives import use_archive

    name = use_archive(server, switch == "on")
    tell(f"The archive of {name} is {'now' if switch == 'on' else 'no longer'} searched.")


def _sync(as_json: bool) -> None:
    from assistant.workflow.sharing import standing, syncing

    with progress_bar("Syncing") as progress:
        synced = syncing.sync(progress)
    _report(as_json, received=synced.received, sent=synced.sent)
    standing.acknowledge_restores()
    if problems := synced.problems:
        kind = EngineError if any(isinstance(p, EngineError) for p in problems) else InputError
        raise kind(" ".join([*dict.fromkeys(map(str, problems)), "Your changes are kept."]))


def _report(as_json: bool, **counts: dict[tuple[Sort, str], int]) -> None:
    from assistant.workflow.sharing import standing

    every = standing.subscriptions()
    records: list[Record] = [
        {
            "replica": held.name,
            "kind": held.sort,
            "server": held.server,
            "size": held.size,
            **{key: own.get((held.sort, held.name), 0) for key, own in counts.items()},
            "waiting": held.waiting,
            "refused": held.refused,
            "conflicts": held.conflicts,
            "note": held.hindrance or ("copying" if held.is_copying else None),
            **({"restored": held.restored or None} if as_json else {}),
        }
        for held in every
    ]
    _show(records, as_json, "Nothing is subscribed to. See: foreword sharing offers")
    for held in every:
        if held.restored:
            tell(
                f"{held.server} was restored or replaced. “{held.name}” has lost nothing, "
                "and offers the server what it lacks."
            )
        if held.refused:
            tell(f"“{held.name}” keeps changes that were not sent. See: foreword sharing unsent")
        if held.conflicts:
            tell(f"“{held.name}” has conflicts. See: foreword sharing conflicts")


def _lines(text: str | None) -> list[str] | None:
    return None if text is None else text.split("\n")


def _show(records: list[Record], as_json: bool, when_none: str) -> None:
    if records:
        show(records, as_json)
    else:
        tell(when_none)
