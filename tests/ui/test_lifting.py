from assistant_ui.references.reader import ReaderDialog
from assistant_ui.text.passage import PassageLabel
from lifting.earlier import AGREEMENT, DUTY, NOTICE, OTHER_NOTICE, stock

NEGATED = DUTY[0].replace("shall", "shall not")


def passages_in(widget):
    return [
        label.passage.text.plain for label in widget.findChildren(PassageLabel) if label.isVisible()
    ]


def test_from_prepare_through_a_question_to_the_source(user, project):
    stock("Agreement", AGREEMENT, symbol="WT/L/940")
    stock("Later", [(NOTICE[0], OTHER_NOTICE)])
    user.open(project(NEGATED, "See WT/L/940.", NOTICE[0]))
    user.press("Alt+1")
    user.wait_for_text("is lifted. Work from the earlier documents, first “Agreement”.")
    user.click("See them")
    lists = user.workspace.prepare.references.lists
    assert [entry.text for entry in lists.documents.entries] == ["Agreement", "Later"]
    assert [entry.detail for entry in lists.passages.entries] == [
        "Changed by a negation",
        "Several official translations",
        "Cites the document",
    ]
    user.click("As a web page")
    user.wait_for_text("Exported as “notes.references.html”")
    user.click("Prefer")
    user.wait(lambda: user.job.rulebook.rules(3).constraints and user.targets()[2] == NOTICE[1])

    user.press("Alt+2")
    user.wait_for_text("This differs from Agreement.en.txt")
    card = user.workspace.questions.card
    assert passages_in(card.earlier) == [NEGATED]
    assert card.field.answer() == ""
    user.type("Les Membres i")
    assert card.field.answer() != DUTY[1]
    user.press("Escape")
    user.type("Aucun droit.")
    user.press("Return")
    user.wait(lambda: user.targets()[0] == "Aucun droit.")

    user.press("Alt+3")
    user.grid.go_to(3)
    user.wait_for_text("Quoted word for word")
    assert passages_in(user.workspace.translate.side.references) == [NOTICE[1]]
    user.press("F4")
    assert isinstance(user.wait_for_dialog(), ReaderDialog)
    assert "Agreement" in user.reads()
