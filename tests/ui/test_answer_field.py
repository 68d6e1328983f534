import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assistant.model.question import Candidate, Provenance, Question
from assistant.workflow.asking import completion
from assistant_ui.questions.answer_field import AnswerField

Key = Qt.Key
KEYS = {
    "←": [Key.Key_Backspace],
    "×": [Key.Key_Delete],
    "↓": [Key.Key_Down],
    "↑": [Key.Key_Up],
    "→": [Key.Key_Right],
    "⇥": [Key.Key_End],
    "⇢": [Key.Key_Right, Qt.KeyboardModifier.ControlModifier],
}
OFFERED = ["droit de douane", "taxe d’entrée", "tarif"]
QUESTION = Question("duty", (), (), "", tuple(Candidate(t, Provenance.ENGINE) for t in OFFERED), 1)


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("", "droit de douane"),
        ("2", "taxe d’entrée"),
        ("2⇥s", "taxe d’entrées"),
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
        ("dr×", "dr"),
        ("d→ 5", "droit de douane 5"),
        ("d⇥ 5", "droit de douane 5"),
        ("d⇢", "droit de douane"),
        ("d⇢×", "droit"),
        ("d⇢⇢ 5", "droit de 5"),
        ("tarif de dou", "tarif de douane"),
    ],
)
def test_picking_completing_and_typing(qtbot, keys, answer):
    field = AnswerField("fr", lambda typed: completion(QUESTION, typed, "fr"))
    qtbot.addWidget(field)
    field.offer(OFFERED)
    for key in keys:
        QTest.keyClick(field, *KEYS.get(key, [key]))
    assert field.answer() == answer
