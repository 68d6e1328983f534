"""A real server in another process, and desktops that each have a library of their own."""

import os
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from assistant.model.access import Token, TokenRole
from assistant.model.remote import DIRECT
from assistant.model.sharing import Sort
from assistant.model.term import Entry, Term
from assistant.remote.connection import Connection, Patience
from assistant.store.library import Library
from assistant.store.remotes import find_remote, save_remote
from assistant.store.termbases import Termbases
from assistant.workflow.serving import tokens
from assistant.workflow.sharing import remote_archive, standing, subscribing, syncing
from units import unit

__all__ = ["ann", "bob", "office", "requests_made", "running_office"]

FOREWORD = Path(sys.executable).with_name("foreword")
TEAM = "Team"
QUOTED = "The Panel finds that the safeguard measure on steel is inconsistent with the Agreement."
OFFICIAL = "Le Groupe spécial constate que la mesure sur l’acier est incompatible avec l’Accord."
OLD = ("The committee met twice in March.", "Le comité s’est réuni deux fois en mars.")


def entry(source, target, **details):
    return Entry((Term("en", source), Term("fr", target)), **details)


class Place:
    """A library. Each method works on the memory or the termbase Team."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def here(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FOREWORD_HOME", str(self.folder))
            yield

    def memory(self):
        return Library.open(self.folder)

    def terms(self):
        return Termbases.open(self.folder)

    def add(self, *targets):
        with self.memory() as library:
            library.add(TEAM, [unit(f"of {target}", target) for target in targets])

    def edit(self, old, new):
        with self.memory() as library:
            library.replace(self._id(old), unit(library.unit(self._id(old)).unit[0][0].text, new))

    def delete(self, target):
        with self.memory() as library:
            library.delete([self._id(target)])

    def units(self):
        with self.memory() as library:
            return list(library.units(TEAM))

    def holds(self):
        return sorted(stored.unit.variants[1].text.plain for stored in self.units())

    def entries(self):
        with self.terms() as store:
            return [stored.entry for stored in store.entries(TEAM)]

    def backup(self):
        copies = {}
        self.memory().close(), self.terms().close()
        for name in ("library.sqlite", "termbases.sqlite"):
            with closing(sqlite3.connect(self.folder / name)) as live:
                live.backup(copies.setdefault(name, sqlite3.connect(":memory:")))
        return copies

    def restore(self, copies):
        for name, copy in copies.items():
            with closing(sqlite3.connect(self.folder / name, timeout=60)) as live:
                copy.backup(live)

    def _id(self, target):
        return next(s.id for s in self.units() if s.unit.variants[1].text.plain == target)


class Office(Place):
    def grant(self, name, **changes):
        with self.here():
            tokens.change_token(replace(tokens.token_named(name), **changes))

    def revoke(self, name):
        with self.here():
            tokens.revoke_token(name)


class Desk(Place):
    def __init__(self, folder, office, name, monkeypatch):
        super().__init__(folder)
        self.name, self._office, self._patch = name, office, monkeypatch
        self.new_token()
        with self.here():
            subscribing.connect(name, office.url, proxy=DIRECT, inside=True)

    def new_token(self):
        with self._office.here():
            self.secret = tokens.add_token(Token(self.name, TokenRole.CONTRIBUTE))[1]
        self._patch.setenv(f"FOREWORD_KEY_{self.name.upper()}", self.secret)

    def subscribe(self, sort=Sort.MEMORY, name=TEAM, **how):
        with self.here():
            own = subscribing.subscribe(None, subscribing.offer_named(None, sort, name), **how)
        self.sync()
        return own

    def sync(self, fails=False):
        with self.here():
            synced = syncing.sync()
        assert bool(synced.problems) == fails, synced.problems
        return synced

    def state(self):
        with self.here():
            return standing.subscriptions()[0]

    def conflicts(self):
        with self.here():
            return standing.all_conflicts()

    @contextmanager
    def offline(self):
        """Its server's address is a port that this test holds, and that accepts nothing."""
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.point_at(f"http://127.0.0.1:{closed.getsockname()[1]}")
            yield
        self.point_at(self._office.url)

    def point_at(self, url):
        with self.here():
            save_remote(replace(find_remote(self.name), url=url))
        remote_archive.remote_archive.cache_clear()


@pytest.fixture(scope="session")
def running_office(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("office"))
    rows = [
        ("doc", "en", "fr"),
        ("Steel", QUOTED, OFFICIAL),
        ("Steel", "It is so.", "C’est ainsi."),
    ]
    (table := office.folder / "earlier.tsv").write_text("\n".join(map("\t".join, rows)), "utf-8")
    environment = os.environ | {"FOREWORD_HOME": str(office.folder)}
    subprocess.run([FOREWORD, "references", "add", table], env=environment, check=True)
    with office.memory() as library, office.terms() as store:
        library.add("Old", [unit(*OLD, document="Minutes"), unit("Annex", document="Minutes")])
        library.add(TEAM, [])
        store.add(TEAM, [])
    office.blank = office.backup()
    command = [FOREWORD, "serve", "--engine", "none", "--port", "0", "--rate", "100000"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        office.url = next(line for line in server.stderr if "Serving on" in line).split()[2]
        threading.Thread(target=server.stderr.read, daemon=True).start()
        yield office
        server.terminate()


@pytest.fixture
def office(running_office, monkeypatch):
    monkeypatch.setattr(syncing, "PATIENCE", Patience(retries=0))
    remote_archive.remote_archive.cache_clear()
    running_office.restore(running_office.blank)
    yield running_office
    with running_office.here():
        for token in tokens.all_tokens():
            if not token.revoked:
                tokens.revoke_token(token.name)


@pytest.fixture
def ann(office, home, monkeypatch):
    """Hers is the library of FOREWORD_HOME."""
    return Desk(home, office, "ann", monkeypatch)


@pytest.fixture
def bob(office, tmp_path, monkeypatch):
    return Desk(tmp_path / "bob", office, "bob", monkeypatch)


@pytest.fixture
def requests_made(monkeypatch):
    """Paths and arguments. They still reach the server."""
    made, request = [], Connection.request

    def noting(self, method, path="", **arguments):
        made.append((path, arguments))
        return request(self, method, path, **arguments)

    monkeypatch.setattr(Connection, "request", noting)
    return made
