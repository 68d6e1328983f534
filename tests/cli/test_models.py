import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

PAIR = ("--from", "en", "--to", "fr")


@pytest.fixture
def refusing_server():
    """Refuses everything, as a hub or as a proxy, and lists what it was asked."""

    class Handler(BaseHTTPRequestHandler):
        def refuse(self):
            server.asked.append(self.path)
            self.send_error(403)

        do_GET = do_HEAD = do_POST = do_CONNECT = refuse

        def log_message(self, *arguments):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def empty_caches(tmp_path):
    return {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HOME": str(tmp_path / "hub")}


def test_a_failed_download_gets_one_message(foreword, note, refusing_server, tmp_path):
    settings = empty_caches(tmp_path) | {"HF_ENDPOINT": refusing_server.url}
    done = foreword("translate", note, *PAIR, status=3, **settings)
    assert "could not be downloaded" in done.stderr and "403 Forbidden." in done.stderr
    assert "Going on with t5-base" in done.stderr
    assert refusing_server.asked and not (tmp_path / "note é.fr.txt").exists()
    listed = foreword("models", "list", "--json", **settings).records
    assert [model["installed"] for model in listed] == [False] * 3


def test_a_folder_that_holds_no_model_is_refused(foreword, tmp_path):
    command = ("models", "install", "t5-small", "--folder", tmp_path)
    assert "lacks config.json" in foreword(*command, status=2, **empty_caches(tmp_path)).stderr
    for name in ("config.json", "spiece.model", "model.safetensors"):
        (tmp_path / name).write_text("cut short")
    assert "whole t5-small" in foreword(*command, status=2, **empty_caches(tmp_path)).stderr


def test_with_the_model_present_nothing_is_asked_of_the_hub(foreword, model, note, refusing_server):
    url = refusing_server.url
    settings = {"HF_ENDPOINT": url, "https_proxy": url, "HTTPS_PROXY": url, "no_proxy": "127.0.0.1"}
    assert "mai" in foreword("translate", note, *PAIR, "--json", **settings).records[0]["target"]
    assert refusing_server.asked == []
