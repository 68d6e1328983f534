import pytest

from alignment.phrasebook import SENTENCES, rendered
from assistant.memory import lexicons
from assistant.memory.lexicons import WordAligner, is_current, learn
from assistant.model.document import LanguagePair
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from units import EN_FR, unit

FR_EN = LanguagePair("fr-CA", "en")
PAIR = "Today the bank lowers the rent.", "La banque abaisse le loyer maintenant."
PHRASEBOOK = [unit(english, french) for english, french, _ in SENTENCES]


@pytest.fixture
def library():
    with Library.open() as opened:
        opened.add("Main", PHRASEBOOK)
        yield opened


def knows_phrasebook(library):
    return rendered(WordAligner(library, EN_FR), *PAIR, "Today") == "maintenant"


def files(library):
    return list(library.folder.glob("lexicons/*"))


def test_learning_serves_both_directions_and_any_region(library):
    assert not is_current(library, EN_FR) and not knows_phrasebook(library)
    learn(library, FR_EN)
    assert is_current(library, EN_FR) and knows_phrasebook(library)
    assert rendered(WordAligner(library, FR_EN), *PAIR[::-1], "maintenant") == "Today"


def test_only_new_units_are_read_as_the_library_grows(library):
    learn(library, EN_FR)
    pairs = [(e.replace("rent", "fee"), f.replace("loyer", "tarif")) for e, f, _ in SENTENCES[6:9]]
    library.add("Main", [unit(*pair) for pair in pairs])
    assert not is_current(library, EN_FR)
    reports = []
    learn(library, EN_FR, lambda *report: reports.append(report))
    assert reports == [(3, 3)]
    assert is_current(library, EN_FR) and knows_phrasebook(library)
    pair = "Fee: the bank checks", "La banque vérifie : tarif"
    assert rendered(WordAligner(library, EN_FR), *pair, "Fee") == "tarif"


def test_what_a_deleted_memory_taught_goes_with_it(library):
    library.add("Other", [unit("A cat", "Un chat")])
    learn(library, EN_FR)
    library.delete_memory("Main")
    lexicons.forget_deleted(library)
    assert not files(library) and not is_current(library, EN_FR)
    learn(library, EN_FR)
    assert not knows_phrasebook(library)


def test_deleting_many_units_starts_again(library):
    learn(library, EN_FR)
    library.delete([s.id for s in library.units() if "today" in s.unit.variants[0].text.plain])
    assert not is_current(library, EN_FR)
    learn(library, EN_FR)
    assert is_current(library, EN_FR) and not knows_phrasebook(library)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:900], bytes.swapcase])
def test_a_damaged_lexicon_is_learned_again(library, damage):
    learn(library, EN_FR)
    (path,) = files(library)
    path.write_bytes(damage(path.read_bytes()))
    assert not knows_phrasebook(library)
    learn(library, EN_FR)
    assert knows_phrasebook(library)


def test_the_lexicon_of_another_library_is_not_used(library, tmp_path):
    learn(library, EN_FR)
    with Library.open(tmp_path / "other") as other:
        other.add("Main", [unit("A cat", "Un chat")])
        (library.folder / "lexicons").rename(other.folder / "lexicons")
        assert not knows_phrasebook(other)


def test_a_sample_keeps_a_small_memory_whole(library):
    library.add("Small", [unit("Un chat", "A cat", FR_EN)])
    bitext = Bitext(library, EN_FR)
    texts = list(bitext.texts(bitext.sample(0, 10**6, 10)))
    assert len(set(texts)) == 10 and texts[-1] == ("A cat", "Un chat")


def test_languages_that_the_library_lacks_need_nothing(library):
    assert is_current(library, LanguagePair("en", "de"))
    learn(library, LanguagePair("en", "de"))
    assert not files(library)
