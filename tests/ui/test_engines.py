from contextlib import closing
from dataclasses import replace

import pytest

from assistant.model.text import Text
from assistant.store.remotes import remote_engines
from assistant.workflow import opening
from assistant.workflow.background import State
from assistant.workflow.engines import absence
from services import DeepL
from workflow.jobs import DUTIES


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    monkeypatch.setenv("FOREWORD_KEY_FAR", "key")  # so that the user's keyring is never asked


def test_an_engine_is_added_and_tested(user):
    user.window.commands.library.trigger()
    view = user.window.library
    view.tabs.setCurrentIndex([*map(view.tabs.tabText, range(view.tabs.count()))].index("Engines"))
    assert "No remote engines yet" in user.reads()
    user.click("Add")
    dialog = user.wait_for_dialog()
    user.type("far")
    dialog.kind.setCurrentIndex(dialog.kind.findData("deepl"))
    user.press("Enter")
    assert "The address must be like" in user.reads()
    with DeepL(key="key") as service:
        dialog.url.setText(service.url)
        user.click("Test the connection")
        user.wait_for_text("0 of 500,000 characters used")
    user.click("Add")
    assert [(e.name, e.url, e.inside) for e in remote_engines()] == [("far", service.url, False)]
    user.wait_for_text("In the environment variable FOREWORD_KEY_FAR")
    user.click("Test the connection")
    user.wait_for_text("cannot be reached")


def test_the_user_is_asked_once_and_work_goes_on_while_the_engine_is_away(
    user, project, monkeypatch
):
    monkeypatch.setattr(absence, "FIRST_PAUSE", 0.1)
    with DeepL() as service:
        service.added()
        user.open(path := project(*DUTIES, DUTIES[0], engine="far"))
        user.wait_for_text(f"May they go to 127.0.0.1:{service.port}?")
        assert "far, outside the organization (nothing is sent)" in user.reads()
        assert not service.asked

        working, live = service.answer, user.workspace.live
        service.answer = lambda asked: (503, b"", {"Retry-After": "200"})
        user.click("Send this project’s text")
        user.wait_for_text("You can go on working")
        live.do(lambda: user.job.confirm(1, Text("Le droit monte.")))
        user.wait(lambda: user.targets()[4] == "Le droit monte.")

        service.answer = working
        live.background._absence.begin(0)  # as if those 200 seconds had passed
        user.wait(lambda: live.background.state is State.IDLE)
        assert user.targets()[1] == "Un devoir est un impôt."
        assert "You can go on working" not in user.reads()

        user.window.commands.close.trigger()
        user.open(path)
        background = user.workspace.live.background
        assert background.state is not State.WITHHELD
        user.workspace.live.do(
            lambda: background.share(replace(user.job.sharing, confidential=True))
        )
        user.wait_for_text("This project is confidential")
        assert "Send this project’s text" not in user.reads()


def test_a_test_set_goes_outside_only_after_a_yes(user, project):
    with closing(opening.open_project(path := project(*DUTIES))) as job:
        job.confirm(1, Text("Le droit augmente."))
    with DeepL() as service:
        service.added()
        user.window.commands.library.trigger()
        page = user.window.library.evaluation
        page.open_set(path)
        user.wait(lambda: page.systems.systems)
        page.systems.offer([s for s in page.systems.systems if s.name == "far"], {})
        page.measure()
        user.wait_for_text("Send the test set to far?")
        assert not service.asked
        user.click("Send")
        user.wait(lambda: page.results.evaluation)
    assert service.asked[0].json["text"] == [DUTIES[0]]
