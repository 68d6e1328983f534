"""What the page's routes give, and to whom."""

import io
import json
import re
import time
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree, html

from assistant.model.access import Right
from assistant.model.question import Reason
from assistant.server.web import sessions
from assistant.workflow.serving.tokens import revoke_token
from assistant_resources import ROOT
from lifting.earlier import AGREEMENT
from server.page import *  # noqa: F403
from server.stock import OPEN, PAIR, SECRET
from servers import Client
from visitors import Visitor

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="en-GB" target-language="fr-CH" datatype="plaintext"><body>
<trans-unit id="1"><source>A <g id="1">bold</g> word.</source></trans-unit>
<trans-unit id="2" approved="yes"><source>Done.</source><target>Fait.</target></trans-unit>
</body></file></xliff>"""


def visitor(site, *token, **rights):
    return Visitor(site.url, site.client(*token, **rights).secret)


def swollen():
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * 61_000_000)
    return packed.getvalue()


def held(site):
    return [upload for each in site.app.state.sessions._open.values() for upload in each.uploads]


def test_the_cookie_is_not_the_token_and_opens_little(site):
    secret = site.client("administer").secret
    admin = Visitor(site.url, f" {secret}\n")
    cookie = admin.signing.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert secret not in cookie
    assert admin.get("/web/session").headers["Cache-Control"] == "no-store"
    assert admin.get("/v1/tokens").status_code == 401
    assert Client(site.url, secret).get("/web/session").status_code == 401
    assert Visitor(site.url, "fw_wrong").signing.status_code == 401


def test_another_site_cannot_use_the_cookie_or_sign_anybody_in(site):
    secret = site.client().secret
    user = Visitor(site.url, secret)
    for headers in ({"X-Foreword-Page": None}, {"Sec-Fetch-Site": "same-site"}):
        for method, path, body in (
            ("POST", "/web/sign-in", {"token": secret}),
            ("POST", "/web/uploads?target=fr", "Text"),
            ("POST", "/v1/feedback", PAIR | {"items": []}),
            ("DELETE", "/web/session", None),
        ):
            assert user.request(method, path, json=body, headers=headers).status_code == 403
    assert user.get("/web/session", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert "access-control" not in str(user.options("/web/sign-in").headers).lower()
    assert user.get("/web/session").ok


def test_files_come_back_in_their_own_format(site):
    user = visitor(site, "read")
    shown = user.translate(XLIFF.encode(), "C:\\Dossier\\résumé;\r\n1.xlf", source="")
    file = user.get(f"/web/uploads/{shown['id']}/file")
    assert file.headers["Content-Disposition"].endswith("''r%C3%A9sum%C3%A9%3B%20%201.fr.xlf")
    assert b'target-language="fr-CH"' in file.content
    first, second = etree.fromstring(file.content).iter("{*}target")
    assert ([*first.itertext()], second.text) == (["Á ", "bóld", " wórd."], "Fait.")
    shown = user.translate("One.\r\n\r\nTwo.\r\n".encode("utf-16"), "a.txt")
    assert user.get(f"/web/uploads/{shown['id']}/file").content.decode("utf-16") == (
        "Óné.\r\n\r\nTwó.\r\n"
    )


def test_an_upload_is_its_session_s_alone_and_never_on_the_disk(site, home, caplog, capfd):
    caplog.set_level("INFO")
    secret = site.client().secret
    own, colleague = Visitor(site.url, secret), Visitor(site.url, secret)
    path = f"/web/uploads/{own.translate(b'A zebra ran.', 'zebra.txt')['id']}"
    for method, more in (("GET", ""), ("GET", "/file"), ("PUT", "/answers"), ("DELETE", "")):
        assert colleague.request(method, path + more, json={}).status_code == 404
    assert own.get(f"{path}/file").text.startswith("Á z")
    assert not any(b"zebra" in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert "zebra" not in caplog.text + "".join(capfd.readouterr())
    assert own.delete(path).ok
    assert own.get(path).status_code == 404


def test_uploads_go_with_their_session_their_token_or_time(site):
    site.app.state.sessions.close()
    leaving, revoked, idle = visitor(site), visitor(site, "read", "Gone"), visitor(site)
    first, *_ = (idle.translate("Text.")["id"] for _ in range(4))
    leaving.translate("Text."), revoked.translate("Text.")
    assert (len(uploads := held(site)), idle.get(f"/web/uploads/{first}").status_code) == (5, 404)
    cookies = leaving.cookies.copy()
    assert leaving.delete("/web/session").ok
    assert leaving.get("/web/session", cookies=cookies).status_code == 401
    revoke_token("Gone")
    site.app.state.sessions.sweep(time.monotonic())
    assert len(held(site)) == 3
    site.app.state.sessions.sweep(time.monotonic() + sessions.UPLOAD_SECONDS)
    assert not held(site)
    assert not any(upload.size for upload in uploads)
    assert idle.get("/web/session").ok
    site.app.state.sessions.sweep(time.monotonic() + sessions.SESSION_SECONDS)
    assert idle.get("/web/session").status_code == 401


def test_only_what_the_token_may_read_is_used(site):
    quoted, official = max(AGREEMENT, key=lambda pair: len(pair[0]))
    text = f"{OPEN[0]}\n\n{SECRET[0]}\n\nThey note that {quoted[0].lower()}{quoted[1:]}"

    def told(**rights):
        return json.dumps(visitor(site, **rights).translate(text), ensure_ascii=False)

    secrets = "réuni", "déboutera", official.split()[-2], "groupe spécial"
    everything = told(memories=(Right("*"), Right("Disputes")))
    assert all(word in everything for word in secrets)
    assert [word for word in secrets if word not in told()] == ["déboutera"]
    assert [word for word in secrets if word in told(memories=(), termbases=())] == []


def test_what_cannot_be_translated_is_refused_in_words(site, monkeypatch):
    user = visitor(site)
    for sent, languages, words in (
        ((b"PK no", "a.docx"), {}, "a.docx"),
        ((XLIFF.encode(), "a.xlf"), {"target": "de"}, "a.xlf"),
        ((" \n",), {}, "nothing to translate"),
        (("12345",), {"source": ""}, "Choose it from the list"),
        (("Word",), {"target": "en"}, "in English already"),
        (("Word",), {"target": "zu"}, "does not draft English to Zulu"),
        ((swollen(), "a.docx"), {}, "500,000 characters"),
        ((b"Word. " * 3_000_000, "a.txt"), {}, "500,000 characters"),
        ((("word " * 2000 + "\n\n") * 51,), {}, "500,000 characters"),
    ):
        shown = user.translate(*sent, **languages)
        assert (shown["stage"], words in shown["problem"]) == ("failed", True), shown
        assert "--" not in shown["problem"]
    assert user.put(f"/web/uploads/{shown['id']}/answers", json={}).status_code == 400
    answers = f"/web/uploads/{user.translate('Text.')['id']}/answers"
    for wrong in ({"7": "x"}, {"-1": "x"}, {"0": "x" * 1001}, {"a": "x"}, {"0": "\ud800"}, [1]):
        assert user.put(answers, json=wrong).status_code in (400, 422)
    assert user.upload(b"MZ", "a.exe").status_code == 400
    assert user.upload(b" " * 20_000_001, "a.txt").status_code == 413
    monkeypatch.setattr(sessions, "_MOST_BYTES", 1)
    assert user.upload("Text.").status_code == 503


def test_a_long_file_shows_progress_lets_a_short_text_by_and_can_be_cancelled(site, monkeypatch):
    bulk, user = site.app.state.scheduler.lanes["bulk"], visitor(site)
    submit, orders = bulk.submit, []

    def stalling(*order):
        orders.append(submit(*order) if not orders else type(orders[0])())
        return orders[-1]

    monkeypatch.setattr(bulk, "submit", stalling)
    text = "\n\n".join(f"This is the sentence that has the number {n}." for n in range(200))
    path = f"/web/uploads/{user.upload(text).json()['id']}"
    while len(orders) < 2:
        assert user.get(path).json()["stage"] != "failed"
    assert [user.get(path).json()[key] for key in ("done", "total")] == [64, 200]
    assert user.translate("Short.")["translation"]["text"] == "Shórt."
    assert user.delete(path).ok
    deadline = time.monotonic() + 60
    while not orders[1].cancelled():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_all_the_page_s_words_are_in_french():
    web = ROOT / "web"
    french = json.loads((web / "french.js").read_text("utf-8").split("default")[1].strip(" ;\n"))
    scripts = "".join(f.read_text("utf-8") for f in web.glob("*.js") if f.stem != "french")
    words = {each.text for each in html.parse(web / "index.html").iterfind(".//*[@data-t]")}
    words |= {*re.findall(r'\bt\("([^"]+)"', scripts), *Reason}
    for table in re.findall(
        r"const (?:STAGES|PROVENANCES|ORIGINS|FLAGS) = {(.*?)};", scripts, re.S
    ):
        words |= set(re.findall(r': "([^"]+)"', table))
    assert words - french.keys() == set()
    for english, own in french.items():
        assert re.findall(r"{\d}", english) == re.findall(r"{\d}", own)
