import logging
import re

import pytest
from fastapi.routing import iter_route_contexts

from assistant.model.access import Right, TokenRole
from assistant.model.memory import Memory
from assistant.server.access import Needs
from assistant.workflow import library
from assistant.workflow.serving.lookups import Lookups
from assistant.workflow.serving.tokens import revoke_token
from lifting.earlier import AGREEMENT, stock
from server.stock import DRAFTS, OPEN, PAIR, SECRET, stock_library
from servers import Client, Server

# Routes that a reader may POST to, because they change nothing that is shared.
LOOKING = r"/v1/(drafts|matches|concordance|terms|references|sharing/receipts)|/translate|/detect"


def routes(app):
    """Each method and path, with the role that it needs."""

    def roles(dependant):
        own = [dependant.call.role] if isinstance(dependant.call, Needs) else []
        return own + [role for each in dependant.dependencies for role in roles(each)]

    for route in iter_route_contexts(app.routes):
        needed = roles(route.dependant) if hasattr(route, "dependant") else []
        for method in route.methods or ["GET"]:
            yield method, re.sub(r"\{.*?\}", "1", route.path), needed


def test_every_route_refuses_no_token_a_revoked_one_and_too_weak_a_role(server):
    clients = {role: server.client(role) for role in TokenRole}
    revoked = server.client("administer", "Gone")
    assert revoked.get("/v1/me").ok
    revoke_token("Gone")
    guarded = [route for route in routes(server.app) if route[1] not in server.app.state.public]
    assert len(guarded) > 25
    for method, path, needed in guarded:
        for stranger in (Client(server.url), revoked, Client(server.url, "fw_guess")):
            answer = stranger.request(method, path, json={"api_key": stranger.secret})
            assert answer.status_code in (401, 403), (method, path)
            assert "needs a token" in answer.json()["error"]
        assert needed, f"{method} {path} names no role"
        if method != "GET" and path.startswith("/v1/") and not re.match(LOOKING, path):
            assert needed != [TokenRole.READ], f"{method} {path} is open to a reader"
        for role, client in clients.items():
            if not all(map(role.covers, needed)):
                assert client.request(method, path, json={}).status_code == 403, (method, path)
    assert {needed[0] for *_, needed in guarded} == set(TokenRole)


def test_only_health_and_signing_in_are_public(server):
    fixed = r"/health|/web/sign-in|/|/web/\w+\.(css|js|svg)"  # the page's own files
    assert all(re.fullmatch(fixed, path) for path in server.app.state.public)
    assert Client(server.url).get("/health").json() == {"status": "ok"}
    assert Client(server.url).get("/no/such/page").status_code == 401


def test_secrets_are_not_stored(server, home):
    secret = server.client().secret.encode()
    assert not any(secret[3:] in file.read_bytes() for file in home.glob("tokens*"))


def everything_about_the_secret(client, **more):
    sought = PAIR | more
    answers = [
        client.get("/v1/memories"),
        client.post("/v1/matches", json=sought | {"segments": [{"plain": SECRET[0]}]}),
        client.post("/v1/concordance", json=sought | {"phrase": "reject", "inflected": True}),
        client.post("/v1/concordance/context", json=sought | {"unit": 1}),
        client.post("/v1/concordance/context", json=sought | {"unit": 3}),
        client.post("/v1/concordance/fragments", json=sought | {"text": f"So {SECRET[0]}"}),
        client.post("/translate", json=sought | {"q": SECRET[0]}),
    ]
    return "\n".join(answer.text for answer in answers)


def test_a_confidential_memory_is_served_only_to_a_token_that_names_it(server):
    stock_library()
    trusted = server.client(memories=(Right("Disputes"),))
    assert everything_about_the_secret(trusted).count("déboutera") >= 4
    assert "réuni" not in everything_about_the_secret(trusted)
    for other in (server.client("administer"), server.client(memories=())):
        told = everything_about_the_secret(other)
        assert "déboutera" not in told
        assert "Disputes" not in told
        assert "will reject the claim" not in told
        assert "déboutera" not in everything_about_the_secret(other, memories=["Disputes"])
        hidden, absent = (
            other.post(DRAFTS, json={"segments": [], "memories": [name]})
            for name in ("Disputes", "Nothing")
        )
        assert hidden.status_code == absent.status_code == 404
        assert hidden.text.replace("Disputes", "Nothing") == absent.text


