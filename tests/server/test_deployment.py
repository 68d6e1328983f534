import itertools
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from assistant.workflow.serving.tokens import revoke_token
from deployment import NGINX, SHIPPED, Deployment, local
from server.stock import DRAFTS, texts
from servers import Server

USERS = 6


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_killing_one_of_two_nodes_fails_no_request(tmp_path):
    """The nodes have `pseudo` and the main server `copy`, so a draft tells who made it."""
    with (
        Server(engine="copy", rate=10**6) as main,
        Deployment(tmp_path, main.url, "pseudo") as site,
    ):
        site.start()
        secret, numbers, answered, ending = (
            main.client(name="Ann").secret,
            itertools.count(),
            [],
            Event(),
        )

        def draft(client, text="a zebra", path=DRAFTS):
            return client.post(path, json={"segments": [{"text": text}]})

        def work():
            client = site.client(secret)
            while not ending.is_set():
                number = next(numbers)
                assert texts(draft(client, f"a zebra {number}")) == [f"á zébrá {number}"]
                answered.append(number)

        def go_on(count):
            goal = len(answered) + count
            wait_for(lambda: len(answered) >= goal or any(user.done() for user in users))

        with ThreadPoolExecutor(USERS) as crowd:
            users = [crowd.submit(work) for _ in range(USERS)]
            try:
                wait_for(lambda: all(f"[{a}] [200]" in site.logged() for a in site.addresses))
                site.nodes[0].send_signal(signal.SIGSTOP)  # so that it dies with requests in hand
                go_on(20)
                site.nodes[0].kill()
                go_on(60)
            finally:
                ending.set()
                site.nodes[0].kill()
        for user in users:
            user.result()
        assert "[{}, {}] [502, 200]".format(*site.addresses) in site.logged()

        client, gone = site.client(secret), site.client(main.client(name="Gone").secret)
        assert draft(gone).ok
        revoke_token("Gone")
        assert draft(gone).status_code == 401
        assert texts(draft(client, path="/v1/drafts/en/de")) == ["a zebra"]
        site.nodes[1].kill()
        site.nodes[1].wait()
        assert texts(draft(client)) == ["a zebra"]

        page = {"X-Foreword-Page": "1"}
        signed = site.client(None).post("/web/sign-in", json={"token": secret}, headers=page)
        assert "Secure" in signed.headers["Set-Cookie"]
        assert client.post(f"{DRAFTS}?q=zebra&api_key={secret}", json={"segments": []}).ok
        for path in ("/health", "/", "/v1/drafts"):
            assert client.get(path, allow_redirects=False).status_code == 200
        assert "zebra" not in site.logged()
        assert secret not in site.logged()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_nothing_amiss_in_the_units(tmp_path):
    units = [tmp_path / unit.name.replace("@", "@en-fr") for unit in SHIPPED.glob("foreword*")]
    for shipped in SHIPPED.glob("foreword*"):
        (tmp_path / shipped.name).write_text(local(shipped, tmp_path))
    said = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (len(units), said.returncode) == (4, 0), said.stderr
    assert "foreword" not in said.stderr
