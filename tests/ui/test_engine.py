import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import platformdirs
import pytest

from assistant.workflow import preferences


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """An empty cache here and in the worker, and a model hub of our own that has nothing."""
    may_answer = threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            may_answer.wait()
            self.send_error(404)

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    for name in ("XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    yield may_answer
    may_answer.set()
    hub.shutdown()
    hub.server_close()


def test_a_download_can_be_cancelled_and_its_failure_is_explained(no_model, user, project):
    user.open(project("One.", engine="t5-small"))
    user.wait_for_text("Download (243 MB)")
    assert "t5-small (not installed)" in user.reads()
    user.click("Download")
    user.wait_for_text("t5-small (installing)")
    user.click("Cancel")
    user.wait_for_text("t5-small (not installed)")

    no_model.set()
    user.click("Download")
    user.wait_for_text("Nor could these be had: t5-base")
    assert "t5-small could not be downloaded" in user.reads()
    user.type("Un.")
    user.press("Ctrl+Return")
    user.wait_for_text("1 of 1 words")


def test_a_folder_without_the_model_is_explained(no_model, user, project, tmp_path):
    user.open(project("One.", engine="t5-small"))
    user.wait_for_text("Use a folder")
    user.click("Use a folder")
    user.choose_path(tmp_path)
    user.wait_for_text("lacks config.json")


def test_typography_shows_in_the_example_and_in_drafts_and_is_remembered(model, user, project):
    user.open(project("Exports rose.", "Imports rose by 12.5%.", engine="t5-small"))
    user.wait_for_engine()
    assert "12,5" in user.targets()[1]
    user.press("Ctrl+,")
    dialog = user.wait_for_dialog().section
    dialog.choices["decimal_separator"].setFocus()
    user.type("P")
    assert "500.75" in dialog.example.text()
    user.press("Return")
    user.wait(lambda: "12.5" in user.targets()[1])
    assert preferences.typography("fr").decimal_separator == "."
    assert "t5-small on this computer" in user.reads()
