from contextlib import ExitStack, closing

import pytest

from assistant.language.phrase_search import find_phrase
from assistant.learning.lessons import Lessons
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.errors import InputError
from assistant.model.learning import Lesson, Scope
from assistant.model.memory import Memory
from assistant.store.learned import LessonFile
from assistant.store.library import Library

EN_FR = LanguagePair("en", "fr")


def links(source, target, pairs):
    """From "bundle=faisceau is=est"."""
    words = (pair.split("=") for pair in pairs.split())
    return tuple(
        Link(next(find_phrase(ours, source)), next(find_phrase(theirs, target)), 1.0)
        for ours, theirs in words
    )


def bundle(key, written="fibré", adjective="trivial"):
    source, draft = f"The bundle is {adjective}.", f"Le faisceau est {adjective}."
    linked = links(source, draft, f"The=Le bundle=faisceau is=est {adjective}={adjective}")
    return Lesson(key, source, Draft(draft, linked), f"Le {written} est {adjective}.")


def said(lessons):
    return [(r.source, r.drafted, r.target, r.count, r.is_confident) for r in lessons.rules()]


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


@pytest.fixture
def opened(library):
    with ExitStack() as stack:
        yield lambda *scope: stack.enter_context(closing(Lessons(library, EN_FR, Scope(*scope))))


def test_a_correction_made_twice_is_confident_until_one_is_undone(opened):
    lessons = opened()
    lessons.learn(bundle("a"))
    lessons.learn(bundle("b", adjective="stable"))
    assert said(lessons) == [("bundle", "faisceau", "fibré", 2, True)]
    assert [lesson.key for lesson in lessons.evidence(lessons.rules()[0])] == ["b", "a"]
    lessons.unlearn("b")
    assert said(lessons) == [("bundle", "faisceau", "fibré", 1, False)]
    lessons.learn(bundle("a", "faisceau"))
    assert said(lessons) == []


def test_a_correction_that_later_segments_go_against_is_not_confident(opened):
    lessons = opened()
    written = {"trivial": "fibré", "stable": "fibré", "simple": "faisceau", "compact": "faisceau"}
    for adjective, noun in written.items():
        lessons.learn(bundle(adjective, noun, adjective))
    assert said(lessons) == [("bundle", "faisceau", "fibré", 2, False)]


@pytest.mark.parametrize("written", ["faisecau", "paqeut", "paquuet", "faisceaux"])
def test_a_typo_or_another_inflection_makes_no_rule(opened, written):
    (lessons := opened()).learn(bundle("a", written))
    assert lessons.rules() == []


@pytest.mark.parametrize("final", ["Les causes sous-jacentes.", "Les cas sous-jacents graves."])
def test_an_inflected_compound_or_an_added_word_makes_no_rule(opened, final):
    source, draft = "The underlying cases.", "Les cas sous-jacents."
    linked = links(source, draft, "The=Les cases=cas underlying=sous-jacents")
    (lessons := opened()).learn(Lesson("a", source, Draft(draft, linked), final))
    assert "underlying" not in [rule.source for rule in lessons.rules()]


def test_a_phrase_may_have_a_gap(opened):
    source, draft = "They turned the pump off.", "Ils ont tourné la pompe."
    linked = links(source, draft, "They=Ils turned=tourné off=tourné the=la pump=pompe")
    final = "Ils ont mis la pompe hors tension."
    drawn = links(source, final, "turned=mis off=mis off=hors off=tension pump=pompe")
    (lessons := opened()).learn(Lesson("a", source, Draft(draft, linked), final, drawn))
    assert said(lessons) == [("turned … off", "tourné", "mis … hors tension", 1, False)]
    assert lessons.rules_in("She turned the old lamp off.") == lessons.rules()
    assert lessons.rules_in("She turned the old lamp.") == []
    assert lessons.lesson("a").links == drawn


def test_a_gap_is_found_without_drawn_links(opened):
    source, draft = "Take the risk seriously.", "Prenez le risque sérieusement."
    linked = links(source, draft, "Take=Prenez seriously=Prenez the=le risk=risque")
    (lessons := opened()).learn(Lesson("a", source, Draft(draft, linked), "Mesurez le risque."))
    assert [(r.source, r.target) for r in lessons.rules()] == [("take … seriously", "mesurez")]


def test_an_edited_rule_is_confident_and_a_dropped_one_stays_away(opened):
    (lessons := opened()).learn(bundle("a"))
    with pytest.raises(InputError, match="needs a translation"):
        lessons.edit(lessons.rules()[0], " ")
    lessons.edit(lessons.rules()[0], "espace fibré")
    assert said(opened()) == [("bundle", "faisceau", "espace fibré", 1, True)]
    lessons.drop(lessons.rules()[0])
    lessons.learn(bundle("b", adjective="stable"))
    assert said(lessons) == []


def test_lessons_follow_their_memory(library, opened):
    library.save_memory(Memory("Client"))
    opened("Client").learn(bundle("a"))
    assert opened("Main", ("Main",)).rules() == []
    library.rename_memory("Client", "Acme")
    assert len(opened("Main", ("Acme",)).rules()) == 1
    library.delete_memory("Acme")
    assert opened().lesson("a") is None


def test_a_confidential_project_keeps_its_lessons_beside_it(opened, tmp_path):
    opened().learn(bundle("a"))
    secret = opened(None, None, tmp_path / "p.foreword")
    assert len(secret.rules()) == 1 and not list(tmp_path.glob("p.*"))
    secret.learn(bundle("a", "paquet"))
    assert opened().rules() == [] and opened().lesson("a") is None
    assert [rule.target for rule in opened(None, None, tmp_path / "p.foreword").rules()] == [
        "paquet"
    ]


def test_lessons_beside_a_project_are_one_file_even_if_once_made_with_wal(tmp_path):
    project = tmp_path / "p.foreword"
    for _ in range(2):
        with LessonFile.beside(project) as file:
            file.select("INSERT INTO changes DEFAULT VALUES")
            assert [path.name for path in tmp_path.glob("p.*")] == ["p.foreword.learned"]
            file.select("PRAGMA journal_mode = WAL")
