"""The real model, through the Desk."""

import pytest

from assistant.language.phrase_search import find_phrase
from assistant.language.typography import default_typography
from assistant.learning.lessons import Lessons
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Rules
from assistant.model.learning import Lesson, Scope
from assistant.model.memory import Neighbours, Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import batch
from assistant.workflow.desk import Desk
from assistant.workflow.orders import Brief, Order

EN_FR = LanguagePair("en", "fr")
NO_MATCH = 102
FIRST, NEXT = "This bundle has a global section.", "We now construct a bundle on the curve."
HOUSE_STYLE = [
    (
        f"The board of Acme did {ours}approve the 12 {things}.",
        f"Le directoire d'Acme {theirs} entériné les 12 {choses}.",
    )
    for things, choses in (("plans", "plans"), ("loans", "prêts"), ("sales", "ventes"))
    for ours, theirs in (("not ", "n'a pas"), ("", "a"))
]


def desk(engine="t5-small", scope=Scope()):  # noqa: B008
    return Desk(Brief([], EN_FR, engine, default_typography("fr"), None, None, scope=scope))


def draft(desk, source, rules=Rules()):  # noqa: B008
    order = Order(1, Text(source), Neighbours("", ""), rules, None, None, None, (), NO_MATCH)
    return desk.propose([order], analyse=False)[1].draft


def correct(desk, source, word, better):
    """Writes something better for the source's word."""
    made = draft(desk, source)
    start, end = made.rendering(next(find_phrase(word, source)))
    words = made.text[start:end].split()[:-1]
    final = made.text[:start] + " ".join([*words, better]) + made.text[end:]
    desk.learn({source: Lesson(source, source, made, final)})


def remember(*pairs):
    with Library.open() as library:
        units = (Unit((Variant("en", Text(s)), Variant("fr", Text(t)))) for s, t in pairs)
        library.add("Main", units)


@pytest.fixture
def adaptive(model):
    return desk()


def test_a_corrected_term_is_right_next_time_until_it_is_unlearned(adaptive, home):
    static = draft(desk(scope=None), NEXT)
    assert draft(adaptive, NEXT) == static and not list(home.glob("learned*"))
    correct(adaptive, FIRST, "bundle", "fibré")
    assert "fibré" in draft(adaptive, NEXT).text
    assert "fibré" in draft(desk(), NEXT).text
    adaptive.learn({FIRST: None})
    assert draft(adaptive, NEXT) == static


def test_an_answer_and_a_forbidden_term_outrank_a_correction(adaptive):
    correct(adaptive, FIRST, "bundle", "fibré")
    answer = Constraint(next(find_phrase("bundle", NEXT)), ("fagot",))
    answered = draft(adaptive, NEXT, Rules((answer,))).text
    assert "fagot" in answered and "fibré" not in answered
    assert "fibré" not in draft(adaptive, NEXT, Rules((), ("fibré",))).text


def test_a_rule_that_is_edited_or_dropped_elsewhere_reaches_the_drafts(adaptive):
    correct(adaptive, FIRST, "bundle", "fibré")
    with Library.open() as library:
        lessons = Lessons(library, EN_FR, Scope())
        (rule,) = lessons.rules()
        lessons.edit(rule, "fagot")
        edited = draft(adaptive, NEXT)
        assert "fagot" in edited.text and not edited.placements
        lessons.drop(rule)
        assert not {"fagot", "fibré"} & set(draft(adaptive, NEXT).text.split())
        lessons.close()


def test_one_typo_is_not_repeated(adaptive):
    correct(adaptive, "The committee met in Paris.", "committee", "comtié")
    assert "comtié" not in draft(adaptive, "The committee met in Rome.").text


def test_a_memory_steers_but_gives_no_number_name_or_negation(model):
    remember(*HOUSE_STYLE)
    text = draft(desk(), "The board of Zenith did approve the 15 plans.").text
    assert "entériné" in text and "Zenith" in text and "15" in text
    assert not any(lent in text for lent in ("Acme", "12", "pas", "n’"))


