import pytest
from PySide6.QtGui import QKeySequence

from assistant_ui.keys.keymap import Keymap, objection
from assistant_ui.keys.presets import PRESETS
from assistant_ui.options import options


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_leaves_each_command_a_key_of_its_own_that_types_nothing(user, preset):
    defaults = user.window.commands.default_keys
    assert PRESETS[preset].keys() <= defaults.keys()
    keys = Keymap(preset).keys(defaults)
    assert [name for name in defaults if defaults[name] and not keys[name]] == []
    every = [key for name in keys.keys() - {"take_word", "take_rest"} for key in keys[name]]
    assert len(set(every)) == len(every) > 60
    assert [key.toString() for key in every if objection(key)] == []


@pytest.mark.parametrize("key", ["A", "Shift+A", "Ctrl+Alt+E", "Return", "Ctrl+Backspace"])
def test_keys_that_type_are_refused(qapp, key):
    assert objection(QKeySequence(key))


def test_a_preset_and_an_own_key_work_and_are_remembered(user, project):
    user.open(path := project("One.", "Two."))
    user.window.commands.keys.trigger()
    keys = user.wait_for_dialog().section
    user.type("Tra")
    user.press("Tab")
    user.type("next segment")
    user.press("Return", "X")
    user.wait_for_text("needed for typing")
    user.press("Return", "Ctrl+D")
    user.wait_for_text("Ctrl+D was the key of “Take the engine’s draft”")
    assert keys.table.currentItem().text(1) == "Ctrl+D"
    user.click("Apply")
    user.window.close()
    user.start()
    user.open(path)
    user.press("Ctrl+D", "Ctrl+Ins")
    assert user.targets() == [None, "Two."]


def test_cancel_changes_no_key_and_damaged_keys_are_the_defaults(user):
    user.window.commands.keys.trigger()
    user.wait_for_dialog().section.preset.setCurrentText("memoQ")
    user.press("Escape")
    assert Keymap.stored() == Keymap()
    options().choose(keys="Unknown", own_keys="[1")
    assert user.window.commands.answer.shortcut() == QKeySequence("Ctrl+E")


def test_the_palette_gives_a_command_by_a_few_letters(user, project):
    user.open(project("One."))
    user.press("Ctrl+Shift+P")
    user.type("skip")
    assert "No command of that name" in user.reads()
    user.press("Ctrl+A")
    user.type("SOURCE cop")
    user.press("Return")
    user.wait(lambda: user.targets() == ["One."])
