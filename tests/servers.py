"""A real server on a free port of the loopback address, on the library of FOREWORD_HOME."""

import itertools
import threading
import time

import requests

from assistant.model.access import Token, TokenRole
from assistant.server.config import Config
from assistant.server.running import address_of, listen, make_server
from assistant.workflow.serving.tokens import add_token

_numbers = itertools.count(1)


class Client(requests.Session):
    """It takes paths, and shows its token."""

    def __init__(self, url, secret=None):
        super().__init__()
        self.url, self.secret, self.trust_env = url, secret, False
        if secret:
            self.headers["Authorization"] = f"Bearer {secret}"

    def request(self, method, path, **given):
        return super().request(method, self.url + path, **{"timeout": 120, **given})


class Server:
    """In a thread of this process. Its engine is `pseudo` unless another is named."""

    def __init__(self, tls=None, **config):
        self._socket = listen("127.0.0.1", 0)
        self.url = address_of(self._socket, tls)
        self._server = make_server(Config(**{"engine": "pseudo", "processes": 1, **config}), tls)
        self.app = self._server.config.app
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],))

    def __enter__(self):
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive()
            time.sleep(0.01)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()
        self._socket.close()

    def client(self, role="contribute", name=None, **rights):
        """With a new token. `memories` and `termbases` are tuples of Right."""
        token = Token(name or f"user {next(_numbers)}", TokenRole(role), **rights)
        return Client(self.url, add_token(token)[1])
