"""Adding, changing, testing and removing remote engines."""

import re
from dataclasses import replace
from pathlib import Path

from assistant.language.languages import parse_pair
from assistant.model.errors import InputError
from assistant.model.remote import DIRECT, RemoteEngine, split_address
from assistant.mt.engines import is_built_in
from assistant.mt.remote.kind import Kind, all_kinds, kind_named
from assistant.remote import secrets
from assistant.remote.connection import HASTY, Connection
from assistant.remote.secrets import where_key_is
from assistant.remote.session import is_on_this_machine, trust
from assistant.store import outgoing
from assistant.store.organization import organization
from assistant.store.remotes import (
    delete_remote,
    find_remote,
    insist_on_allowed,
    insist_on_offered,
    remote_engines,
    save_remote,
)

__all__ = [
    "Kind", "all_kinds", "cautions", "check", "engine_named", "forget_replies", "kind_named",
    "remote_engines", "remove", "save", "tidied", "where_key_is",
]  # fmt: skip

_NAME = re.compile(r"\w[\w .()-]{0,39}")
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*")


def engine_named(name: str) -> RemoteEngine:
    if found := find_remote(name):
        return found
    insist_on_offered(name)
    names = ", ".join(engine.name for engine in remote_engines())
    others = f" The remote engines are: {names}." if names else ""
    raise InputError(f"There is no remote engine called “{name}”.{others}")


def save(
    engine: RemoteEngine, *, is_new: bool, key: str = "", proxy_login: str = ""
) -> RemoteEngine:
    """Secrets go to the keyring first, so that if they cannot, nothing has changed."""
    engine = tidied(engine)
    old = find_remote(engine.name)
    if is_new and old:
        raise InputError(f"There is an engine called “{old.name}” already. Choose another name.")
    if not (is_preset := is_as_preset(engine)):
        insist_on_allowed(engine)
    if proxy_login and engine.proxy in ("", DIRECT):
        raise InputError("A login for the proxy needs the proxy’s address.")
    if proxy_login:
        secrets.keep_proxy_login(engine.proxy, proxy_login)
    if key:
        secrets.keep_key(engine, key)
    if not is_preset:
        save_remote(engine)
    elif old != organization().remote_named(engine.name):  # back to the organization's
        delete_remote(engine.name)
    if old and old.origin != engine.origin:
        secrets.forget_key(old)
    return engine


def is_as_preset(engine: RemoteEngine) -> bool:
    """Then it is not copied into the library, where it would stop following the preset."""
    preset = organization().remote_named(engine.name)
    return preset is not None and tidied(preset) == engine


def remove(name: str) -> RemoteEngine:
    """With its key, its replies and the consents to it. Projects keep their drafts."""
    engine = engine_named(name)
    if engine == organization().remote_named(name):
        raise organization().refusal(f"{engine.name} cannot be removed.")
    delete_remote(engine.name)
    secrets.forget_key(engine)
    if all(other.url != engine.url for other in remote_engines()):
        outgoing.forget_engine(engine.url, with_consents=True)
    return engine


def forget_replies(name: str) -> None:
    outgoing.forget_engine(engine_named(name).url, with_consents=False)


def check(engine: RemoteEngine, key: str = "", proxy_login: str = "") -> str:
    """Says what is there. No text of the user's is sent."""
    kind, key = kind_named(engine.kind), key.strip() and secrets.checked(key.strip(), "The key")
    connection = Connection(engine, HASTY, scheme=kind.scheme, key=key, proxy_login=proxy_login)
    try:
        return kind.check(connection)
    finally:
        connection.close()


def cautions(engine: RemoteEngine) -> list[str]:
    if engine.url.startswith("http:") and not is_on_this_machine(engine.url):
        return [f"Text and key go to {engine.host} unencrypted. Use https if it has that."]
    return []


def tidied(engine: RemoteEngine) -> RemoteEngine:
    """As it would be kept. It is an error if it could not work."""
    name, kind_name = " ".join(engine.name.split()), engine.kind.strip().lower()
    if not _NAME.fullmatch(name):
        raise InputError("An engine needs a name of up to 40 letters, digits, spaces and hyphens.")
    if is_built_in(name.casefold()):
        raise InputError(f"“{name}” is the name of a built-in engine. Choose another.")
    if engine.key_variable and not _VARIABLE.fullmatch(engine.key_variable):
        raise InputError("Give the name of the variable that holds the key, as in DEEPL_KEY.")
    kind, proxy = kind_named(kind_name), engine.proxy.strip()
    if ca_file := engine.ca_file.strip():
        trust(ca_file := str(Path(ca_file).expanduser().absolute()))
    return replace(
        engine,
        name=name,
        kind=kind_name,
        url=_address(engine.url, kind),
        ca_file=ca_file,
        proxy=proxy if proxy in ("", DIRECT) else split_address(proxy, "proxy").geturl(),
        options=_options(engine.options, kind),
        pairs=tuple(dict.fromkeys(map(parse_pair, engine.pairs))),
    )


def _address(url: str, kind: Kind) -> str:
    parts = split_address(url, "address")
    path = parts.path.rstrip("/")
    for ending in kind.endings:
        path = path.removesuffix(ending)
    return parts._replace(path=path or kind.path).geturl()


def _options(given: dict[str, str], kind: Kind) -> dict[str, str]:
    known = {option.name: option for option in kind.options}
    for name, value in given.items():
        if name not in known:
            others = f"Its options are: {', '.join(known)}." if known else "It has none."
            raise InputError(f"{kind.title} has no option called “{name}”. {others}")
        if value and (choices := known[name].choices) and value not in choices:
            raise InputError(f"The option {name} must be one of: {', '.join(choices)}.")
    return {name: value.strip() for name, value in given.items() if value.strip()}
