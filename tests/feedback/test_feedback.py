import subprocess
import sys

import pytest

from assistant.formats.tables.writing import write_rows
from assistant.learning.feedback import signs, usefulness
from assistant.learning.feedback.sifting import learned_filter
from assistant.learning.linking import Words
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.feedback import Feedback, Pile, Received, Verdict
from assistant.model.term import Entry, Term, Termbase
from assistant.store.feedback import FeedbackStore
from assistant.workflow import termbases
from assistant.workflow.feedback import feedback
from assistant.workflow.feedback import queue as queues
from feedback.remarks import ALL, DUTY, EN_FR, JUNK, PLANT, RANT, THANKS, write_table

FACTORY = "production plant", "usine de production"


def waiting():
    return [p.offer[:2] for p in queues.queue(EN_FR).proposals if not p.settled]


def pile(which, languages=EN_FR):
    return {stored.feedback: stored for stored in queues.pile(languages, which)}


def terms(name="Main"):
    entries = termbases.read_entries([*termbases.entry_ids(name)])
    return [tuple(term.text for term in stored.entry.terms) for stored in entries]


def stored_signs():
    with FeedbackStore.open() as store:
        return [*store.signs(0, 100).values()]


def test_the_papers_features():
    s, t, p = (
        Words(text, "en") for text in ("a goat milk", "la milk de goat", "la leche de goat x")
    )
    found = signs.surface(s, t, p)
    assert (found["t p words"], found["t p overlap"], found["p not in t"]) == (0.5, 0.75, 0.4)
    assert (found["t s overlap"], found["p/s length"], found["p is s"]) == (2 / 3, 5 / 3, 0)
    found = signs.back(s, s, Words("a straw milk", "en"))
    assert (found["back: t words"], found["back: p words"], found["back: p new"]) == (
        0,
        1 / 3,
        1 / 3,
    )


def test_feedback_is_sorted_and_receiving_it_again_adds_nothing():
    assert feedback.receive([*ALL, DUTY], "web") == Received(2, 2, 1, known=1)
    assert [set(pile(which)) for which in Pile] == [{DUTY, PLANT}, {JUNK, RANT}, {THANKS}]
    assert FACTORY in waiting() and len(waiting()) == 2
    spaced = DUTY._replace(source=f" {DUTY.source}", languages=LanguagePair("EN", "French"))
    assert feedback.receive([*ALL, spaced], "other") == Received(known=6)
    assert feedback.receive([PLANT._replace(author="Ada")], "web").added == 1
    first = queues.queue(EN_FR).proposals[0]
    assert (first.offer[:2], first.offer.core, first.items) == (FACTORY, ("plant", "usine"), 2)


@pytest.mark.parametrize(
    "change", [{"rating": 5}, {"source": " "}, {"correction": ""}, {"comment": "x" * 5001}]
)
def test_one_faulty_item_stores_nothing(change):
    with pytest.raises(InputError):
        feedback.receive([THANKS, PLANT._replace(**change)], "web")
    assert queues.counts() == {}


def test_texts_without_words_and_in_other_scripts_are_taken():
    chinese = Feedback(
        LanguagePair("en", "zh"), "The cat sleeps.", "狗在睡觉。", None, "", "猫在睡觉。"
    )
    odd = [PLANT._replace(correction=text) for text in ("…", "\ud83d x", "a\0b", "🙂" * 99)]
    assert (
        feedback.receive([chinese, *odd, Feedback(EN_FR, "?", "!", 1, "", ".")], "web").added == 6
    )


@pytest.mark.parametrize(
    "other",
    [
        PLANT._replace(correction=PLANT.correction.replace("usine", "unité")),
        PLANT._replace(translation=PLANT.correction, correction=PLANT.correction[:-8] + "du Mali."),
    ],
    ids=["corrections disagree", "the engine has it too"],
)
def test_the_papers_rules_hold_over_all_useful_items(other):
    feedback.receive([PLANT, other], "web")
    id = (pile(Pile.USEFUL) | pile(Pile.FILTERED))[other].id
    queues.rule([id], is_useful=True)
    assert not [pair for pair in waiting() if pair[0] == FACTORY[0]]
    queues.rule([id], is_useful=False)
    assert waiting() == [FACTORY]


def test_decisions_last_and_can_be_taken_back():
    feedback.receive([PLANT], "web")
    termbases.create_termbase(Termbase("Closed", read_only=True))
    with pytest.raises(InputError, match="read-only"):
        queues.queue(EN_FR).accept(0, *FACTORY, "Closed")
    queues.queue(EN_FR).accept(0, "plant", "usine", "Main")
    assert (terms(), waiting()) == ([("plant", "usine")], [])
    queues.queue(EN_FR).reject(0)
    feedback.receive([PLANT._replace(author="Ada")], "web")
    assert (terms(), waiting()) == ([], [])
    queues.queue(EN_FR).take_back(0)
    assert waiting() == [FACTORY]
    termbases.add_entries("Main", [Entry(tuple(map(Term, EN_FR, FACTORY)))])
    assert waiting() == []
    assert (queues.remove("web"), queues.counts(), terms()) == (2, {}, [FACTORY])


