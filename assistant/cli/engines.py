"""`engines`: the remote engines. No option takes a secret, since others can read arguments."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from assistant.cli.console import Record, print_json, print_table, tell
from assistant.cli.options import json_option
from assistant.model.errors import InputError
from assistant.model.remote import RemoteEngine


@click.group()
def engines() -> None:
    """Add, test and remove remote engines."""


def _settings(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        json_option,
        click.option("--ask-proxy-login", is_flag=True, help="Read USER:PASSWORD likewise."),
        click.option("--proxy", metavar="URL", help="Or none. The system's if left out."),
        click.option("--ca-file", metavar="FILE", help="Certificates to trust too, as PEM."),
        click.option("--key-env", "key_variable", metavar="NAME", help="The key's variable."),
        click.option("--ask-key", is_flag=True, help="Read the key from stdin, into the keyring."),
        click.option("--option", "options", metavar="NAME=VALUE", multiple=True, help="See kinds."),
        click.option("--model", metavar="NAME", help="Short for --option model=NAME."),
        click.option("--pair", "pairs", metavar="en:fr", multiple=True, help="May be repeated."),
        click.option("--inside/--outside", default=None, help="Of the organization, or not."),
        click.argument("name"),
    ):
        command = option(command)
    return command


@engines.command()
@click.option("--kind", required=True, metavar="KIND", help="One that `engines kinds` lists.")
@click.option("--url", required=True, metavar="URL", help="Its address.")
@_settings
def add(name: str, kind: str, url: str, **settings: Any) -> None:
    """Add a remote engine. It is outside the organization unless --inside is given."""
    _save(RemoteEngine(name, kind, url), is_new=True, **settings)


@engines.command("set")
@click.option("--url", metavar="URL", help="Its address.")
@_settings
def change(name: str, url: str | None, **settings: Any) -> None:
    """Change a remote engine. At another host it is outside, unless --inside is given again."""
    from assistant.workflow.engines import registry

    old = registry.engine_named(name)
    new = registry.tidied(replace(old, url=url)) if url else old
    _save(replace(new, inside=old.inside and new.origin == old.origin), is_new=False, **settings)


@engines.command("list")
@json_option
def list_engines(as_json: bool) -> None:
    """List the remote engines."""
    from assistant.workflow.engines import registry

    records = list(map(_record, registry.remote_engines()))
    if as_json:
        print_json(records)
    elif records:
        rows = [
            {**r, "place": "inside" if r["inside"] else "outside", "set by": r["set_by"]}
            for r in records
        ]
        print_table(rows, ["name", "kind", "url", "place", "pairs", "key", "set by"])
    else:
        tell("There are no remote engines. Add one: engines add NAME --kind KIND --url URL")


@engines.command()
@json_option
def kinds(as_json: bool) -> None:
    """List the kinds of remote engine, and their options."""
    from assistant.workflow.engines import registry

    records = [
        {
            "kind": name,
            "title": kind.title,
            "example": kind.example,
            "options": [f"{o.name}={'|'.join(o.choices) or '…'}" for o in kind.options],
        }
        for name, kind in registry.all_kinds().items()
    ]
    print_json(records) if as_json else print_table(records, list(records[0]))


@engines.command()
@click.argument("name")
@json_option
def test(name: str, as_json: bool) -> None:
    """Try an engine's address, certificate and key. None of your text is sent."""
    from assistant.workflow.engines import registry

    found = registry.check(engine := registry.engine_named(name))
    if as_json:
        print_json([{"name": engine.name, "found": found}])
    else:
        tell(f"{engine.name} answers. {found}")


@engines.command()
@click.argument("name")
def forget(name: str) -> None:
    """Delete the replies that are kept of an engine, so that it is asked afresh."""
    from assistant.workflow.engines import registry

    registry.forget_replies(name)
    tell(f"No replies of {name} are kept now.")


@engines.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a remote engine, with its key. Projects keep their drafts."""
    from assistant.workflow.engines import registry

    tell(f"Removed {registry.remove(name).name}.")


def _save(
    engine: RemoteEngine,
    *,
    is_new: bool,
    as_json: bool,
    ask_key: bool,
    ask_proxy_login: bool,
    model: str | None,
    options: tuple[str, ...],
    **given: Any,
) -> None:
    from assistant.workflow.engines import registry

    if not all("=" in option for option in options):
        raise InputError("Write each --option as NAME=VALUE. `engines kinds` lists them.")
    own = dict(option.split("=", 1) for option in options) | ({"model": model} if model else {})
    changes = {name: value for name, value in given.items() if value not in (None, ())}
    engine = registry.tidied(replace(engine, options=engine.options | own, **changes))
    key = _secret("Key") if ask_key else ""
    login = _secret("Proxy login") if ask_proxy_login else ""
    engine = registry.save(engine, is_new=is_new, key=key, proxy_login=login)
    if as_json:
        print_json([_record(engine)])
    place = "inside" if engine.inside else "outside"
    tell(f"{'Added' if is_new else 'Changed'} {engine.name}, {place} the organization.")
    if not registry.where_key_is(engine):
        tell(f"If it needs a key, set {engine.variable} or give --ask-key to `engines set`.")
    for caution in registry.cautions(engine):
        tell(caution)


def _secret(what: str) -> str:
    is_typed = sys.stdin.isatty()
    secret: str = (
        click.prompt(what, hide_input=True, err=True) if is_typed else sys.stdin.readline()
    )
    if not secret.strip():
        raise InputError(f"No {what.lower()} was given on stdin.")
    return secret.strip()


def _record(engine: RemoteEngine) -> Record:
    from assistant.workflow.engines import registry
    from assistant.workflow.support.organization import organization

    return {
        "name": engine.name,
        "kind": engine.kind,
        "url": engine.url,
        "inside": engine.inside,
        "pairs": list(engine.pairs),
        "options": engine.options,
        "key": registry.where_key_is(engine),
        "key_variable": engine.variable,
        "ca_file": engine.ca_file or None,
        "proxy": engine.proxy or None,
        "set_by": "organization" if engine in organization().remotes else "user",
        "locked": organization().locks(engine),
    }
