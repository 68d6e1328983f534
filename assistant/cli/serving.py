"""`serve` and `tokens`: the organization's server, and who may use it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell
from assistant.model.access import Right, Token, TokenRole
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.server.config import Config

_USUAL = Config()
_READ_ONLY = ":read"
_COUNT = click.IntRange(1)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs TLS.")
@click.option("--port", type=click.IntRange(0, 65535), default=8417, show_default=True)
@click.option("--cert", type=options.PATH, help="The TLS certificate and its chain, in PEM.")
@click.option("--key", type=options.PATH, help="Its private key, if that is in another file.")
@click.option("--no-tls", is_flag=True, help="A proxy in front adds TLS.")
@click.option("--engine", metavar="NAME", help="Else each pair's best installed model.")
@click.option("--pair", "pairs", metavar="en:fr", multiple=True, help="Draft only these pairs.")
@click.option("--processes", type=click.IntRange(1, 64), help="That draft; one a core, up to 4.")
@click.option("--steer", is_flag=True, help="Let the memories steer drafts, at 1.7 times the cost.")
@click.option("--node", is_flag=True, help="Only draft, with no memories, behind a proxy.")
@click.option("--tokens-from", metavar="ENGINE", help="The server that checks a node's tokens.")
@click.option(
    "--rate", type=_COUNT, default=_USUAL.rate, show_default=True, help="Requests a minute a token."
)
@click.option("--max-megabytes", type=_COUNT, default=_USUAL.body_megabytes, show_default=True)
def serve(
    host: str,
    port: int,
    cert: Path | None,
    key: Path | None,
    no_tls: bool,
    engine: str | None,
    pairs: tuple[str, ...],
    processes: int | None,
    steer: bool,
    node: bool,
    tokens_from: str | None,
    rate: int,
    max_megabytes: int,
) -> None:
    """Run the organization's server on this library."""
    from assistant.server import running
    from assistant.workflow.presence import using_library
    from assistant.workflow.serving.tokens import all_tokens

    if (key and not cert) or (cert and no_tls):
        raise InputError("--key goes with --cert, and --no-tls with neither.")
    if tokens_from and not node:
        raise InputError("--tokens-from goes with --node: a server with memories has its own.")
    if steer and node:
        raise InputError("A node has no memories to --steer by.")
    drafting = engine, tuple(map(_pair, pairs)), processes
    config = Config(*drafting, node, tokens_from, rate, max_megabytes, steer, prepares=True)
    tls = running.Tls(cert, key) if cert else None
    with using_library(), running.listen(host, port, is_protected=bool(tls or no_tls)) as listening:
        server = running.make_server(config, tls)
        tell(f"Serving on {running.address_of(listening, tls)}")
        if not running.drafts_anything(server) and engine != "none":
            tell("No model is installed, so nothing is drafted. See: foreword models list")
        if not tokens_from and all(token.revoked for token in all_tokens()):
            tell("Nobody can use it yet. Make a token: foreword tokens add NAME")
        running.take_over_process()
        with suppress(KeyboardInterrupt):  # it is raised again once the server has stopped
            server.run([listening])


def _pair(given: str) -> LanguagePair:
    from assistant.server.shapes import pair_of

    if len(codes := given.split(":" if ":" in given else "-")) != 2:
        raise InputError(f"“{given}” is not a pair. Give two language codes, as in --pair en:fr.")
    return pair_of(*codes)


@click.group()
def tokens() -> None:
    """Say who may use the server, and for what."""


def _grant_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for noun, plural in (("termbase", "termbases"), ("memory", "memories")):
        text = f"Only these; NAME{_READ_ONLY} to read alone, '*' for all but the confidential."
        command = click.option(f"--{noun}", plural, metavar="NAME", multiple=True, help=text)(
            command
        )
    roles = click.Choice([*map(str, TokenRole)])
    return click.option("--role", type=roles, help="A new token's is contribute.")(command)


def _granted(
    token: Token, role: str | None, memories: tuple[str, ...], termbases: tuple[str, ...]
) -> Token:
    def rights(names: tuple[str, ...]) -> tuple[Right, ...]:
        return tuple(Right(n.removesuffix(_READ_ONLY), not n.endswith(_READ_ONLY)) for n in names)

    return replace(
        token,
        role=TokenRole(role or token.role),
        memories=rights(memories) or token.memories,
        termbases=rights(termbases) or token.termbases,
    )


def _record(token: Token) -> dict[str, object]:
    def shown(rights: tuple[Right, ...]) -> list[str]:
        return [name if writes else name + _READ_ONLY for name, writes in rights]

    return {
        "name": token.name,
        "role": token.role,
        "memories": shown(token.memories),
        "termbases": shown(token.termbases),
        "created": token.created,
        "revoked": token.revoked or None,
    }


@tokens.command()
@click.argument("name")
@_grant_options
@options.json_option
def add(name: str, as_json: bool, **grant: Any) -> None:
    """Make a token, and print it. It cannot be shown again."""
    from assistant.workflow.serving.tokens import add_token

    token, secret = add_token(_granted(Token(name, TokenRole.CONTRIBUTE), **grant))
    if as_json:
        print_json([{"token": secret, **_record(token)}])
    else:
        click.echo(secret)
        tell(f"Give this to {token.name} now: only its hash is kept.")


@tokens.command()
@click.argument("name")
@_grant_options
def change(name: str, **grant: Any) -> None:
    """Give a token another role, or other memories or termbases."""
    from assistant.workflow.serving.tokens import change_token, token_named

    change_token(_granted(token_named(name), **grant))


@tokens.command("list")
@options.json_option
def list_tokens(as_json: bool) -> None:
    """List the tokens, the revoked too."""
    from assistant.workflow.serving.tokens import all_tokens

    records = [*map(_record, all_tokens())]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, list(records[0]))
    else:
        tell("There are no tokens. Make one: foreword tokens add NAME")


@tokens.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Refuse a token from its next request on."""
    from assistant.workflow.serving.tokens import revoke_token

    revoke_token(name)
    tell(f"“{name}” is revoked.")
