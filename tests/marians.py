"""The small Marian checkpoints of mt/marian, a cache for them, and a hub that serves them."""

import hashlib
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import platformdirs

CHECKPOINTS = Path(__file__).parent / "mt" / "marian"
TOY = CHECKPOINTS / "toy"


def use_cache(monkeypatch, folder):
    """Empty caches and the whole catalogue, here and in the processes started. No hub answers."""
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: folder / "Foreword")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    for name in ("HF_HOME", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(folder / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("FOREWORD_MODELS")
    return folder / "Foreword" / "models"


def copy_of(checkpoint, folder):
    return Path(shutil.copytree(checkpoint, folder))


@contextmanager
def hub(monkeypatch, folders):
    """Serves these folders, by model name, as Hugging Face would. Yields the names asked for."""
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            _, _publisher, name, *_, file = self.path.split("/")
            asked.extend({name}.difference(asked))
            if name not in folders:
                return self.send_error(403)
            path = folders[name] / file
            data = path.read_bytes() if path.exists() else b""
            self.send_response(200 if data else 404)
            self.send_header("X-Repo-Commit", "c" * 40)
            self.send_header("ETag", f'"{hashlib.sha1(data).hexdigest()}"')
            self.send_header("Content-Length", str(len(data)))
            if not data:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return self.wfile.write(data) if self.command == "GET" else None

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE")
        try:
            yield asked
        finally:
            server.shutdown()
