import shutil

from PySide6.QtWidgets import QLineEdit

from assistant.model.question import Answer
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow import termbases
from assistant.workflow.term_adding import add_term, new_entry
from packages.parties import LINES, all_bytes, away, opened, remember, send, send_back


def test_a_package_is_made_after_a_look_at_what_leaves(user, project, letter):
    remember("Main", ("It fell again.", "Il a rechuté."))
    remember("Secret", ("It fell again.", "Zorglub."), confidential=True)
    user.open(path := project(document=letter))
    user.window.commands.make_package.trigger()
    dialog = user.wait_for_dialog()
    dialog.deadline.setText("soon")
    user.click("See what leaves")
    assert "is not a deadline" in user.reads()
    dialog.deadline.setText("2027-05-31")
    user.click("See what leaves")
    user.wait_for_text("This is all that leaves")
    assert "hidden" in user.reads()
    tree = user.front.contents
    tree.expandAll()
    tops = [tree.topLevelItem(at) for at in range(tree.topLevelItemCount())]
    assert (tops[-1].text(0), tops[-1].child(0).text(1)) == ("1 memory unit", "Il a rechuté.")
    assert not list(path.parent.glob("*.fwpackage"))
    user.click("Write 1 package")
    user.wait_for_text("Wrote 1 package")
    assert path.with_name("letter.fr.fwpackage").exists()


def test_a_freelancer_opens_works_and_returns(user, project, tmp_path):
    remember("Main", (LINES[0], "Le groupe a siégé."))
    wishes = {"instructions": "Be formal.", "deadline": "2027-05-31"}
    (package,) = send(project(*LINES, engine="pseudo"), "seven tall giraffes", **wishes)
    with away(tmp_path / "freelancer") as folder:
        user.drop(shutil.copy(package, folder))
        for passphrase in ("wrong", "seven tall giraffes"):
            user.wait_for_text("This package is encrypted")
            user.type(passphrase)
            user.press("Return")
        user.wait(lambda: user.workspace)
        user.wait_for_text("Be formal.")
        user.wait_for_engine()
        assert "The package’s drafts" in user.reads()
        user.workspace.live.do(lambda: user.job.answer(Answer("bound rate", "taux consolidé")))
        user.wait(lambda: "taux consolidé" in user.targets()[1])
        user.workspace.jump_to(1)
        user.press(*["Ctrl+Return"] * 3)
        user.wait_for_engine()
        user.window.commands.write_return.trigger()
        user.wait_for_text("1 segment is not confirmed")
        user.press("Return")
        user.wait_for_text("That is the one file to send back")
        user.window.commands.close.trigger()
        assert (folder / "notes.fr.fwreturn").exists()
        assert b"uuxv" not in all_bytes(folder / "library")
        assert b"consolid" not in all_bytes(folder / "library")


def test_a_return_finds_its_project_and_shows_its_changes_first(user, project):
    with opened(*send(project(*LINES))) as job:
        job.confirm(1, Text("Un."))
        add_term(job, new_entry("bound rate", "taux consolidé", job.languages))
        back = send_back(job)
    user.drop(back)
    user.wait_for_text("1 translation")
    assert user.targets()[0] is None
    user.front.termbase.setCurrentIndex(1)
    user.click("Import")
    assert (user.targets()[0], user.job.segment(1).status) == ("Un.", Status.CONFIRMED)
    assert "Added 1 term to “Main”" in user.reads()
    assert [termbase.name for termbase in termbases.all_termbases()] == ["Main"]
    user.drop(back)
    user.wait_for_text("no change that the project lacks")


def test_several_projects_are_packaged_at_one_go(user, project, letter):
    paths = project(*LINES), project(document=letter)
    user.window.commands.make_packages.trigger()
    browser = user.wait_for_dialog()
    browser.setDirectory(str(letter.parent))
    browser.findChild(QLineEdit).setText(" ".join(f'"{path.name}"' for path in paths))
    browser.accept()
    user.wait_for_text("Make a package")
    user.click("See what leaves")
    user.wait_for_text("This is all that leaves")
    user.click("Write 2 packages")
    user.wait_for_text("Wrote 2 packages")
    assert all(path.with_suffix(".fwpackage").exists() for path in paths)


def test_a_second_package_says_what_it_goes_on_from(user, project, tmp_path):
    with opened(*send(path := project(*LINES))) as job:
        job.confirm(1, Text("Un."))
    (second,) = send(path)
    with away(tmp_path / "freelancer") as folder:
        user.open(shutil.copy(second, folder))
        user.wait_for_text("1 translation of yours was brought over from “notes.fr.foreword”")
        assert user.targets()[0] == "Un."
        user.window.commands.close.trigger()


def test_a_return_is_refused_at_once_while_another_window_has_its_project(user, project, open_job):
    with opened(*send(path := project(*LINES))) as job:
        job.confirm(1, Text("Un."))
        back = send_back(job)
    open_job(path).claim()
    user.open(back)
    user.wait(lambda: user.workspace.deliver.packages.failure.isVisible())
    assert "open in another window" in user.reads()
    assert user.front is user.window
