"""The sections and keys of the machine-wide settings file."""

from pathlib import Path

from assistant.language.languages import parse_language, parse_pair
from assistant.model.errors import InputError
from assistant.model.organization import SERVER_KIND, Organization
from assistant.model.remote import DIRECT, RemoteEngine, split_address
from assistant.model.sharing import Sort
from assistant.store.organization.table import Table

VERSION = 1
_CONNECTION = ("url", "ca_file", "proxy", "key_variable", "pairs")
_SUBSCRIPTIONS = {"memories": Sort.MEMORY, "termbases": Sort.TERMBASE}


def read(path: Path, data: bytes) -> Organization:
    if path.name.endswith(".toml.txt"):  # as Notepad names it, and Explorer hides
        raise InputError(f"{path} is not read with “.txt” at the end of its name. Take that off.")
    file = Table.read(path, data)
    if (file.number("version") or VERSION) > VERSION:
        raise file.fault("version", "The file is for a newer Foreword. Update Foreword.")
    file.allow("version", "server", "languages", "engines", "remote", "models")
    server = file.table("server").allow("name", *_CONNECTION, *_SUBSCRIPTIONS, "archive", "locked")
    languages = file.table("languages").allow("source", "target", "locked")
    engines = file.table("engines").allow("default", "inside", "locked")
    models = file.table("models").allow("folder", "allowed", "locked")

    own = None
    if set(server.values) - {"locked"}:  # a lock alone forbids every server
        own = _engine(server, server.text("name") or "Office", SERVER_KIND, inside=True)
    allowed = models.texts("allowed")
    return Organization(
        path,
        server=own,
        subscriptions=tuple(
            (sort, name) for key, sort in _SUBSCRIPTIONS.items() for name in server.texts(key) or ()
        ),
        archive=server.flag("archive"),
        locks_server=bool(server.flag("locked")),
        sources=languages.texts("source", parse_language) or (),
        targets=languages.texts("target", parse_language) or (),
        locks_languages=bool(languages.flag("locked")),
        engine=engines.text("default") or None,
        remotes=_remotes(file.table("remote"), own),
        inside=engines.texts("inside", _host),
        locks_engines=bool(engines.flag("locked")),
        model_folder=models.path("folder"),
        models=("*",) if allowed is None else allowed,
        locks_models=bool(models.flag("locked")),
    )


def _remotes(sections: Table, server: RemoteEngine | None) -> tuple[RemoteEngine, ...]:
    found = {server.name.casefold(): server} if server else {}
    for name in sections.values:
        if name.casefold() in found:
            raise sections.fault(name, f"There is an engine called “{name}” already.")
        table = sections.table(name).allow("kind", *_CONNECTION, "inside", "options")
        kind = table.text("kind", is_needed=True).lower()
        found[name.casefold()] = _engine(table, name, kind, inside=bool(table.flag("inside")))
    return tuple(found.values())


def _engine(table: Table, name: str, kind: str, *, inside: bool) -> RemoteEngine:
    url, proxy = table.text("url", is_needed=True).rstrip("/"), table.text("proxy")
    with table.at("url"):
        url = split_address(url, "address").geturl()
    if proxy not in ("", DIRECT):
        with table.at("proxy"):
            split_address(proxy, "proxy")
    options = table.table("options")
    return RemoteEngine(
        name,
        kind,
        url,
        inside,
        str(table.path("ca_file") or ""),
        proxy,
        {option: options.text(option) for option in options.values},
        table.text("key_variable"),
        table.texts("pairs", parse_pair) or (),
    )


def _host(pattern: str) -> str:
    if "/" in pattern:
        raise InputError('“inside” lists hosts, as in ["mt.example.org", "*.example.org"].')
    return pattern.lower()
