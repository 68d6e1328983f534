import openpyxl
import pytest
from PySide6.QtWidgets import QWidget

from assistant.model.analysis import DEFAULT_WEIGHTS, Band
from assistant.model.difficulty_profile import Factor
from assistant.store.library import Library
from assistant.workflow import analysis, opening
from assistant.workflow.difficulty.profile import Judgement
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.page import PreparePage
from units import unit


@pytest.fixture
def page(qtbot, project):
    window = QWidget()
    qtbot.addWidget(window)
    path = project("The duty rose.", "Nothing else changed at all.", "The duty rose.")
    live = LiveJob(window, opening.open_project(path))
    page = PreparePage(live, Commands(window))
    page.setParent(window)
    yield page
    page.leave()
    live.close()


def entered(page, qtbot):
    page.leave()
    page.enter()
    qtbot.waitUntil(lambda: bool(page.analysis or page.failure.text()), timeout=30_000)
    shown = {band: int(figures.words.text()) for band, figures in page.bands.figures.items()}
    return {band: words for band, words in shown.items() if words}


def test_the_chart_follows_the_library(page, qtbot):
    assert entered(page, qtbot) == {Band.REPETITION: 3, Band.NEW: 8}
    with Library.open() as library:
        library.add("Main", [unit("The duty rose.")])
    assert entered(page, qtbot) == {Band.EXACT: 6, Band.NEW: 5}


def test_a_weight_counts_at_once_is_remembered_and_is_exported(page, qtbot, tmp_path):
    entered(page, qtbot)
    field = page.bands.fields[Band.NEW]
    field.selectAll()
    qtbot.keyClicks(field, "5x05")
    assert (field.text(), page.bands.figures[Band.NEW].weighted.text()) == ("50", "4")
    assert analysis.load_weights() == {**DEFAULT_WEIGHTS, Band.NEW: 50}
    for _ in range(2):
        page.success.say("")
        page.export.click()
        qtbot.waitUntil(lambda: bool(page.success.text()), timeout=30_000)
    sheets = list(tmp_path.glob("notes.analysis*.xlsx"))
    assert [list(openpyxl.load_workbook(sheet).active.values)[-1][-1] for sheet in sheets] == [
        4.6
    ] * 2


def test_a_damaged_library_is_reported(page, home):
    (home / "library.sqlite").write_bytes(b"not a database" * 99)
    page.enter()
    assert "damaged" in page.failure.text()
    assert not page.export.isEnabled()


def test_the_profile_takes_a_score_and_its_examples_jump(user, project):
    user.open(
        project(*["The duty rose in all of the ports last year."] * 12, "The goverment fell.")
    )
    user.press("Alt+1")
    page = user.workspace.prepare
    user.wait(lambda: page.difficulty.forecast)
    page.tabs.setCurrentIndex(1)
    total = page.difficulty.forecast.profile.total
    assert "Text cannot show it" in user.reads() and "no engine drafts it" in user.reads()
    page.difficulty.factors.scores[Factor.OVERLAP].setFocus()
    user.press("Down")
    assert page.difficulty.total.figure.text() == f"−{1 - total}"
    assert Judgement.of(user.job).scores == {Factor.OVERLAP: -1}
    user.click("goverment")
    assert (user.workspace.step, user.grid.number) == ("translate", 13)
