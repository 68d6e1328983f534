"""A desktop that reaches the server as in an organization: by TLS, through a proxy."""

import select
import socket
import threading
from contextlib import suppress
from datetime import datetime
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
import trustme

from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError
from assistant.model.remote import Clearance
from assistant.model.sharing import Sort
from assistant.mt.engine import Request
from assistant.server.running import Tls
from assistant.workflow import preferences
from assistant.workflow.engines.opening import engine_for
from assistant.workflow.sharing import subscribing, syncing
from offices import TEAM, Place
from servers import Server

EN_FR = LanguagePair("en", "fr")


class Tunnel(StreamRequestHandler):
    def handle(self):
        port = int(self.rfile.readline().split()[1].rpartition(b":")[2])
        while self.rfile.readline().strip():
            pass
        self.server.ports.append(port)
        near = self.connection
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
            near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            while data := (ready := select.select([near, far], [], [])[0][0]).recv(2**16):
                (far if ready is near else near).sendall(data)


@pytest.fixture
def proxy():
    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads, server.ports = True, []
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield server
        server.shutdown()


def secured(folder, host="127.0.0.1", **dates):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert(host, **dates).private_key_and_cert_chain_pem.write_to_path(folder / "s")
    return Server(Tls(folder / "s", None))


def test_a_desktop_without_a_model_copies_and_drafts(home, tmp_path, proxy, monkeypatch, capfd):
    Place(home).add("shared")
    with secured(tmp_path) as server:
        monkeypatch.setenv("FOREWORD_KEY_OFFICE", server.client().secret)
        monkeypatch.setenv("FOREWORD_MODELS", "t5-base")  # which is not installed
        way = str(tmp_path / "ca.pem"), f"http://127.0.0.1:{proxy.server_address[1]}"
        subscribing.connect("office", server.url, "", *way, inside=True)
        subscribing.subscribe(None, subscribing.offer_named(None, Sort.MEMORY, TEAM), "Copy")
        assert syncing.sync().received == {(Sort.MEMORY, "Copy"): 1}
        engine = engine_for(preferences.default_engine(EN_FR), EN_FR, Clearance())
        assert engine.translate([Request("Tea")])[0][0].text == "Téá"
    assert len(proxy.ports) >= 4
    assert "graceful shutdown exceeded" not in capfd.readouterr().err  # one is still open


@pytest.mark.parametrize(
    ("certificate", "scheme", "said"),
    [
        ({"host": "localhost"}, "https", "for another address"),
        ({"not_after": datetime(2020, 1, 1)}, "https", "out of date"),
        ({}, "http", "needs https"),
    ],
)
def test_a_mistake_in_setting_up_tls_is_named(tmp_path, certificate, scheme, said):
    with secured(tmp_path, **certificate) as server, pytest.raises(EngineError, match=said):
        url, authority = server.url.replace("https", scheme), str(tmp_path / "ca.pem")
        subscribing.connect("office", url, "token", authority, inside=True)
