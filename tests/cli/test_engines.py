import pytest

from services import Chat, Moses

KEY = "sk-0123456789secret"


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


def test_an_engine_is_added_listed_used_changed_and_removed(foreword, note, home):
    with Chat(key=KEY) as service:
        foreword("engines", "add", "Chat", "--kind", "openai", "--url", service.url, "--inside")
        assert "FOREWORD_KEY_CHAT" in foreword("engines", "test", "chat", status=3).stderr
        arguments = "translate", note, "--to", "fr", "--from", "en", "--engine", "chat", "--json"
        done = foreword(*arguments, FOREWORD_KEY_CHAT=KEY)
    assert done.records[0]["target"] == "Le panneau siège en Mai."
    assert not any(KEY.encode() in p.read_bytes() for p in home.rglob("*") if p.is_file())

    foreword("engines", "set", "chat", "--url", "http://127.0.0.1:1", "--pair", "en-GB:fr")
    (listed,) = foreword("engines", "list", "--json").records
    wanted = {"name": "Chat", "kind": "openai", "url": "http://127.0.0.1:1/v1", "inside": False}
    assert wanted.items() <= listed.items() and listed["pairs"] == ["en:fr"]
    foreword("engines", "remove", "chat")
    foreword("engines", "test", "chat", status=2)


def test_an_engine_that_stops_answering_leaves_no_file(foreword, note):
    with Moses() as service:
        service.added()
        service.script.extend([None, (503, b"", {"Retry-After": "3600"})])
        arguments = "translate", note, "--from", "en", "--to", "fr", "--engine", "far"
        assert "far (127.0.0.1" in foreword(*arguments, status=3).stderr
    assert [path.name for path in note.parent.iterdir() if path.is_file()] == [note.name]
