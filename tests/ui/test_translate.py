import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHelpEvent, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from assistant.model.segment import Status
from assistant.model.text import TagKind
from assistant_ui.translate.rows import Column
from workflow.jobs import DUTIES, kill_worker, stored


def in_cell(grid, number, column, x):
    return grid.visualRect(grid.rows.index(number - 1, column)).topLeft() + QPoint(x, 20)


def answer_second_word(user, target, *keys):
    user.press("F6", "Ctrl+Right", "Ctrl+Shift+Right", "Ctrl+E")
    user.wait_for_dialog()
    user.type(target)
    user.press(*keys, "Return")


def test_confirming_goes_to_the_next_unconfirmed_segment(user, project):
    user.open(path := project("One.", "Two.", "Three."))
    user.press("Ctrl+Return")
    assert "no translation to confirm" in user.reads()
    user.press("Down")
    user.type("Deux.")
    user.press("Ctrl+Return")
    user.type("Trois.")
    user.press("Ctrl+Enter")
    assert user.grid.number == 1
    user.wait_for_text("2 of 3 words")
    assert stored(path)[1:] == [("Deux.", Status.CONFIRMED), ("Trois.", Status.CONFIRMED)]


def test_typing_is_stored_after_a_pause_and_on_closing(user, project):
    user.open(path := project("One.", "Two."))
    user.type("Un\u00a0𝒳")
    user.wait(lambda: stored(path)[0] == ("Un\u00a0𝒳", Status.EDITED))
    user.type("!")
    user.window.close()
    assert stored(path)[0][0] == "Un\u00a0𝒳\u00a0!"


def test_up_and_down_move_within_a_segment_before_crossing(user, project):
    user.open(project("One.", "Two."))
    user.type("Un")
    user.press("Return", "Shift+Return")
    user.type("seul")
    user.press("Up")
    user.press("Down")
    assert user.grid.number == 1
    user.press("Down")
    assert (user.grid.number, user.targets()[0]) == (2, "Un\nseul")


def test_undo_reaches_across_segments_and_restores_status(user, project):
    user.open(project("One.", "Two."))
    user.type("Un.")
    user.press("Ctrl+Return")
    user.type("Deux.")
    user.press("Ctrl+Z")
    assert user.grid.editor.text().is_empty
    user.press("Ctrl+Z")
    assert (user.grid.number, user.job.segment(1).status) == (1, Status.EDITED)
    user.press("Ctrl+Y", "Ctrl+Shift+Z")
    assert user.job.segment(1).status is Status.CONFIRMED
    assert (user.grid.number, user.grid.editor.text().plain) == (2, "Deux.")


def test_tags_are_inserted_in_order_and_survive_cut_paste_and_undo(user, project, letter):
    user.open(project(document=letter))
    editor = user.grid.editor
    user.type("Le ")
    user.press("Ctrl+T")
    user.type("droit 𝒳")
    user.wait_for_text("1 tag is missing")
    user.press("F9")
    user.type(" monte.")
    whole = editor.text()
    assert [(t.kind, t.offset) for t in whole.tags] == [(TagKind.OPEN, 3), (TagKind.CLOSE, 10)]

    user.press("Down", "Up", "Ctrl+A", "Ctrl+X")
    assert QApplication.clipboard().text() == "Le droit 𝒳 monte."
    user.press("Ctrl+Z")
    assert editor.text() == whole
    user.press("Ctrl+A", "Del", "Ctrl+V")
    assert editor.text() == whole
    user.press("Ctrl+V")
    assert editor.text().tags == whole.tags  # a tag stands once
    user.press("Down", "Ctrl+V")
    assert (editor.text().plain, editor.text().tags) == (whole.plain, ())
    QApplication.clipboard().clear()


def test_copy_source_brings_the_tags(user, project, letter):
    user.open(project(document=letter))
    user.press("Ctrl+Shift+S")
    assert user.job.segment(1).target == user.job.segment(1).source


@pytest.mark.parametrize(
    ("language", "text", "is_right"), [("ar", "WTO", True), ("fr", "نص", False)]
)
def test_direction_comes_from_the_language(user, project, language, text, is_right):
    user.open(project("One.", target=language))
    user.type(text)
    editor = user.grid.editor
    assert (editor.cursorRect().x() > editor.width() / 2) is is_right


