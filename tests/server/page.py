"""One server for the page's tests that need no model."""

import pytest

from lifting.earlier import AGREEMENT, stock
from offices import Place
from server.stock import stock_library
from servers import Server
from units import unit

__all__ = ["home", "site"]

ARABIC = "اجتمع الفريق في مايو."
MARKUP = "<img src=x onerror=alert(1)>"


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
