import subprocess
from contextlib import contextmanager

import pytest
import requests
import trustme

from assistant.model.document import LanguagePair
from assistant.model.remote import Away, RemoteEngine
from assistant.store.remotes import save_remote
from assistant.workflow.serving import vouching
from assistant.workflow.serving.tokens import revoke_token
from cli.conftest import FOREWORD, foreword  # noqa: F401
from server.stock import DRAFTS, stock_library, texts
from servers import Client, Server

TEA = {"segments": [{"text": "Tea"}]}


@contextmanager
def serving(*arguments):
    command = [FOREWORD, "serve", "--port", "0", "--processes", "1", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stderr.readline().removeprefix("Serving on ").strip()
        finally:
            server.terminate()
        assert "Traceback" not in server.communicate()[1]


def test_tokens_are_added_changed_listed_and_revoked(foreword):  # noqa: F811
    stock_library()
    rights = "--memory", "*:read", "--memory", "Disputes"
    (made,) = foreword("tokens", "add", "Amélie", *rights, "--json").records
    assert (
        "no memory called “Nope”"
        in foreword("tokens", "add", "B", "--memory", "Nope", status=2).stderr
    )
    foreword("tokens", "change", "amélie", "--role", "read")
    foreword("tokens", "revoke", "Amélie")
    listed = foreword("tokens", "list", "--json")
    (token,) = listed.records
    assert (token["role"], token["memories"]) == ("read", ["*:read", "Disputes"])
    assert token["revoked"]
    assert made["token"] not in listed.stdout


def test_a_document_is_translated_over_tls(foreword, tmp_path):  # noqa: F811
    authority, pem = trustme.CA(), tmp_path / "server.pem"
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    (tmp_path / "note.txt").write_text("Tea is here.\n")
    secret = foreword("tokens", "add", "Amélie").stdout.strip()
    with serving("--cert", pem, "--engine", "pseudo") as url:
        with pytest.raises(requests.exceptions.SSLError):
            Client(url).get("/health")
        where = "--url", url, "--ca-file", "ca.pem", "--proxy", "none", "--inside"
        foreword("engines", "add", "office", "--kind", "foreword", *where)
        asked = "translate", "note.txt", "--from", "en", "--to", "fr", "--engine", "office"
        foreword(*asked, FOREWORD_KEY_OFFICE=secret)
    assert (tmp_path / "note.fr.txt").read_text("utf-8") == "Téá ís héré.\n"


def test_what_is_unsafe_or_cannot_work_is_refused_before_listening(foreword, tmp_path):  # noqa: F811
    (tmp_path / "bad.pem").write_text("not a certificate")
    for arguments, words in [
        (("--host", "0.0.0.0"), "unencrypted"),
        (("--cert", "bad.pem"), "bad.pem cannot be used for TLS"),
        (("--pair", "en:zh"), "No model for English to Chinese is installed"),
    ]:
        assert words in foreword("serve", "--port", "0", *arguments, status=2).stderr


def test_a_node_has_no_library_and_asks_the_server_about_each_token(home, tmp_path, monkeypatch):
    with Server() as main:
        secret = main.client(name="Amélie").secret
        monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "node"))
        save_remote(RemoteEngine("main", "foreword", main.url, inside=True))
        with Server(is_node=True, tokens_from="main", pairs=(LanguagePair("en", "fr"),)) as node:
            hers = Client(node.url, secret)
            assert texts(hers.post(DRAFTS, json=TEA)) == ["Téá"]
            assert hers.post("/translate", json={"q": "Tea", "source": "en", "target": "fr"}).ok
            assert hers.post("/v1/drafts/en/de", json=TEA).status_code == 404
            assert hers.get("/v1/memories").status_code == 404
            assert not list((tmp_path / "node").glob("*.sqlite"))
            monkeypatch.setenv("FOREWORD_HOME", str(home))
            revoke_token("Amélie")
            assert hers.post(DRAFTS, json=TEA).status_code == 401


def test_a_node_serves_those_at_work_while_the_server_is_away(monkeypatch):
    with Server(engine="none") as main:
        working, revoked, unseen = (main.client(name=name).secret for name in "ABC")
        save_remote(RemoteEngine("main", "foreword", main.url, inside=True))
        doorkeeper = vouching.RemoteDoorkeeper("main")
        assert doorkeeper.by_secret(working) and doorkeeper.by_secret(revoked)
        revoke_token("B")
        assert not doorkeeper.by_secret(revoked)
    assert doorkeeper.by_secret(working).name == "A"
    for secret in (revoked, unseen):
        with pytest.raises(Away):
            doorkeeper.by_secret(secret)
    monkeypatch.setattr(vouching, "_GRACE", 0)
    with pytest.raises(Away):
        doorkeeper.by_secret(working)
    doorkeeper.close()
