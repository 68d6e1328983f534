import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assistant.model.text import Text
from assistant_ui.preview.pane import PreviewPane

PAGE = """# Prices

The **duty** rose. See <b>[this](http://a.org)</b>.

1. First

| Good | Price |
|--|--|
| Tea | High |
"""


@pytest.fixture
def show(user):
    def show(path):
        user.open(path)
        pane = user.window.findChild(PreviewPane)
        assert not pane.isVisible() and pane.document().isEmpty()
        user.window.commands.preview.trigger()
        user.wait(pane.toPlainText)
        return pane

    return show


def marked(pane):
    return [selection.cursor.selectedText() for selection in pane.extraSelections()]


def test_it_is_formatted_follows_typing_and_leads_to_a_segment(user, project, show, tmp_path):
    (tmp_path / "a.md").write_text(PAGE)
    pane = show(project(document=tmp_path / "a.md"))
    find = pane.document().find
    user.wait(lambda: find("High").currentTable())
    assert find("High").currentTable().cellAt(find("High")).column() == 1
    assert find("First").block().text() == "1.\u2002First"
    assert find("duty").charFormat().font().bold() and not find("rose").charFormat().font().bold()
    assert find("Prices").charFormat().fontPointSize() > find("rose").charFormat().fontPointSize()
    assert find("rose").charFormat().underlineStyle().name == "DotLine"

    user.grid.go_to(2)
    user.type("<i>Le droit.")
    user.wait(lambda: marked(pane) == ["<i>Le droit."])
    assert find("droit").charFormat().underlineStyle().name == "NoUnderline"
    assert find("droit").block().text() == "<i>Le droit. See this."

    pane.setTextCursor(find("Te"))
    QTest.mouseClick(pane.viewport(), Qt.MouseButton.LeftButton, pos=pane.cursorRect().center())
    assert user.job.segment(user.grid.number).source.plain == "Tea"


def test_it_sets_only_a_stretch_and_scrolls_beyond(user, project, show):
    pane = show(project(*(f"Line {n}." for n in range(1, 1001))))
    user.grid.go_to(500)
    user.wait(lambda: marked(pane) == ["Line 500."])
    assert pane.document().blockCount() < 100
    assert pane.viewport().rect().contains(pane.cursorRect(pane.extraSelections()[0].cursor))
    user.workspace.live.do(lambda: user.job.type(501, Text("Ligne.")))
    user.wait(lambda: "Line 500.\nLigne.\nLine 502." in pane.toPlainText())
    for _ in range(3):
        pane.verticalScrollBar().setValue(pane.verticalScrollBar().maximum())
    assert "Line 650." in pane.toPlainText() and user.grid.number == 500