def test_a_job_has_the_memorys_term_also_where_the_model_is_sure_of_another(
    model, project, open_job
):
    remember(*HOUSE_STYLE)
    lines = "The board of Zenith did approve the 15 plans.", "Shareholders criticised the board."
    batch.draft(job := open_job(project(*lines, engine=model.name)), lambda done, total: None)
    first, second = (segment.target.plain for segment in job.segments)
    assert first == "Le directoire de Zenith a entériné les 15 plans."
    assert "le directoire" in second


def test_a_memory_does_not_make_a_draft_stammer(model, project, open_job):
    remember(
        (
            "The average bound rate is 24.5%, while the average applied rate is only 9.8%.",
            "Le taux consolidé moyen est de 24,5 %, contre 9,8 % seulement pour le taux appliqué.",
        ),
        ("No bound rate was changed.", "Aucun taux consolidé n’a été modifié."),
        ("Fill rate", "Taux d’utilisation"),
    )
    batch.draft(job := open_job(project("Bound rate", engine=model.name)), lambda done, total: None)
    assert job.segment(1).target.plain.lower().count("taux") == 1


def test_a_memory_does_not_take_a_negation_away(model):
    remember(
        *(
            (f"The board has approved {n} plans.", f"Le conseil a approuvé {n} plans.")
            for n in range(9)
        )
    )
    assert "pas" in draft(desk(), "The board has not approved 5 plans.").text


@pytest.mark.parametrize(
    ("ours", "theirs", "other", "wanted"),
    [
        ("in Austria", "en Autriche", "in Australia", "Australie"),
        ("in the United States", "aux États-Unis", "in the United Kingdom", "Royaume-Uni"),
        ("in March", "en mars", "in June", "juin"),
        ("for two years", "pendant deux ans", "for six years", "six"),
        ("before the vote", "avant le vote", "after the vote", "après"),
        ("with ReO₄NH", "avec ReO₄NH", "with ReO₄NH₄", "4"),
    ],
)
def test_lessons_that_differ_in_one_fact_do_not_lend_it(adaptive, ours, theirs, other, wanted):
    for key in "abcd":
        source = f"Exports of type {key} will increase {ours}."
        final = f"Les exportations du type {key} vont croître {theirs}."
        adaptive.learn({key: Lesson(key, source, draft(adaptive, source), final)})
    text = draft(adaptive, f"Exports of type a will increase {other}.").text
    assert wanted in text.replace("H₄", "H4")
    assert "croître" in draft(adaptive, f"Exports of type e will increase {ours}.").text


def test_lessons_that_drop_a_number_or_a_negation_are_not_followed_in_that(adaptive):
    for key in "abcd":
        source = f"The board has not approved the 12 plans of type {key}."
        final = f"Le directoire a entériné les plans du type {key}."
        adaptive.learn({key: Lesson(key, source, draft(adaptive, source), final)})
    text = draft(adaptive, "The board has not approved the 12 loans of type a.").text
    assert "pas" in text and "12" in text


def test_a_word_of_many_tokens_comes_whole_with_its_article_and_stays(adaptive):
    for number in range(4):
        source = f"The duty drawback is {number}."
        made = draft(adaptive, source)
        assert not number or made.text.startswith("La ristourne ")
        adaptive.learn({source: Lesson(source, source, made, f"La ristourne est de {number}.")})


def test_ranking_moves_the_weights_and_unlearning_moves_them_back(adaptive):
    weights = adaptive._tutor.weights
    sources = (FIRST, NEXT, "Every bundle on this surface has a section.")
    for source in sources:
        correct(adaptive, source, "bundle", "fibré")
    assert adaptive._tutor.weights != weights
    adaptive.learn(dict.fromkeys(sources))
    assert adaptive._tutor.weights == weights


def test_an_engine_that_cannot_be_steered_gets_confident_corrections_as_constraints():
    copying = desk("copy")
    correct(copying, FIRST, "bundle", "fibré")
    assert "fibré" not in draft(copying, NEXT).text
    correct(copying, "Every bundle is trivial.", "bundle", "fibré")
    assert draft(copying, NEXT).text == NEXT.replace("bundle", "fibré")
    answer = Constraint(next(find_phrase("a bundle", NEXT)), ("un fagot",))
    assert draft(copying, NEXT, Rules((answer,))).text == NEXT.replace("a bundle", "un fagot")
    assert draft(copying, NEXT, Rules((), ("fibré",))).text == NEXT
