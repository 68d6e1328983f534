import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assistant_ui.questions.answer_field import AnswerField

KEYS = {"←": Qt.Key.Key_Backspace, "↓": Qt.Key.Key_Down, "↑": Qt.Key.Key_Up, "→": Qt.Key.Key_End}


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("", "droit de douane"),
        ("2", "taxe d’entrée"),
        ("2→s", "taxe d’entrées"),
        ("2←3", "tarif"),
        ("↓↓↑", "taxe d’entrée"),
        ("2030 Agenda", "2030 Agenda"),
        ("3G", "3G"),
        ("2 ", "2"),
        ("7", "7"),
        ("phase 2", "phase 2"),
        ("ta", "taxe d’entrée"),
        ("tar", "tarif"),
        ("Taxe d'e", "Taxe d'entrée"),
        ("droit←", "droit"),
        ("droit←←", "droi"),
        ("droits", "droits"),
    ],
)
def test_picking_completing_and_typing(qtbot, keys, answer):
    field = AnswerField("fr")
    qtbot.addWidget(field)
    field.offer(["droit de douane", "taxe d’entrée", "tarif"])
    for key in keys:
        QTest.keyClick(field, KEYS.get(key, key))
    assert field.answer() == answer
