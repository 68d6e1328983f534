"""Retries, redirects, certificates, proxies, and where secrets go."""

import base64
import shutil
import ssl
import subprocess
import threading
from dataclasses import replace

import keyring
import pytest
from keyring.backends import fail

from assistant.model.errors import EngineError, InputError
from assistant.model.remote import Away, Refused, RemoteEngine
from assistant.remote import connection
from assistant.remote.connection import Connection, Patience
from assistant.workflow.engines import registry
from services import Chat, DeepL, LibreTranslate, Service

KEY = "sk-0123456789secret"


def get(service, patience=None, **settings):
    engine = RemoteEngine("far", "deepl", service.url, **settings)
    return Connection(engine, patience, key=KEY).json("GET", "/x")


def test_it_backs_off_and_heeds_retry_after(pauses):
    with Service() as service:
        service.script.extend([(503, b""), (429, b"", {"Retry-After": "7"}), (529, b"")])
        assert get(service) == {}
    assert 0.3 < pauses[0] < 0.7 and pauses[1] == 7 and 1.5 < pauses[2] < 2.5


def test_a_long_wait_is_left_to_the_caller(pauses):
    with Service() as service, pytest.raises(Away, match="Try again in 900 s") as caught:
        service.script.append((429, b"", {"Retry-After": "900"}))
        get(service)
    assert (caught.value.seconds, pauses) == (900, [])


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (456, {"message": "Quota exceeded"}, "quota is used up"),
        (429, {"error": {"message": "No", "code": "insufficient_quota"}}, "quota is used up"),
        (401, {"error": {"message": f"Incorrect key: {KEY[:12]}***"}}, "FOREWORD_KEY_FAR"),
        (400, {"error": f"Bad\x1b[2J {KEY}"}, "“Bad .2J …”"),
    ],
)
def test_a_refusal_is_not_retried_and_shows_no_key(status, body, said):
    with Service() as service, pytest.raises(Refused, match=said) as caught:
        service.script.append((status, body))
        get(service)
    assert len(service.asked) == 1 and KEY[:8] not in str(caught.value)


def test_a_request_that_arrived_is_not_sent_again_after_silence():
    released = threading.Event()
    with Service() as service, pytest.raises(Away, match="too long"):
        service.answer = lambda asked: (released.wait(), (200, b""))[1]
        get(service, Patience(read=0.2))
    released.set()
    assert len(service.asked) <= 1


def test_an_endless_answer_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "MAX_ANSWER_BYTES", 1000)
    with Service() as service, pytest.raises(Refused):
        service.script.append((200, ["x"] * 1000))
        get(service)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_followed_only_on_the_same_host(status):
    with Service() as service, Service() as other:
        service.script.append((status, b"", {"Location": "/moved"}))
        assert get(service) == {} and service.asked[1].path == "/moved"
        service.script.append((status, b"", {"Location": other.url}))
        with pytest.raises(Refused, match="does not follow"):
            get(service)
    assert not other.asked


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_the_organizations_own_certificate_is_trusted_only_when_given(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "own.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=own"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Service(tls=tls) as service:
        assert get(service, ca_file=str(certificate)) == {}
        with pytest.raises(Refused, match=r"certificate .* is not trusted"):
            get(service)
        with pytest.raises(InputError, match="no PEM certificate"):
            get(service, ca_file=str(key))
    assert len(service.asked) == 1


def test_the_proxy_gets_the_request_and_its_login_is_never_shown(monkeypatch):
    monkeypatch.setenv("FOREWORD_PROXY_LOGIN", "ann:p@ss:word")
    with Service() as service, Service() as proxy:
        get(service, proxy=proxy.url)
        proxy.stop()
        with pytest.raises(Away, match="proxy") as caught:
            get(service, proxy=proxy.url)
    (asked,) = proxy.asked
    assert asked.path == f"{service.url}/x" and not service.asked
    assert base64.b64decode(asked.headers["Proxy-Authorization"][6:]) == b"ann:p@ss:word"
    assert "word" not in str(caught.value)


@pytest.mark.parametrize("kind", [DeepL, LibreTranslate, Chat])
def test_a_key_is_kept_in_the_keyring_and_for_one_host(kind, ring, home):
    with kind(key=KEY) as service, kind() as other:
        engine = RemoteEngine("far", kind.kind, service.url)
        with pytest.raises(EngineError, match="key"):
            registry.check(registry.save(engine, is_new=True))
        assert registry.check(registry.save(engine, is_new=False, key=KEY))
        assert all(KEY.encode() not in path.read_bytes() for path in home.iterdir())
        assert registry.check(replace(engine, url=other.url))
    assert KEY not in repr(other.asked)
    registry.remove("FAR")
    assert not ring


def test_without_a_keyring_nothing_is_saved_and_the_variable_is_named():
    keyring.set_keyring(fail.Keyring())
    with DeepL() as service, pytest.raises(InputError, match="FOREWORD_KEY_MY_DEEPL"):
        registry.save(RemoteEngine("My DeepL", "deepl", service.url), is_new=True, key=KEY)
    assert not registry.remote_engines()


@pytest.mark.parametrize(
    "wrong",
    [
        {"url": "https://ann:hunter2@127.0.0.1"},
        {"url": "https://127.0.0.1/?auth_key=hunter2"},
        {"proxy": "http://ann:hunter2@127.0.0.1"},
        {"url": "file:///hunter2"},
        {"url": "http://127.0.0.1:hunter2"},
        {"key_variable": "sk-hunter2"},
        {"options": {"api_key": "hunter2"}},
        {"options": {"formality": "hunter2"}},
        {"name": "T5-Small"},
        {"name": "../x"},
        {"kind": "babel"},
        {"pairs": ("en-fr",)},
    ],
)
def test_bad_settings_are_refused_without_being_quoted(wrong):
    with pytest.raises(InputError) as caught:
        registry.save(
            replace(RemoteEngine("far", "deepl", "http://127.0.0.1"), **wrong), is_new=True
        )
    assert "hunter2" not in str(caught.value) and not registry.remote_engines()


@pytest.mark.parametrize(
    ("kind", "typed", "kept"),
    [
        ("deepl", "/v2/translate", ""),
        ("openai", "", "/v1"),
        ("openai", "/api/v1/chat/completions", "/api/v1"),
        ("moses", "/", "/RPC2"),
        ("libretranslate", "/mt/translate", "/mt"),
    ],
)
def test_an_address_may_be_copied_whole_or_in_part(kind, typed, kept):
    host = "http://127.0.0.1:1"
    assert registry.tidied(RemoteEngine("far", kind, host + typed)).url == host + kept
