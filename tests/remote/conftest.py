import time

import keyring
import pytest
from keyring.backend import KeyringBackend

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.remote import Clearance
from assistant.remote import connection
from assistant.workflow.engines.opening import drafter_for
from workflow.jobs import *  # noqa: F403


class Ring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get(username)

    def set_password(self, service, username, password):
        self.kept[username] = password

    def delete_password(self, service, username):
        del self.kept[username]


@pytest.fixture(autouse=True)
def ring():
    """In the place of the user's keyring."""
    before = keyring.get_keyring()
    keyring.set_keyring(ring := Ring())
    yield ring.kept
    keyring.set_keyring(before)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Those between retries, which are noted and not made."""
    noted = []
    monkeypatch.setattr(connection, "time", type(time)("time"))
    connection.time.sleep = noted.append
    return noted


@pytest.fixture
def drafter():
    def make(service, source="en", target="fr", **settings):
        engine, typography = service.added(**settings), default_typography(target)
        agreed = Clearance(frozenset([engine.url]))
        return drafter_for(engine.name, LanguagePair(source, target), typography, agreed)

    return make
