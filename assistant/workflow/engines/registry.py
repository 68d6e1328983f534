"""Adding, changing, testing and removing remote engines."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from assistant.language.languages import base_language, parse_language
from assistant.model.errors import InputError
from assistant.model.remote import DIRECT, RemoteEngine
from assistant.mt.engines import is_built_in
from assistant.mt.remote.kind import Kind, all_kinds, kind_named
from assistant.remote import secrets
from assistant.remote.connection import HASTY, Connection
from assistant.remote.secrets import where_key_is
from assistant.remote.session import is_on_this_machine, trust
from assistant.store import outgoing
from assistant.store.remotes import delete_remote, find_remote, remote_engines, save_remote

__all__ = [
    "Kind", "all_kinds", "cautions", "check", "engine_named", "forget_replies", "kind_named",
    "remote_engines", "remove", "save", "tidied", "where_key_is",
]  # fmt: skip

_NAME = re.compile(r"\w[\w .()-]{0,39}")
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*")


def engine_named(name: str) -> RemoteEngine:
    if found := find_remote(name):
        return found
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
    if proxy_login and engine.proxy in ("", DIRECT):
        raise InputError("A login for the proxy needs the proxy’s address.")
    if proxy_login:
        secrets.keep_proxy_login(engine.proxy, proxy_login)
    if key:
        secrets.keep_key(engine, key)
    save_remote(engine)
    if old and old.origin != engine.origin:
        secrets.forget_key(old)
    return engine


def remove(name: str) -> RemoteEngine:
    """With its key, its replies and the consents to it. Projects keep their drafts."""
    engine = engine_named(name)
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
        proxy=proxy if proxy in ("", DIRECT) else _split(proxy, "proxy").geturl(),
        options=_options(engine.options, kind),
        pairs=tuple(dict.fromkeys(map(_pair, engine.pairs))),
    )


def _address(url: str, kind: Kind) -> str:
    parts = _split(url, "address")
    path = parts.path.rstrip("/")
    for ending in kind.endings:
        path = path.removesuffix(ending)
    return parts._replace(path=path or kind.path).geturl()


def _split(url: str, what: str) -> SplitResult:
    """No message quotes it: it may hold a password."""
    try:
        parts = urlsplit(url := url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_whole = False
    if not is_whole or not url.isprintable() or " " in url or "\\" in url:
        raise InputError(f"The {what} must be like https://host.example.org or http://host:8080.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(
            f"The {what} must not hold a user name, a password or anything after a “?”. "
            "Keys and passwords are given apart, and kept in the system keyring."
        )
    return parts


def _options(given: dict[str, str], kind: Kind) -> dict[str, str]:
    known = {option.name: option for option in kind.options}
    for name, value in given.items():
        if name not in known:
            others = f"Its options are: {', '.join(known)}." if known else "It has none."
            raise InputError(f"{kind.title} has no option called “{name}”. {others}")
        if value and (choices := known[name].choices) and value not in choices:
            raise InputError(f"The option {name} must be one of: {', '.join(choices)}.")
    return {name: value.strip() for name, value in given.items() if value.strip()}


def _pair(typed: str) -> str:
    if len(tags := typed.split(":")) != 2:
        raise InputError(f"“{typed}” is not a language pair. Write it as en:fr.")
    return ":".join(base_language(parse_language(tag.strip())) for tag in tags)
