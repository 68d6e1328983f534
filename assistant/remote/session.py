"""A requests session that trusts the organization's certificates and uses its proxy."""

import ipaddress
import ssl
from typing import Any
from urllib.parse import quote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies

from assistant.model.errors import InputError
from assistant.model.remote import DIRECT, RemoteEngine
from assistant.remote.secrets import proxy_login


class _Trusting(HTTPAdapter):
    """requests alone knows only the public authorities, not those that support has installed."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self._context = context
        super().__init__()

    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, ssl_context=self._context, **options)

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        return super().proxy_manager_for(proxy, ssl_context=self._context, **options)


def open_session(engine: RemoteEngine, login: str | None = None) -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # or a .netrc would put its own password in the place of the key
    session.proxies = _proxies(engine, login)
    session.headers["User-Agent"] = "Foreword"
    if urlsplit(engine.url).scheme == "https":
        session.mount("https://", _Trusting(trust(engine.ca_file)))
    return session


def trust(ca_file: str) -> ssl.SSLContext:
    context = ssl.create_default_context()
    try:
        if ca_file:
            context.load_verify_locations(ca_file)
    except OSError as error:
        reason = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else None
        raise InputError(
            f"The certificates in {ca_file} cannot be read: {reason or error.strerror}."
        ) from None
    return context


def is_on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _proxies(engine: RemoteEngine, login: str | None) -> dict[str, str]:
    if engine.proxy == DIRECT:
        return {}
    if not engine.proxy:
        return {} if is_on_this_machine(engine.url) else get_environ_proxies(engine.url)
    proxy = urlsplit(engine.proxy)
    if login := login or proxy_login(engine.proxy):
        escaped = ":".join(quote(part, safe="") for part in login.split(":", 1))
        proxy = proxy._replace(netloc=f"{escaped}@{proxy.netloc}")
    return {"all": proxy.geturl()}
