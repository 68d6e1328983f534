"""What the window works out by itself from the library and from a project's translations."""

from itertools import product

from PySide6.QtWidgets import QLineEdit

from assistant.model.document import LanguagePair
from assistant.store.library import Library
from assistant.workflow import retraining
from assistant.workflow.difficulty import difficulty
from units import unit

THINGS = {"cat": "Le félin", "dog": "Le canidé", "car": "Le bolide", "house": "Le logis"}


def test_the_difficulty_model_is_retrained_while_the_engine_rests(
    user, project, model, monkeypatch
):
    monkeypatch.setattr(retraining, "_PAUSE", 0)
    with Library.open() as library:
        pairs = product(THINGS.items(), range(75))
        library.add(
            "Main", (unit(f"The {a} {n}", f"{b} {n}", document=str(n)) for (a, b), n in pairs)
        )
    pair = LanguagePair("en", "fr")
    assert difficulty.is_due(pair, model.name)
    user.open(project("Nothing else changed.", engine=model.name))
    user.wait(lambda: not difficulty.is_due(pair, model.name))


def test_a_projects_translations_are_replayed_and_left_as_they_are(user, project, model):
    user.open(project(*(f"The duty drawback is {n}." for n in range(4)), engine=model.name))
    for number in range(4):  # they go to the memory, which the replay must then not read
        user.grid.editor.selectAll()
        user.type(f"La ristourne est de {number}.")
        user.press("Ctrl+Return")
    before = user.targets()
    user.window.commands.replay.trigger()
    dialog = user.wait_for_dialog()
    user.wait(lambda: not dialog.activity.is_busy)
    assert dialog.plot.isVisible() and "ideal post-editor" in user.reads()
    assert "as the engine learns" in user.reads()
    assert user.targets() == before and user.job.answers == []


def test_terms_are_extracted_from_the_open_project(user, project):
    user.open(project(*(f"The safeguard measure lasts {n} years." for n in range(2, 6))))
    user.window.commands.extract.trigger()
    dialog = user.wait_for_dialog()
    user.wait(lambda: dialog.board)
    assert "safeguard measure" in [field.text() for field in dialog.findChildren(QLineEdit)]
