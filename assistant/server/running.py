"""Listening on an address, with TLS wherever the text would cross a network."""

import asyncio
import ipaddress
import logging
import socket
import ssl
import sys
from pathlib import Path
from typing import NamedTuple, cast

import uvicorn
from fastapi import FastAPI

from assistant.model.errors import InputError
from assistant.server.app import create_app
from assistant.server.config import Config
from assistant.workflow.serving.faults import log

_KEEP_ALIVE = 75  # seconds; longer than a proxy's, which must be the one to close
_LAST_REQUESTS = 20  # seconds that they have to finish when the server is stopped
_GOODBYE = 1  # seconds for the end of an answer to get out then


class Tls(NamedTuple):
    certificate: Path  # with its chain
    key: Path | None  # unless it is in the same file


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Closing TLS waits for the client's goodbye, which an idle desktop never sends."""
        for connection in self.server_state.connections:
            cycle = getattr(connection, "cycle", None)
            if not cycle or cycle.response_complete:
                asyncio.get_running_loop().call_later(_GOODBYE, connection.transport.abort)
        await super().shutdown(sockets)


def listen(host: str, port: int, *, is_protected: bool = False) -> socket.socket:
    """Only loopback, unless it `is_protected` by TLS: its own, or a proxy's."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not (is_protected or ipaddress.ip_address(address[0]).is_loopback):
            raise InputError(
                f"On {host}, tokens and texts would cross the network unencrypted. Give --cert and "
                "--key, or --no-tls if a proxy in front adds TLS and nothing else reaches the port."
            )
        listening = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"The server cannot listen on {host}, port {port}: {cause}.") from error
    # asyncio sets this only on sockets that it made; without it each answer waits 40 ms for an ACK.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address_of(listening: socket.socket, tls: Tls | None) -> str:
    host, port = listening.getsockname()[:2]
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def make_server(config: Config, tls: Tls | None = None) -> uvicorn.Server:
    if tls:
        _check(tls)
    settings = uvicorn.Config(
        create_app(config),
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
        access_log=False,  # it would hold queries, and so keys and phrases
        log_level="warning",
        ws="none",
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_graceful_shutdown=_LAST_REQUESTS,
    )
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes a broken form
    return _Server(settings)


def drafts_anything(server: uvicorn.Server) -> bool:
    return bool(cast(FastAPI, server.config.app).state.scheduler.engines)


def take_over_process() -> None:
    """For `serve`, which has nothing else in it."""
    sys.setswitchinterval(0.001)  # a lookup gives up the interpreter at each of its many queries
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)


def _check(tls: Tls) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(*tls, password="")
    except OSError as error:
        files = " and ".join(str(path) for path in tls if path)
        raise InputError(
            f"{files} cannot be used for TLS ({error.strerror}). Give a certificate and its own "
            "key, as PEM files with no passphrase."
        ) from error
