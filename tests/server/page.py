"""One server for the page’s tests that need no model, and a session without a browser."""

from urllib.parse import quote

import pytest

from lifting.earlier import AGREEMENT, stock
from offices import Place
from server.stock import stock_library
from servers import Client, Server
from units import unit

__all__ = ["home", "site"]

ARABIC = "اجتمع الفريق في مايو."
MARKUP = "<img src=x onerror=alert(1)>"


class Visitor(Client):
    def __init__(self, url, secret):
        super().__init__(url)
        self.headers["X-Foreword-Page"] = "1"
        self.signing = self.post("/web/sign-in", json={"token": secret})

    def upload(self, content, name=None, **languages):
        return self.post(
            "/web/uploads",
            params={"source": "en", "target": "fr"} | languages,
            data=content if name else content.encode(),
            headers={"X-File-Name": quote(name)} if name else {},
        )

    def settled(self, answer):
        assert answer.ok, answer.text
        while (shown := answer.json())["stage"] not in ("questions", "done", "failed"):
            answer = self.get(f"/web/uploads/{shown['id']}")
        return shown

    def translate(self, *sent, **languages):
        shown = self.settled(self.upload(*sent, **languages))
        if shown["stage"] == "questions":
            shown = self.settled(self.put(f"/web/uploads/{shown['id']}/answers", json={}))
        return shown


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with (place := Place(tmp_path_factory.mktemp("site"))).here():
        stock_library()
        stock("Agreement", AGREEMENT)
        with place.memory() as library:
            met = unit(f"😀 The {MARKUP} panel met.", ARABIC, ("en", "ar"), document=MARKUP)
            library.add("Main", [met])
        with Server() as server:
            server.folder = place.folder
            yield server


@pytest.fixture(autouse=True)
def home(site, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(site.folder))
    return site.folder
