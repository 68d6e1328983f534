"""The files of packaging/server at work: only their addresses and folders are changed."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import trustme

from assistant.model.remote import DIRECT, RemoteEngine
from assistant.store.remotes import save_remote
from offices import Place
from servers import Client

SHIPPED = Path(__file__).parents[1] / "packaging" / "server"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Deployment(ExitStack):
    """nginx before a main server that is running, and two nodes with a library of their own."""

    def __init__(self, folder, main_url, engine):
        super().__init__()
        self.folder, self._main, self._engine = folder, main_url, engine
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._address = f"127.0.0.1:{free.getsockname()[1]}"
        self.url, self.ca = f"https://{self._address}", str(folder / "ca.pem")

    def start(self):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca)
        for name, host in (("server", "127.0.0.1"), ("node", "nodes.example.org")):
            certificate = authority.issue_cert(host)
            certificate.cert_chain_pems[0].write_to_path(self.folder / f"{name}.pem")
            certificate.private_key_pem.write_to_path(self.folder / f"{name}.key")
        with Place(self.folder / "node").here():
            save_remote(RemoteEngine("main", "foreword", self.url, ca_file=self.ca, proxy=DIRECT))
            self.nodes = [self._run(self._node_command()) for _ in range(2)]
        self.addresses = [_address_of(node) for node in self.nodes]
        self._start_nginx()

    def client(self, secret):
        client = Client(self.url, secret)
        client.verify = self.ca
        return client

    def logged(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def _run(self, command):
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def _node_command(self):
        unit = local(SHIPPED / "foreword-node@.service", self.folder).replace("\\\n", "")
        line = re.search("ExecStart=(.*)", unit)[1]
        options = f"--engine {self._engine} --processes 1 --rate 1000000"
        given = {"%i": "en-fr", "${HOST}": "127.0.0.1", "${PORT}": "0", "$OPTIONS": options}
        return shlex.split(_replaced(line, given))

    def _start_nginx(self):
        addresses = {
            "listen 443": f"listen {self._address}",
            "127.0.0.1:8417": self._main.removeprefix("http://"),
            **{f"node{n}.example.org:8421": own for n, own in enumerate(self.addresses, 1)},
        }
        site = _replaced(local(SHIPPED / "nginx.conf", self.folder), addresses)
        temporary = "".join(f"{name}_temp_path {name};" for name in _TEMPORARY)
        (file := self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f" http {{ access_log off; {temporary} {site} }}"
        )
        command = [NGINX, "-p", self.folder, "-e", "stderr", "-c", file]
        checked = subprocess.run([*command, "-t"], capture_output=True, text=True)
        assert checked.returncode == 0 and "[warn]" not in checked.stderr, checked.stderr
        (self.folder / "nginx.pid").unlink(missing_ok=True)
        nginx = self._run(command)
        while not (self.folder / "nginx.pid").exists():  # it is written once nginx listens
            assert nginx.poll() is None, nginx.stderr.read()
            time.sleep(0.02)


def local(shipped, folder):
    places = {"/etc/foreword": folder, "/var/log/nginx": folder, "/var/backups/foreword": folder}
    text = shipped.read_text().replace("/opt/foreword/bin", str(Path(sys.executable).parent))
    return re.sub("|".join(places), lambda found: str(places[found[0]]), text)


def _replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


def _address_of(node):
    said = node.stderr.readline()
    assert said.startswith("Serving on https://"), said
    threading.Thread(target=node.stderr.read, daemon=True).start()
    return said.split("//")[1].strip()
