"""Listening on an address."""

import socket

import uvicorn

from assistant.model.errors import InputError
from assistant.server.app import create_app
from assistant.server.config import Config


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        raise InputError(f"The server cannot listen on {host}, port {port}: {error}.") from error


def make_server(config: Config) -> uvicorn.Server:
    app = create_app(config)
    return uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", ws="none"))