def test_rescues_teach_the_filter_and_taking_them_back_unlearns():
    rants = [RANT._replace(author=str(n)) for n in range(6)]
    feedback.receive([JUNK, *rants], "web")
    ids = [pile(Pile.FILTERED)[rant].id for rant in rants[1:]]
    queues.rule(ids, is_useful=True)
    assert waiting() == [("working party", "groupe de travail")]
    assert feedback.filter_again() == 1 and set(pile(Pile.FILTERED)) == {JUNK}
    assert feedback.receive([RANT], "web").useful == 1
    queues.rule(ids, is_useful=False)
    feedback.filter_again()
    assert pile(Pile.USEFUL) == {}


def test_accepting_raises_an_items_score_and_rejecting_lowers_it():
    def score():
        with FeedbackStore.open() as store:
            return learned_filter(store).chances(stored_signs())[0]

    feedback.receive([PLANT], "web")
    before, queue = score(), queues.queue(EN_FR)
    queue.accept(0, *FACTORY, "Main")
    assert score() > before
    queue.reject(0)
    assert score() < before


def test_rejecting_every_entry_does_not_close_the_filter():
    feedback.receive([PLANT, DUTY], "web")
    found, sieve = stored_signs(), usefulness.shipped()
    taught = sieve.taught(found * 200, [Verdict.REJECTED] * 400)
    assert min(taught.chances(found)) > sieve.threshold


def test_back_translation_counts_only_once_decisions_have_taught_it():
    feedback.receive([PLANT], "web")
    feedback.receive([PLANT._replace(author="Ada")], "web", reverse_engine="copy")
    plain, backed = stored_signs()
    assert backed.keys() - plain.keys() == set(signs.BACK)
    assert backed["back: t p words"] == plain["t p words"] > 0
    astray, sieve = backed | {"back: p words": 0.1}, usefulness.shipped()
    assert len(set(sieve.chances([plain, backed, astray]).round(9))) == 1
    taught = sieve.taught([backed, astray] * 20, [Verdict.USEFUL, Verdict.USELESS] * 20)
    good, bad = taught.chances([backed, astray])
    assert good > bad + 0.1
    with pytest.raises(InputError, match="does not translate French to English"):
        feedback.receive([DUTY], "web", reverse_engine="t5-small")


def test_an_installed_model_translates_back_by_itself(model):
    item = Feedback(LanguagePair("fr", "en"), "Le chat dort.", "The dog sleeps.", 1)
    feedback.receive([item._replace(correction="The cat sleeps.")], "web")
    [found] = stored_signs()
    assert found["back: p overlap"] > found["back: t overlap"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.tsv"])
def test_a_table_gives_its_sound_rows_and_names_the_others(tmp_path, name):
    rows = [
        ["Comment", "English", "French", "Rating", "Post-edit"],
        ["=1+1", *PLANT[1:3], "3/4", PLANT.translation],
        ["", *PLANT[1:3], "5", ""],
        ["", "", "", "", ""],
        ["Why?", PLANT.source, "", "", ""],
    ]
    with (tmp_path / name).open("wb") as file:
        write_rows(file, name, rows, "Feedback", [])
    received = feedback.import_table(tmp_path / name, None, None)
    assert [problem.place for problem in received.problems] == ["row 3", "row 5"]
    assert [*pile(Pile.REMARKS)] == [Feedback(*PLANT[:3], 3, "=1+1", PLANT.translation)]


@pytest.mark.parametrize("blank", ["n/a", "NaN", "NULL"])
def test_a_rating_that_was_exported_as_missing_costs_no_comment(tmp_path, blank):
    feedback.import_table(write_table(tmp_path / "a.tsv", [THANKS._replace(rating=blank)]), *EN_FR)
    assert [*pile(Pile.REMARKS)] == [THANKS._replace(rating=None)]


@pytest.mark.parametrize("header", ["source,target", "a,b"])
def test_another_table_is_refused(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header}\ncat,chat\n")
    with pytest.raises(InputError, match="not a table of feedback"):
        feedback.import_table(tmp_path / "a.csv", "en", "fr")


def test_filtering_does_not_import_scikit_learn(tmp_path):
    script = (
        "import sys, pathlib; from assistant.workflow.feedback.feedback import import_table;"
        "assert import_table(pathlib.Path(sys.argv[1]), None, None).useful;"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, write_table(tmp_path / "a.tsv")], check=True)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("La plante", "L'usine & R&D, ?a=1&copy=2"), ("Écrivez &lt;", None)],
)
def test_what_a_web_form_escaped_is_read_as_it_was_typed(tmp_path, shown, expected):
    typed = "L&#039;usine &amp; R&D, ?a=1&copy=2"
    table = write_table(tmp_path / "a.tsv", [Feedback(EN_FR, "The plant", shown, comment=typed)])
    feedback.import_table(table, *EN_FR)
    assert [item.comment for item in pile(Pile.REMARKS)] == [expected or typed]
