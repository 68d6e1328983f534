import pytest

from assistant.model.document import LanguagePair
from assistant.model.feedback import Pile
from assistant.workflow.feedback.queue import pile
from lifting.earlier import AGREEMENT, NOTICE, stock
from server.stock import OPEN, PAIR, stock_library


@pytest.fixture
def client(server):
    stock_library()
    return server.client(name="Amélie")


def test_a_match_comes_repaired_with_its_penalties(client):
    asked = PAIR | {"segments": [{"plain": "The panel met 4 times in May."}, {"plain": "Zebras"}]}
    (offer,), nothing = client.post("/v1/matches", json=asked).json()["matches"]
    assert offer["match"]["target"] == {"plain": OPEN[1], "tags": []}
    assert [penalty["name"] for penalty in offer["match"]["penalties"]] == ["numbers"]
    assert offer["target"]["plain"] == OPEN[1].replace("3", "4")
    assert offer["differences"] == [[[14, 15], [14, 15]]]
    assert nothing == []


def test_a_concordance_hit_is_shown_in_its_document(client):
    found = client.post("/v1/concordance", json=PAIR | {"phrase": "pan*"}).json()
    (hit,) = found["hits"]
    assert hit["lines"][0] == {"text": OPEN[0], "span": [4, 9]}
    around = client.post("/v1/concordance/context", json=PAIR | {"unit": hit["unit"]}).json()
    assert [each["lines"][1]["text"] for each in around] == [OPEN[1], "Annexe"]


def test_terms_come_with_what_they_ask_of_a_draft(client):
    asked = PAIR | {"segments": ["The panels rejected the claim."]}
    (found,) = client.post("/v1/terms", json=asked).json()["terms"]
    assert [(hit["span"], hit["senses"][0]["termbase"]) for hit in found["hits"]] == [
        ([4, 10], "Main"),
        ([24, 29], "Legal"),
    ]
    assert found["hits"][1]["senses"][0]["domain"] == "law"
    assert found["rules"]["constraints"][0]["role"] == "plural"
    assert found["rules"]["forbidden"] == ["panel"]


def test_long_requests_get_the_same_answers_from_another_process(client):
    for path, segment in (("matches", {"plain": OPEN[0]}), ("terms", OPEN[0])):
        one, many = (
            client.post(f"/v1/{path}", json=PAIR | {"segments": [segment] * count}).json()[path]
            for count in (1, 100)
        )
        assert one[0]
        assert many == one * 100
    long = client.post("/translate", json=PAIR | {"q": f"{OPEN[0]} A claim. " * 50})
    assert long.json()["translatedText"] == f"{OPEN[1]} Á allégation. " * 50


def test_a_lifted_passage_leads_to_its_document(client):
    stock("Agreement", AGREEMENT)
    asked = PAIR | {"segments": ["Nothing of note.", NOTICE[0]]}
    plain, lifted = client.post("/v1/references/passages", json=asked).json()["segments"]
    assert plain["passages"] == []
    (official,) = lifted["passages"][0]["officials"]
    assert official["text"] in NOTICE[1]
    where = {"sentence": official["holder"]["sentence"], "around": 1}
    context = client.get("/v1/references/context", params=where).json()
    assert context["reference"]["name"] == "Agreement"
    assert [row["texts"]["fr"] for row in context["rows"]] == [fr for _, fr in AGREEMENT[1:]]
    assert [r["name"] for r in client.get("/v1/references?words=agree").json()] == ["Agreement"]
    assert client.get("/v1/references/context?sentence=999").status_code == 404


def test_feedback_is_kept_once_under_the_tokens_name(client):
    item = {"text": OPEN[0], "translation": OPEN[1], "rating": 4}
    given = PAIR | {"items": [item]}
    assert client.post("/v1/feedback", json=given).json() == {"added": 1, "known": 0}
    assert client.post("/v1/feedback", json=given).json() == {"added": 0, "known": 1}
    (stored,) = pile(LanguagePair("en", "fr"), Pile.REMARKS)
    assert (stored.feedback.author, stored.feedback.rating) == ("Amélie", 4)
    empty = client.post("/v1/feedback", json=PAIR | {"items": [item | {"rating": None}]})
    assert (empty.status_code, empty.json()["code"]) == (400, "bad_request")


def test_bad_input_is_refused_clearly(client):
    stray = {"id": 1, "kind": "open", "offset": 9}
    for path, asked, status, words in [
        ("/v1/matches", {"segments": [{"plain": "a", "tags": [stray]}]}, 400, "Tags must lie"),
        ("/v1/matches", {"segments": [{"plain": "a" * 20_001}]}, 422, "segments.0.plain"),
        ("/v1/terms", {"segments": ["a" * 20_000] * 13}, 413, "250,000 characters"),
        ("/v1/terms", {"segments": ["\ud83d"]}, 422, "segments.0"),
        ("/v1/terms", {"segments": [], "target": "Elvish!"}, 400, "not a known language"),
        ("/v1/concordance", {"phrase": "a", "since": "May"}, 422, "since"),
    ]:
        answer = client.post(path, json=PAIR | asked)
        assert answer.status_code == status
        assert words in answer.json()["error"]
    nested = client.post(
        "/v1/terms", data="[" * 10**5, headers={"Content-Type": "application/json"}
    )
    assert nested.status_code in (400, 422)
