import multiprocessing

import pytest

from assistant.model.term import Termbase
from assistant.store.library import Library
from assistant.workflow import termbases
from assistant.workflow.extraction import review
from assistant_ui.extraction.dialog import ExtractionDialog
from extraction.texts import PAIRS
from units import unit


def stored(termbase="Main"):
    entries = termbases.read_entries(list(termbases.entry_ids(termbase)))
    return [tuple(term.text for term in entry.terms) for _, _, entry in entries]


@pytest.fixture
def opened(user):
    more = [
        (f"The {who} kept the database.", f"{qui} a gardé le fichier.")
        for who, qui in (("panel", "Le groupe spécial"), ("importer", "L’importateur"))
    ]
    with Library.open() as library:
        library.add("Trade", [unit(*pair) for pair in PAIRS + more])

    def open_():
        dialog = ExtractionDialog.for_memory("Trade", user.window)
        dialog.open()
        return dialog

    return open_


def go_to(user, board, source):
    for _ in board.review.candidates:
        if board.card.source.text() != source:
            user.press("Tab")
    assert board.card.source.text() == source


def test_candidates_are_decided_by_keyboard(user, opened):
    dialog, changes = opened(), []
    dialog.changed.connect(lambda: changes.append(True))
    user.wait(lambda: dialog.board)
    board = dialog.board

    go_to(user, board, "tariff quota")
    assert [line.marked for line in board.card.contexts.hits[0].lines] == [
        "tariff quotas",
        "contingents tarifaires",
    ]
    user.press("Return")
    go_to(user, board, "database")
    user.type("2")
    user.press("Return")
    go_to(user, board, "panel")
    user.press("F2")
    user.type(" report")
    user.press("Return")
    user.type("rapport <b>")
    user.press("Return")
    assert stored() == [
        ("tariff quota", "contingent tarifaire"),
        ("database", "fichier"),
        ("panel report", "rapport <b>"),
    ]

    user.press("Ctrl+Z")
    assert len(stored()) == 2 and len(changes) == 4
    assert board.card.source.text() == "panel report"
    user.press("Ctrl+R")
    assert review.rejected("en") == ["panel"]
    assert "2 accepted · 1 rejected" in user.reads()

    user.click("Rejected")
    user.press("Return")
    assert review.rejected("en") == []
    assert "0 rejected" in user.reads()


def test_a_refusal_loses_nothing_and_another_termbase_takes_the_term(user, opened):
    termbases.create_termbase(Termbase("Main"))
    termbases.create_termbase(Termbase("Trade"))
    dialog = opened()
    user.wait(lambda: dialog.board)
    termbases.change_termbase("Main", Termbase("Main", read_only=True))
    user.type("mot")
    user.press("Return")
    assert "read-only" in user.reads()
    dialog.termbase.setCurrentText("Trade")
    user.press("Return")
    assert [target for _, target in stored("Trade")] == ["mot"]


def test_cancelling_and_closing_stop_the_work(user, opened):
    dialog = opened()
    user.click("Cancel")
    assert "Extraction has stopped" in user.reads() and not multiprocessing.active_children()
    user.click("Extract again")
    assert multiprocessing.active_children()
    dialog.reject()
    assert not multiprocessing.active_children()


def test_a_document_without_terms_says_so(user, project):
    user.open(project("It is so.", "So it is."))
    ExtractionDialog.for_job(user.job, user.window).open()
    user.wait_for_text("No new term was found")
