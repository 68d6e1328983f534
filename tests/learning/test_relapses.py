"""The real model is so sure of "rapport" that examples alone do not move it."""

import pytest

from assistant.language.phrase_search import find_phrase
from assistant.learning.lessons import Lessons
from assistant.model.draft import Constraint, ConstraintKind, Rules
from assistant.model.learning import Lesson, Scope
from assistant.store.library import Library
from learning.test_steering import EN_FR, desk, draft

FIRST, NEXT = "The report is long.", "Members have read this report."
DRAFTED = "Les membres ont lu ce rapport."


def teach(adaptive, source, final):
    adaptive.learn({source: Lesson(source, source, draft(adaptive, source), final)})


@pytest.fixture
def taught(model):
    teach(adaptive := desk(), FIRST, "L’étude est longue.")
    return adaptive


def test_a_corrected_noun_holds_with_its_agreement_until_it_is_unlearned(taught):
    made = draft(taught, NEXT)
    assert made.text == "Les membres ont lu cette étude." and not made.placements
    assert draft(desk(), NEXT) == made
    taught.learn({FIRST: None})
    assert draft(taught, NEXT).text == DRAFTED


@pytest.mark.parametrize("kind", [ConstraintKind.ANSWER, ConstraintKind.TERM])
def test_an_answer_or_term_for_the_corrected_wording_outranks_it(taught, kind):
    own = Constraint(next(find_phrase("report", NEXT)), ("rapport",), kind)
    assert draft(taught, NEXT, Rules((own,))).text == DRAFTED


def test_a_forbidden_term_outranks_it_in_any_inflection(model):
    teach(adaptive := desk(), "The reports are long.", "Les études sont longues.")
    source = "Members have read these reports."
    assert "études" in draft(adaptive, source).text
    assert "rapports" in draft(adaptive, source, Rules((), ("étude",))).text


def test_a_later_lesson_with_the_old_wording_ends_it(taught):
    teach(taught, "We voted for the report.", "Nous avons voté pour le rapport.")
    assert draft(taught, NEXT).text == DRAFTED


def test_dropping_its_rule_ends_it(taught):
    with Library.open() as library:
        lessons = Lessons(library, EN_FR, Scope())
        lessons.drop(*lessons.rules())
        lessons.close()
    assert draft(taught, NEXT).text == DRAFTED


def test_an_unlisted_word_needs_two_lessons(model):
    teach(adaptive := desk(), FIRST, "Le mémoyre est long.")
    assert draft(adaptive, NEXT).text == DRAFTED
    teach(adaptive, "We voted for the report.", "Nous avons voté pour le mémoyre.")
    assert "mémoyre" in draft(adaptive, NEXT).text


def test_it_is_not_forced_into_a_longer_name(taught):
    assert "étude" not in draft(taught, "They cite the World Development Report.").text.lower()