def test_rights_follow_the_library_at_once(server):
    stock_library()
    anyone, named = server.client(), server.client(memories=(Right("Disputes", writes=False),))
    asked = PAIR | {"segments": [{"plain": OPEN[0]}]}
    assert anyone.post("/v1/matches", json=asked).json()["matches"][0]
    library.change_memory("Main", Memory("Main", confidential=True))
    assert not anyone.post("/v1/matches", json=asked).json()["matches"][0]

    library.change_memory("Disputes", Memory("Cases", confidential=True))
    assert [(m["name"], m["writable"]) for m in named.get("/v1/memories").json()] == [
        ("Cases", False)
    ]
    library.delete_memory("Cases")
    library.create_memory(Memory("Cases", confidential=True))
    assert named.get("/v1/memories").json() == []


def test_termbases_and_references_have_rights_too(server):
    stock_library()
    stock("Agreement", AGREEMENT)
    narrow = server.client(memories=(Right("Main"),), termbases=(Right("Main"),))
    found = narrow.post("/v1/terms", json=PAIR | {"segments": [SECRET[0]]})
    assert "groupe spécial" in found.text
    assert "allégation" not in found.text
    assert [termbase["name"] for termbase in narrow.get("/v1/termbases").json()] == ["Main"]
    assert narrow.get("/v1/references").status_code == 403
    assert narrow.get("/v1/references/context?sentence=1").status_code == 403
    assert narrow.post("/v1/references/passages", json=PAIR | {"segments": []}).status_code == 403
    assert not narrow.post("/v1/concordance", json=PAIR | {"phrase": "transit"}).json()["hits"]


def test_an_administrator_manages_tokens(server):
    stock_library()
    admin = server.client("administer")
    made = admin.post("/v1/tokens", json={"name": "Amélie", "role": "read"}).json()
    hers = Client(server.url, made["token"])
    assert hers.get("/v1/me").json()["name"] == "Amélie"
    assert admin.post("/v1/tokens", json={"name": "AMÉLIE", "role": "read"}).status_code == 400
    path = f"/v1/tokens/{made['id']}"
    assert admin.put(path, json={"role": "read", "memories": [{"name": "No"}]}).status_code == 400
    assert admin.put(path, json={"role": "contribute", "memories": [{"name": "Disputes"}]}).ok
    assert [(m["name"], m["writable"]) for m in hers.get("/v1/memories").json()] == [
        ("Disputes", True)
    ]
    assert admin.delete(path).status_code == 204
    assert hers.get("/v1/me").status_code == 401
    listed = admin.get("/v1/tokens")
    assert listed.json()[-1]["revoked"]
    assert made["token"] not in listed.text


def test_the_rate_is_limited_for_each_token_apart():
    with Server(rate=3) as server:
        eager, other = server.client(), server.client()
        answers = [eager.get("/v1/me") for _ in range(4)]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
        assert 1 <= int(answers[-1].headers["Retry-After"]) <= 20
        assert other.get("/v1/me").ok


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_is_refused(is_chunked):
    with Server(body_megabytes=1) as server:
        body = b" " * 1_000_001
        for client, path in ((server.client(), DRAFTS), (Client(server.url), "/translate")):
            data = iter([body]) if is_chunked else body
            answer = client.post(path, data=data, headers={"Content-Type": "application/json"})
            assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_neither_text_nor_token_reaches_the_log_or_the_metrics(server, caplog, capfd, monkeypatch):
    caplog.set_level(logging.INFO)
    client, word = server.client(name="Amélie"), "zebra"

    def broken(*given, **named):
        raise KeyError(given)

    monkeypatch.setattr(Lookups, "terms", broken)
    answers = [
        client.post("/v1/terms", json=PAIR | {"segments": [word]}),
        client.post("/v1/terms", json=PAIR | {"segments": word}),
        client.post(f"/v1/drafts/{word}/fr", json={"segments": []}),
        client.get(f"/v1/references?words={word}"),
        client.get(f"/{word}"),
        Client(server.url).get(f"/languages?api_key={client.secret}"),
    ]
    assert [answer.status_code for answer in answers] == [500, 422, 400, 200, 404, 200]
    metrics = client.get("/metrics").text
    assert 'foreword_requests_total{method="POST",route="/v1/terms",status="500"} 1' in metrics
    assert "“Amélie” POST /v1/drafts/{source}/{target} 400" in caplog.text
    assert "KeyError at" in caplog.text
    written = caplog.text + metrics + "".join(capfd.readouterr())
    assert word not in written
    assert client.secret not in written