def test_text_that_cannot_be_stored_stays_on_screen(user, project):
    user.open(path := project("One.", "Two."))
    user.job.project._database.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.type("Un.")
        user.press("Down", "Alt+5")
        assert "could not be stored" in user.reads()
        assert (user.workspace.step, user.grid.number) == ("translate", 1)
        assert not user.window.close()
        user.press("Return")
        assert user.grid.editor.text().plain == "Un."
    user.press("Down")
    assert stored(path)[0][0] == "Un."
    assert "could not be stored" not in user.reads()


def test_a_draft_never_overwrites_what_is_being_typed(user, project):
    user.open(project(*DUTIES, engine="pseudo"))
    QApplication.sendEvent(user.focus(), QInputMethodEvent("ni", []))
    user.wait_for_engine()
    assert user.grid.editor.text().is_empty
    composed = QInputMethodEvent()
    composed.setCommitString("你")
    QApplication.sendEvent(user.focus(), composed)
    user.press("Down")
    assert user.targets()[:2] == ["你", "Á dúty ís á táx."]

    user.press("Up", "Ctrl+D")
    assert user.grid.editor.text().plain == "Thé dúty rósé."
    assert user.job.segment(1).status is Status.DRAFT


def test_an_answer_redoes_drafts_and_flags_what_is_confirmed(user, project):
    user.open(project(*DUTIES, engine="pseudo"))
    user.wait_for_engine()
    user.press("Ctrl+Return", "F6", "Ctrl+Right", "Ctrl+Shift+Right", "Ctrl+E")
    assert user.wait_for_dialog().field.text() == "dúty"
    user.type("droit")
    user.press("Return")
    user.wait(lambda: "droit" in user.targets()[2])
    assert user.grid.editor.text().plain == "Á droit ís á táx."
    assert user.targets()[0] == "Thé dúty rósé."
    assert "1 typed or confirmed segment lacks “droit”" in user.reads()
    user.click("1")
    assert "Does not follow your answer “droit”" in user.reads()

    grid, point = user.grid, in_cell(user.grid, 3, Column.SOURCE, 50)
    hover = QHelpEvent(QHelpEvent.Type.ToolTip, point, grid.viewport().mapToGlobal(point))
    QApplication.sendEvent(grid.viewport(), hover)
    assert "Answer: droit" in QToolTip.text()

    user.press("Ctrl+Z")
    user.wait(lambda: not any("droit" in target for target in user.targets()))
    assert "lacks" not in user.reads()


def test_an_answer_can_hold_only_here_and_be_widened(user, project):
    user.open(project(*DUTIES, engine="pseudo"))
    answer_second_word(user, "taxe", "Ctrl+L")
    user.wait_for_engine()
    assert ["taxe" in target for target in user.targets()] == [True, False, False, False]
    answer_second_word(user, "droit", "Ctrl+L")
    user.wait_for_engine()
    assert ["droit" in target for target in user.targets()] == [True, True, True, False]


def test_words_dragged_over_in_any_row_can_be_answered(user, project):
    user.open(project(*DUTIES))
    grid, left = user.grid, Qt.MouseButton.LeftButton
    start, end = (in_cell(grid, 4, Column.SOURCE, x) for x in (25, 85))
    QTest.mousePress(grid.viewport(), left, pos=start)
    QTest.mouseMove(grid.viewport(), end)
    QTest.mouseRelease(grid.viewport(), left, pos=end)
    user.press("Ctrl+E")
    user.wait_for_dialog()
    user.type("Rien d'autre")
    user.press("Return")
    assert [(a.source, a.target) for a in user.job.answers] == [("Nothing else", "Rien d’autre")]
    assert user.focus() is grid.editor


def test_drafting_goes_on_after_the_worker_dies(user, project):
    user.open(project(*DUTIES, engine="pseudo"))
    user.wait_for_engine()
    kill_worker()
    answer_second_word(user, "droit")
    user.wait(lambda: "droit" in user.targets()[2])


def test_a_long_project_lays_out_only_the_rows_in_view(user, project):
    user.open(project(*(f"Sentence {n}. " + "More words. " * (n % 20) for n in range(5000))))
    user.press("Ctrl+PgDown")
    grid = user.grid
    assert grid.number == 5000
    assert grid.viewport().rect().contains(grid.editor.geometry())
    assert len(grid.rows._laid_out) < 100
