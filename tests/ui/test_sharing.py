import socket
from dataclasses import replace

import pytest

from assistant.model.access import Token, TokenRole
from assistant.model.profile import Sharing
from assistant.workflow.serving.tokens import add_token
from assistant.workflow.sharing import exchange, syncing
from assistant.workflow.sharing.archives import use_archive
from assistant_ui.sharing import keeper
from offices import *  # noqa: F403
from offices import OFFICIAL, OLD, QUOTED, TEAM, Place


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(keeper, "_LOOK_MS", 100)
    monkeypatch.setattr(keeper, "_SYNC_MS", 500)


def open_page(user):
    user.window.commands.library.trigger()
    user.window.library.show_sharing()
    return user.window.library.sharing


def test_connecting_subscribing_and_settling_a_conflict(user, office, home, monkeypatch):
    office.add("old", *map(str, range(exchange.BRIEF)))  # enough to need a process
    with office.here():
        secret = add_token(Token("ann", TokenRole.CONTRIBUTE))[1]
    page, own = open_page(user), Place(home)
    user.wait_for_text("No server is connected")
    user.click("Connect…")
    dialog = user.wait_for_dialog()
    dialog.address.setText(office.url)
    dialog.token.setText("wrong")
    user.click("Support says that it is inside")
    user.press("Return")
    user.wait_for_text("no token that it accepts")
    user.focus()
    dialog.token.clear()
    monkeypatch.setenv("FOREWORD_KEY_OFFICE", secret)
    user.click("Connect")
    user.wait(lambda: page.offers.entries.entries)
    page.offers.entries.setCurrentRow([e.text for e in page.offers.entries.entries].index(TEAM))
    user.click("Subscribe")
    user.wait(lambda: page.state.text() == "In step")
    assert own.holds() == office.holds()

    with syncing._turn(60):
        own.edit("old", "mine")
        office.edit("old", "theirs")
    user.wait(
        lambda: page.state.text() == "1 conflict" and "mine" in page.changes.mine.toPlainText()
    )
    user.click("Keep theirs")
    user.wait(lambda: page.state.text() == "In step" and "mine" not in office.holds())
    user.click("Unsubscribe")
    user.wait_for_dialog()
    user.click("Keep my copy")
    user.wait(lambda: page.state.text() == "Nothing is subscribed to yet")
    assert "theirs" in own.holds()


def test_confirmations_wait_while_the_server_is_away(user, office, ann, project, open_job):
    ann.subscribe()
    job = open_job(project("One.", "Two."))
    job.share(Sharing(write_memory=TEAM))
    job.close()
    user.open(job.path)
    status = user.window.sharing_status
    user.wait(lambda: status.isVisible() and status.text() == "In step")
    with ann.offline():
        user.type("Un.")
        user.press("Ctrl+Return")
        user.wait(lambda: status.text() == "Server away · 1 waiting")
    user.wait(lambda: status.text() == "In step")
    assert office.holds() == ["Un."]
    with syncing._turn(60):
        ann.add("refused")
        office.grant("ann", role=TokenRole.READ)
    user.wait(lambda: status.text() == "1 not sent")
    status.click()
    changes = user.window.library.sharing.changes.entries
    user.wait(lambda: changes.entries)
    assert changes.entries[0].detail == "Kept here, and not sent: read-only"


def test_the_archive_shows_until_the_project_is_confidential(user, ann, project, requests_made):
    use_archive(None, True)
    user.open(project("The committee met twice in April.", QUOTED, engine="copy"))
    page = user.workspace.translate
    user.wait(lambda: page.side.matches.offers)
    assert page.side.matches.offers[0].match.server == "ann"
    user.wait(lambda: user.targets()[1] == OFFICIAL)
    page.concordance.search("committee")
    user.wait(lambda: page.concordance.table.hits)
    page.concordance.table.opened.emit(page.concordance.table.hits[0])
    assert [hit.lines[0].text for hit in user.wait_for_dialog().table.hits] == [OLD[0], "Annex"]
    user.press("Escape")
    user.grid.go_to(2)
    user.wait_for_text("Steel")
    user.press("F4")
    assert user.wait_for_dialog().table.current.lines[1].text == OFFICIAL
    user.press("Escape")

    user.wait(lambda: not page.remote.is_busy)
    live = user.workspace.live
    live.do(lambda: live.background.share(replace(user.job.sharing, confidential=True)))
    requests_made.clear()
    user.grid.go_to(1)
    page.concordance.search("twice")
    user.wait_for_text("None. Earlier translations")
    user.wait(lambda: not page.concordance.is_busy)
    user.wait_for_engine()
    assert not requests_made
    assert not list((ann.folder / "archives").iterdir())


@pytest.mark.parametrize("is_confidential", [False, True])
def test_a_document_can_be_kept_from_the_archive_before_it_opens(
    user, ann, tmp_path, requests_made, is_confidential
):
    use_archive(None, True)
    (document := tmp_path / "note.txt").write_text(OLD[0], "utf-8")
    user.drop(document)
    dialog = user.wait_for_dialog()
    for picker, language in ((dialog.source, "en"), (dialog.target, "fr")):
        picker.setCurrentIndex(picker.findData(language))
    assert "the text goes to ann" in user.reads() and "No text leaves" not in user.reads()
    dialog.confidential.setChecked(is_confidential)
    user.click("Start")
    user.wait(lambda: user.workspace)
    if is_confidential:
        user.wait_for_engine()
        assert user.job.sharing.confidential and "committee" not in str(requests_made)
    else:
        user.wait(lambda: user.targets() == [OLD[1]])
        user.workspace.go_to("prepare")
        user.wait_for_text("Matches from the server’s archive are counted.")


def test_a_server_that_never_answers_holds_nothing_up(user, ann, project):
    ann.subscribe()
    ann.add("own")
    use_archive(None, True)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ann.point_at(f"http://127.0.0.1:{silent.getsockname()[1]}")
        user.open(project("of own", "Two.", engine="copy"))
        page = user.workspace.translate
        user.wait(lambda: page.side.matches.offers and user.targets()[1] == "Two.")
        assert user.window.close()
        assert page.remote.is_busy
