import pytest

from assistant.model.document import LanguagePair
from server.stock import OPEN, PAIR, stock_library
from servers import Client, Server


@pytest.fixture
def server():
    with Server(pairs=(LanguagePair("en", "fr"), LanguagePair("es", "fr"))) as running:
        yield running


def test_translate_takes_json_forms_and_a_query(server):
    keyed, asked = Client(server.url), PAIR | {"q": "Tea.", "api_key": server.client("read").secret}
    parts = {name: (None, value) for name, value in asked.items()}
    for how in ({"json": asked}, {"data": asked}, {"params": asked}, {"files": parts}):
        assert keyed.post("/translate", **how).json() == {"translatedText": "Téá."}

    def translated(**more):
        return keyed.post("/translate", json=asked | more).json()

    assert translated(q=["One.", "", " Two.\r\n\r\nThree.\n"])["translatedText"] == [
        "Óné.",
        "",
        " Twó.\r\n\r\nThréé.\n",
    ]
    page = '<meta charset="latin1"><p class="a">Tea <b>&amp; café</b></p><script>a</script>'
    assert translated(q=page, format="html")["translatedText"] == page.replace(
        "Tea <b>&amp; café", "Téá <b>&amp; cáfé"
    ).replace("latin1", "utf-8")
    assert translated(q="<b>a</b>")["translatedText"] == "<b>á</b>"
    spanish = translated(q=["El informe de la comisión es para los miembros."], source="auto")
    assert spanish["detectedLanguage"] == [{"language": "es", "confidence": 100}]
    assert translated(source="auto", alternatives=2) == {
        "translatedText": "Téá.",
        "detectedLanguage": {"language": "en", "confidence": 0},
        "alternatives": [],
    }
    stock_library()
    assert translated(q=f"{OPEN[0]} A claim.")["translatedText"] == f"{OPEN[1]} Á allégation."


def test_languages_takes_its_key_in_the_body_of_a_get(server):
    answer = Client(server.url).get("/languages", data={"api_key": server.client().secret})
    assert answer.json() == [
        {"code": "en", "name": "English", "targets": ["fr"]},
        {"code": "fr", "name": "French", "targets": []},
        {"code": "es", "name": "Spanish", "targets": ["fr"]},
    ]


def test_errors_have_libretranslates_statuses(server):
    client = server.client()
    for more, words in [
        ({"q": ""}, "Invalid request: missing q parameter"),
        ({"target": "de"}, "does not draft English to German"),
        ({"format": "pdf"}, "format"),
        ({"q": 3}, "Invalid request"),
    ]:
        answer = client.post("/translate", json=PAIR | {"q": "Tea."} | more)
        assert answer.status_code == 400
        assert words in answer.json()["error"]
    assert client.post("/translate", json=[]).json()["error"] == "Invalid JSON format"
    refused = Client(server.url).post("/translate", data=PAIR | {"q": "Tea.", "api_key": "no"})
    assert (refused.status_code, refused.json()["error"][:15]) == (403, "Invalid API key")
