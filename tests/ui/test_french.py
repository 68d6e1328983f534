import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QTabBar

from assistant.model.segment import Note
from assistant_ui.options import options
from assistant_ui.translation import CATALOGUES, noted, said, speak

strings = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "interface_strings.py"))
)
FRENCH = CATALOGUES / "fr.po"
SCREEN = 1350, 660  # what a frame, a title bar and a task bar leave of 1366x768


@pytest.fixture(scope="module")
def catalogue():
    return strings.read(FRENCH)


@pytest.fixture
def french(user):
    user.window.close()
    options().choose(language="fr")
    user.start()
    yield user
    speak("en")


def test_every_string_of_the_source_is_translated_and_compiled(catalogue):
    wanted, _ = strings.read_source()
    done = {(entry.id, entry.context) for entry in catalogue if entry.string}
    missing = [text for text, _ in wanted.keys() - done]
    assert not missing, "Run packaging/interface_strings.py --list"
    assert FRENCH.with_suffix(".mo").read_bytes() == strings.compiled(catalogue)


def test_translations_keep_fields_and_mnemonics_and_have_french_typography(catalogue):
    entries = [entry for entry in catalogue if entry.id and entry.string]
    assert [entry.id for entry in entries if strings.fault(entry.id, entry.string)] == []
    careless = re.compile(r"« | [»:;?!]|\w'\w|[“”]|\.\.\.|\w[?!]( |$)")
    assert [entry.string for entry in entries if careless.search(entry.string)] == []


@pytest.mark.parametrize("wrong", ["&Ouvrir", "Ouvrir {}", "&Ouvrir {1}", "&Ouvrir {} {}"])
def test_a_translation_that_would_break_the_window_is_noticed(wrong):
    assert strings.fault("&Open {}", wrong) and not strings.fault("&Open {}", "{0} : &ouvrir")


def test_the_cores_messages_are_french_and_the_users_words_stay(french):
    assert said("There is no model called “memory”. The nearest names are: t5-small.") == (
        "Il n’y a pas de modèle nommé «\xa0memory\xa0». "
        "Les noms les plus proches sont\xa0: t5-small."
    )
    assert "est injoignable\xa0: il ne répond pas." in said(
        "Moses (mt) cannot be reached: it does not answer. Check its address and the network."
    )
    assert noted(Note("It has none.", "Ann")) == Note("It has none.", "Ann")


def test_no_two_commands_of_a_menu_share_a_mnemonic(french):
    for menu in (french.window.menus, *french.window.menus.findChildren(QMenu)):
        letters = re.findall(r"&(\w)", " ".join(action.text() for action in menu.actions()).lower())
        assert sorted(letters) == sorted(set(letters))


def test_every_step_and_tab_is_french_and_fits_a_small_screen(french, catalogue, project):
    english = {e.id for e in catalogue if e.id} - {e.string for e in catalogue}
    window, seen = french.window, set()

    def look():
        french.focus()
        shown = [w for kind in (QLabel, QAbstractButton) for w in window.findChildren(kind)]
        seen.update(widget.text() for widget in shown if widget.isVisible())
        least = window.minimumSizeHint()
        assert least.width() <= SCREEN[0] and least.height() <= SCREEN[1]

    look()
    french.open(project("The duty rose.", "It fell again."))
    for view in (*window.commands.steps, window.commands.library):
        view.trigger()
        look()
        for tabs in [bar for bar in window.findChildren(QTabBar) if bar.isVisible()]:
            for at in range(tabs.count()):
                tabs.setCurrentIndex(at)
                seen.add(tabs.tabText(at))
                look()
    assert {"Préparer", "Confirmer", "Anomalies", "Aucun jeton"} <= seen
    assert not seen & english
