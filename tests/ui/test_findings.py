import threading

import pytest

from assistant.model.finding import Severity
from assistant.workflow.checking import choices
from assistant.workflow.checking.checking import Checker
from assistant_ui.review.findings.profile import CheckSettings
from assistant_ui.review.findings.tab import FindingsTab

ROWS = (
    ("source", "target"),
    ("It has 14 seats.", "Il a 41 sièges."),
    ("Yes.", "Oui."),
    ("The report is final.", "Le le rapport est définitif."),
    ("Austria objected.", "L’Australie a protesté."),
)


@pytest.fixture
def opened(user, project, tmp_path):
    choices.save_levels({"spelling": Severity.OFF})  # its dictionary is slow to load
    (tmp_path / "a.tsv").write_text("\n".join(map("\t".join, ROWS)), encoding="utf-8")
    user.open(project(document=tmp_path / "a.tsv"))
    user.grid.go_to(1)
    return user


def test_findings_follow_the_typing_and_are_fixed_or_ignored_by_key(opened):
    user = opened
    assert "Has “41” where the source has “14”." in user.reads()
    user.press("Ctrl+A")
    user.type("Il a 15 sièges.")
    user.wait_for_text("Has “15”")
    user.press("Shift+F8")
    assert user.grid.editor.text().plain == user.targets()[0] == "Il a 14 sièges."
    user.wait_for_text("Nothing to report")

    user.press("F8")
    user.wait(lambda: user.grid.number == 3)
    user.press("Ctrl+F8")
    assert "Nothing to report" in user.reads()
    user.press("Ctrl+Z")
    assert user.targets()[0] == "Il a 15 sièges."


def test_review_lists_fixes_ignores_and_reports_and_deliver_warns(opened, tmp_path):
    user = opened
    user.press("Alt+4")
    tab = user.window.findChild(FindingsTab)

    def wait_for(*segments):
        user.wait(lambda: [finding.segment for finding in tab.shown] == list(segments))

    wait_for(1, 3, 4)
    user.click("Fix all")
    wait_for(1, 4)  # a serious finding is never fixed unseen
    tab.export("html")
    user.wait_for_text("Wrote “a.findings.html”")
    assert "Australie" in (tmp_path / "a.findings.html").read_text(encoding="utf-8")
    tab.list.setFocus()
    user.press("F8", "Ctrl+Shift+F8")
    wait_for(1)
    user.press("Return")
    assert user.grid.isVisible() and user.grid.number == 1

    user.press("Alt+5", "Return")
    assert "1 segment has a serious finding" in user.wait_for_dialog().text
    user.press("Escape")

    settings = CheckSettings(user.workspace.live)
    assert "Australie" in settings.ignored.item(0).text()
    settings._forget()
    settings.apply()
    user.press("Alt+4")
    wait_for(1, 4)


def test_the_first_findings_are_listed_while_the_rest_is_checked(opened, monkeypatch):
    monkeypatch.setattr("assistant.workflow.checking.checking._CHUNK", 1)
    may_go_on, sweep = threading.Event(), Checker.sweep

    def slow(*arguments):
        for finding in sweep(*arguments):
            assert finding.segment == 1 or may_go_on.wait(60)
            yield finding

    monkeypatch.setattr(Checker, "sweep", slow)
    opened.press("Alt+4")
    tab = opened.window.findChild(FindingsTab)
    opened.wait(lambda: [finding.segment for finding in tab.shown] == [1])
    assert not tab.report.isEnabled()
    may_go_on.set()
    opened.wait(lambda: len(tab.shown) == 3 and tab.report.isEnabled())


def test_the_list_grows_until_it_holds_every_finding(user, project, tmp_path, monkeypatch):
    monkeypatch.setattr("assistant_ui.review.findings.tab._LISTED_AT_ONCE", 40)
    choices.save_levels({"spelling": Severity.OFF})
    rows = [f"Room {n}\tSalle {n}1" for n in range(1, 101)]
    (tmp_path / "a.tsv").write_text("\n".join(["source\ttarget", *rows]), encoding="utf-8")
    user.open(project(document=tmp_path / "a.tsv"))
    user.press("Alt+4")
    tab = user.window.findChild(FindingsTab)
    user.wait(lambda: tab.list.count() == 40)
    tab.list.setFocus()
    user.wait(lambda: user.press("End") or tab.current.segment == 100)
