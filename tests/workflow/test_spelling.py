import zipfile

import pytest

from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.text import Text
from assistant.workflow import spelling
from assistant.workflow.spelling import Provider, Speller

AFFIXES = "SET ISO8859-1\nSFX N Y 1\nSFX N 0 n e\n"
WORDS = "2\rStraße/N\r\nbreit\n"


def wrong(language, text, known=()):
    return [span.of(text) for span in Speller(language).misspelt(text, known)]


@pytest.fixture
def german(tmp_path):
    (tmp_path / "de_DE.aff").write_text(AFFIXES, encoding="latin-1")
    (tmp_path / "de_DE.dic").write_text(WORDS, encoding="latin-1")
    return tmp_path / "de_DE.dic"


@pytest.mark.parametrize(
    "text",
    [
        "L’accord qu'aujourd’hui, a-t-il dit, c’est-à-dire jusqu’à la presqu’île : donne-m’en.",
        "Le XXIe siècle, l’OMC, WT/DS58/AB/R, 25 kg, etc. Voir www.exemple.org/fote ou {nomm}.",
        "e\u0301te\u0301, gouver\u00adnement, peut\u2011être, DÉVELOPPEMENT, 世界",
    ],
)
def test_right_french_has_no_mistake(text):
    assert wrong("fr-CA", text) == []


def test_only_the_wrong_part_of_a_word_is_marked():
    text = "𝒳 l’acord franco-alemand, DÉVELOPEMENT, " + "a-" * 300 + "b " + "x" * 5 + "y" * 99
    assert wrong("fr", text)[:3] == ["acord", "alemand", "DÉVELOPEMENT"]


def test_english_goes_by_its_region():
    text = "The panel’s colour isn’t the color."
    assert [wrong(tag, text) for tag in ("en", "en-GB", "en-US")] == [[], ["color"], ["colour"]]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("Etats", "États"),
        ("oeuvre", "œuvre"),
        ("parlerraient", "parleraient"),
        ("laccord", "l'accord"),
        ("GOUVERNEMNET", "GOUVERNEMENT"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(word, meant):
    assert Speller("fr").suggestions(word)[0] == meant


def test_the_personal_list_reaches_every_speller_of_the_language():
    speller = Speller("fr")
    assert speller.misspelt("zorglub")
    Speller("fr-CH").add("zorglub")
    spelling.add_words("fr", ["Xanadou"])
    assert not speller.misspelt("zorglub, Zorglub, ZORGLUB, d’Xanadou")
    assert speller.misspelt("xanadou")
    assert speller.suggestions("zorglup")[0] == "zorglub"
    spelling.remove_words("fr", ["zorglub"])
    assert spelling.personal_words("fr") == ["Xanadou"]


def test_a_list_that_cannot_be_read_is_not_overwritten(home):
    spelling.add_words("fr", ["un"])
    (path := home / "dictionaries" / "fr.txt").write_bytes(b"caf\xe9\n")
    with pytest.raises(InputError, match="UTF-8"):
        spelling.add_words("fr", ["deux"])
    assert path.read_bytes() == b"caf\xe9\n"


def test_names_of_the_source_and_answers_are_no_mistakes(project, open_job):
    job = open_job(project("Mr Okonjo spoke of blorp and dumping.", "Nothing."))
    job.answer(Answer("dumping", "dumpinguage"))
    job.type(1, Text("M. Okonjo parle de blorp et de dumpinguage."))
    job.type(2, Text("Okonjo, dumpinguage."))
    assert [m[:2] for m in spelling.mistakes(job)] == [("blorp", [1]), ("Okonjo", [2])]
    spelling.ignore_word(job, "blorp")
    assert [m.word for m in spelling.mistakes(job)] == ["Okonjo"]


def test_a_dictionary_is_added_used_and_removed(german, monkeypatch):
    monkeypatch.setattr("assistant.store.dictionaries._system_folders", list)
    assert wrong("de", "Strase") == []
    added = spelling.add_dictionary(german)
    german.unlink()
    assert wrong("de-AT", "Straßen breit Strase") == ["Strase"]
    spelling.remove_dictionary(added)
    assert not Speller("de").is_available


def test_the_system_has_dictionaries_too(german, monkeypatch):
    monkeypatch.setenv("DICPATH", str(german.parent))
    assert [(d.provider, d.path.parent) for d in Speller("de").dictionaries] == [
        (Provider.SYSTEM, german.parent)
    ]


def test_an_extension_gives_the_dictionary_of_the_language_asked_for(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "all.oxt", "w") as archive:
        for name in ("de_AT_frami", "de_CH_frami"):
            archive.writestr(f"dict/{name}.aff", AFFIXES)
            archive.writestr(f"dict/{name}.dic", WORDS.encode("latin-1"))
        archive.writestr("dict/hyph_de_CH.dic", "ISO8859-1")
    assert spelling.add_dictionary(path, "de-CH")[:2] == ("de-CH", "de_CH_frami")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("de_DE.dic", b"Wort\n", "their number"),
        ("de_DE.aff", b"SET klingon\n", "klingon"),
        ("de_DE.aff", b"SFX N Y many\n", "not a Hunspell"),
        ("alone.dic", b"1\nWort\n", r"alone\.aff is missing"),
        ("de.oxt", b"PK", "damaged"),
    ],
)
def test_what_is_no_dictionary_is_refused(german, home, name, content, cause):
    (path := german.with_name(name)).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        spelling.add_dictionary(path)
    assert not list(home.glob("dictionaries/*"))
