"""A project and the library, through the window."""

from contextlib import closing

from assistant.model.memory import DEFAULT_MEMORY, Memory, Unit, Variant
from assistant.model.profile import Sharing
from assistant.model.segment import Origin
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import preferences

NOTICE = ("The notice is due within 30 days.", "The notice is due within 60 days.")


def units():
    with closing(Library.open()) as library:
        return [(s.memory, s.unit.variants[1].text.plain) for s in library.units()]


def remember(memory, *pairs):
    with closing(Library.open()) as library:
        variants = (map(Variant, ("en", "fr"), map(Text, pair)) for pair in pairs)
        library.add(memory, [Unit(tuple(pair)) for pair in variants])


def translate(user, text):
    user.press("Ctrl+A")
    user.type(text)
    user.press("Ctrl+Return")


def test_a_confirmation_is_found_at_once_repaired_and_inserted_by_its_key(user, project):
    preferences.remember_user_name("Section A")
    user.open(project(*NOTICE))
    translate(user, "Avis sous 30 jours.")
    user.wait_for_text("repaired")
    assert f"{DEFAULT_MEMORY} · notes.txt · Section A" in user.reads()
    user.press("Ctrl+1")
    assert user.targets()[1] == "Avis sous 60 jours."


def test_confirming_again_replaces_the_unit_and_undo_takes_it_back(user, project):
    user.open(project(NOTICE[0]))
    translate(user, "Un")
    user.wait(lambda: units() == [(DEFAULT_MEMORY, "Un")])
    translate(user, "Deux")
    user.wait(lambda: units() == [(DEFAULT_MEMORY, "Deux")])
    user.press("Ctrl+Z")
    user.wait(lambda: units() == [(DEFAULT_MEMORY, "Un")])
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait(lambda: units() == [])


def test_matches_pre_translate_without_an_engine(user, project):
    remember("Archive", (NOTICE[0], "Avis sous 30 jours."))
    user.open(project(*NOTICE, "Something else."))
    user.wait(lambda: user.targets() == ["Avis sous 30 jours.", "Avis sous 60 jours.", None])
    assert [s.origin for s in user.job.segments] == [Origin.MEMORY, Origin.REPAIRED, Origin.NONE]


def test_a_confidential_project_keeps_its_segments_and_still_fills_repetitions(user, project):
    user.open(project("Secret one.", "Secret two.", "Other.", "Secret two."))
    translate(user, "Un")
    user.wait(units)
    user.press("Ctrl+M")
    user.wait_for_dialog().section.confidential.setChecked(True)
    user.click("Apply")
    user.wait(lambda: units() == [])
    translate(user, "Deux")
    user.wait(lambda: user.targets()[3] == "Deux")
    user.press("Down")
    user.wait_for_text("This project")
    user.press("Ctrl+W")
    assert units() == []


def test_a_profile_carries_the_memories_to_another_project(user, project, letter):
    with closing(Library.open()) as library:
        library.save_memory(Memory("Client"))
    user.open(project(NOTICE[0]))
    user.press("Ctrl+M")
    dialog = user.wait_for_dialog().section
    dialog.writes.setCurrentText("Client")
    dialog.save_as.setText("Trade")
    user.click("Apply")
    user.open(project(document=letter))
    user.press("Ctrl+M")
    user.wait_for_dialog().section.profile.setCurrentText("Trade")
    user.click("Apply")
    translate(user, "Hausse")
    user.wait(lambda: units() == [("Client", "Hausse")])


def test_the_concordancer_searches_the_selection_and_inserts_a_hit(user, project):
    remember("Archive", ("The duty rose.", "Le droit a augmenté."), ("A duty", "Un droit"))
    user.open(project("duty"))
    pane = user.workspace.translate.concordance
    user.press("F6", "Ctrl+A", "F3")
    user.wait(lambda: len(pane.table.hits) == 2 and not pane.is_busy)
    user.press("Down", "Shift+Return")
    user.wait(lambda: user.targets() == ["droit"])


def test_the_library_is_a_view_beside_the_project_and_its_changes_reach_the_drafts(user, project):
    user.open(project(NOTICE[0], "Other."))
    user.press("Down")
    user.type("Autre")
    user.press("Alt+0", "Ctrl+Z")
    assert user.window.library.isVisible()
    assert user.targets()[1] == "Autre" and not user.window.commands.confirm.isEnabled()
    remember("Archive", (NOTICE[0], "Avis."))
    user.window.library.page.changed.emit()
    user.press("Alt+3")
    user.wait(lambda: user.grid.isVisible() and user.targets()[0] == "Avis.")


def test_the_library_opens_without_a_project(user):
    user.click("Library")
    assert user.window.library.isVisible()
    user.press("Ctrl+W")
    assert user.window.welcome.isVisible()


def test_a_write_memory_that_is_gone_is_not_made_again(user, project):
    user.open(project("One.", "Two.", "One."))
    user.job.share(Sharing(write_memory="Renamed since"))
    translate(user, "Un.")
    user.wait_for_text("no memory called “Renamed since”")
    user.wait(lambda: user.targets()[2] == "Un.")
    assert units() == []
