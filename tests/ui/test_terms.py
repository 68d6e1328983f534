from assistant.model.draft import ConstraintKind
from assistant.model.term import Entry, Term, Termbase, TermStatus
from assistant.model.text import Span
from assistant.workflow import termbases
from assistant_ui.text import documents

DUTIES = ("The duties rose.", "A duty is a tax.", "Nothing else changed.")
DUTY = Entry(
    (
        Term("en", "duty"),
        Term("fr", "redevance"),
        Term("fr", "taxe", TermStatus.ADMITTED),
        Term("fr", "devoir", TermStatus.FORBIDDEN),
    ),
    definition="A <b>tax</b> on imports",
)


def select(cell, words):
    text = cell.text()
    span = Span(0, len(words)).shifted(text.plain.index(words))
    cell.setTextCursor(documents.covering(cell.document(), text, span))


def stored_terms():
    entries = termbases.read_entries(list(termbases.entry_ids("Main")))
    return [[(term.text, term.status) for term in stored.entry.terms] for stored in entries]


def test_a_known_term_is_listed_marked_and_inserted_by_its_key(user, project):
    termbases.add_entries("Main", [DUTY])
    user.open(project(*DUTIES))
    user.wait_for_text("A <b>tax</b> on imports")
    assert all(word in user.reads() for word in ("redevance", "admitted", "forbidden"))
    (mark,) = user.grid.rows.row(1).source.highlights
    assert (mark.span.of(DUTIES[0]), mark.tip) == ("duties", "Term: redevance")
    user.press("Ctrl+7")
    assert user.grid.editor.text().plain == "taxe"


def test_a_persons_text_may_use_an_admitted_term_and_is_flagged_for_a_forbidden_one(user, project):
    termbases.add_entries("Main", [DUTY])
    user.open(project(*DUTIES))
    for text in ("Les taxes montent.", "Un devoir est un impôt."):
        user.type(text)
        user.press("Ctrl+Return")
    user.wait(lambda: user.grid.flags.of(2))
    assert user.grid.flags.of(1) == []
    assert [finding.message for finding in user.grid.flags.of(2)] == [
        "Lacks the term “redevance” for “duty”.",
        "“devoir” is a forbidden term.",
    ]
    user.press("Alt+5")
    user.wait_for_text("1 segment lacks a term or has a forbidden one")


def test_one_key_adds_a_term_from_a_correction_and_redrafts_what_it_touches(user, project, model):
    user.open(project(*DUTIES, engine=model.name))
    user.wait_for_engine()
    untouched = user.targets()[2]
    user.grid.editor.selectAll()
    user.type(user.targets()[0].replace("droits", "péages"))
    select(user.grid.source, "duties")
    user.press("Ctrl+Shift+G")
    dialog = user.wait_for_dialog()
    assert (dialog.source.text(), dialog.target.text()) == ("duty", "péage")
    user.press("Return")
    user.wait(lambda: "péage" in user.targets()[1])
    assert user.targets()[1].startswith("Un péage") and user.targets()[2] == untouched
    assert stored_terms() == [[("duty", "preferred"), ("péage", "preferred")]]


def test_a_new_translation_of_a_known_term_joins_its_entry(user, project):
    termbases.add_entries("Main", [DUTY])
    user.open(project(*DUTIES))
    select(user.grid.source, "duties")
    user.press("Ctrl+Shift+G")
    user.wait_for_dialog()
    assert "It joins the entry that has “redevance”" in user.reads()
    user.type("droit")
    user.press("Return")
    assert dict(stored_terms()[0]) == {
        "duty": "preferred",
        "droit": "preferred",
        "redevance": "admitted",
        "taxe": "admitted",
        "devoir": "forbidden",
    }
    assert user.job.rulebook.rules(2).constraints[0].targets == ("droit",)


def test_a_term_that_another_program_adds_shows_without_reopening(user, project):
    user.open(project(*DUTIES))
    user.wait_for_text("None. Select words and press Ctrl+Shift+G")
    termbases.add_entries("Main", [DUTY])
    user.wait_for_text("redevance")


def test_a_project_chooses_its_termbases_and_says_when_one_is_gone(user, project):
    termbases.add_entries("Main", [DUTY])
    termbases.add_entries("Client", [Entry((Term("en", "tax"), Term("fr", "impôt")))])
    user.open(project(*DUTIES))
    user.press("Ctrl+M")
    choice = user.wait_for_dialog().section.termbases
    choice.everything.setChecked(False)
    choice.boxes["Main"].setChecked(False)
    user.click("Apply")
    (held,) = user.job.rulebook.rules(2).constraints
    assert (held.targets, held.kind) == (("impôt",), ConstraintKind.TERM)
    termbases.change_termbase("Client", Termbase("Customer"))
    user.wait_for_text("There is no termbase called “Client” any more")
