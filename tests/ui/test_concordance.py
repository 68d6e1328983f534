import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from assistant.memory import lexicons
from assistant_ui.concordance.pane import ConcordancePane
from concordance.stocking import library  # noqa: F401
from units import EN_FR


@pytest.fixture
def pane(qtbot):
    made = ConcordancePane(EN_FR)
    made.settle = lambda: qtbot.waitUntil(lambda: not made.is_busy, timeout=60_000)
    qtbot.addWidget(made)
    made.resize(900, 220)
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow, timeout=60_000)
    yield made
    made.close_down()


@pytest.fixture
def learned(library):  # noqa: F811
    lexicons.learn(library, EN_FR)


def reads(widget):
    parts = widget.findChildren(QLabel) + widget.findChildren(QAbstractButton)
    text = "\n".join(part.text() for part in parts if part.isVisible())
    return text.replace("\u2068", "").replace("\u2069", "")


def click(widget, name):
    buttons = widget.findChildren(QAbstractButton)
    next(button for button in buttons if name in button.text() and button.isVisible()).click()


def marked(pane):
    return [hit.lines[1].marked for hit in pane.table.hits]


def test_an_empty_library_says_what_would_fill_it(pane):
    pane.search("levy")
    pane.settle()
    assert "import a memory" in reads(pane)


def test_the_aligner_learns_in_the_background(library, pane):  # noqa: F811
    pane.search("loyer", in_target=True)
    pane.settle()
    assert lexicons.is_current(library, EN_FR)
    assert set(marked(pane)) == {"rent"}
    assert pane.table.passage(0, 0).text.plain == "rent"  # the source stays on the left


def test_a_translation_filters_the_hits(learned, pane):
    QTest.keyClicks(pane.bar.field, "levy")
    pane.settle()
    assert "taxe 3×\nprélèvement 1×" in reads(pane) and "4 hits" in reads(pane)
    click(pane, "taxe")
    assert marked(pane) == ["taxe", "taxes", "taxe"]
    click(pane, "taxe")
    assert len(marked(pane)) == 4


def test_keys_insert_a_translation_and_open_its_document(learned, pane):
    inserted = []
    pane.inserted.connect(inserted.append)
    pane.search("levy")
    pane.settle()
    QTest.keyClick(pane.bar.field, Qt.Key.Key_Down)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    QTest.keyClick(pane.table, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert inserted == ["taxe"]
    QTest.keyClick(pane.table, Qt.Key.Key_Return)
    pane.settle()
    dialog = QApplication.activeModalWidget()
    assert "Report" in reads(dialog) and len(dialog.table.hits) == 4
    assert dialog.table.current.lines[0].text == "The buyer lowers the levy."
    dialog.reject()


def test_filters_and_the_projects_memories_narrow_the_search(learned, pane):
    pane.search("levy")
    click(pane, "Filters")
    dialog = QApplication.activeModalWidget()
    QTest.keyClicks(dialog.findChildren(QLineEdit)[1], "ben")
    click(dialog, "Search")
    pane.settle()
    assert marked(pane) == ["prélèvement"] and "Filters (1)" in reads(pane)
    pane.set_memories(["Main"])
    pane.settle()
    assert "No unit has this phrase in English" in reads(pane)


def test_counts_say_when_they_are_a_sample_and_scrolling_reads_on(learned, pane, monkeypatch):
    monkeypatch.setattr("assistant_ui.concordance.pane._COUNTED", 50)
    pane.search("the")
    pane.settle()
    assert "in the newest 50 of over 100 hits" in reads(pane)
    pane.table.go_to(49)
    pane.settle()
    assert len(pane.table.hits) == 197 and "newest" not in reads(pane)


def test_a_fragment_is_offered_and_leads_to_its_hits(learned, pane):
    pane.show_fragments("Whenever the bank keeps the levy, we pay.")
    pane.settle()
    entries = pane.fragments.entries
    assert [(e.text, e.detail) for e in entries.entries] == [
        ("bank keeps the levy", "banque maintient la taxe")
    ]
    entries.setCurrentRow(0)
    QTest.keyClick(entries, Qt.Key.Key_Return)
    pane.settle()
    assert marked(pane) == ["banque maintient la taxe"]
