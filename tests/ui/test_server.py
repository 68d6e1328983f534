import docx

from assistant.model.access import ALL, Right, TokenRole
from assistant.model.remote import RemoteEngine
from assistant.store.remotes import save_remote
from assistant.workflow.serving.tokens import token_named
from assistant_ui.options import options
from server.stock import stock_library
from servers import Client, Server


def test_a_token_is_made_changed_and_revoked(user):
    stock_library()
    user.press("Alt+0")
    view = user.window.library
    view.tabs.setCurrentIndex(
        [view.tabs.tabText(n) for n in range(view.tabs.count())].index("Tokens")
    )
    user.wait_for_text("No tokens yet")
    user.press("Ctrl+N", "Return")
    assert "needs a name" in user.reads()
    user.type("Amélie")
    user.front.memories.choices["Disputes"].setCurrentText("Read only")
    user.press("Return")
    secret = user.wait_for_dialog().secret.text()
    user.press("Escape")
    assert token_named("Amélie").memories == (Right(ALL), Right("Disputes", writes=False))
    assert "Disputes (read only)" in user.reads()
    with Server() as server:
        hers = Client(server.url, secret)
        user.click("Role and rights")
        user.press("Up", "Return")
        assert hers.get("/v1/me").json()["role"] == TokenRole.READ
        assert len(hers.get("/v1/memories").json()) == 2
        user.click("Revoke")
        user.click("Revoke")
        assert hers.get("/v1/me").status_code == 401


def test_a_job_is_done_with_the_servers_engine(user, project, letter, model, monkeypatch):
    with Server(engine=model.name) as server:
        monkeypatch.setenv("FOREWORD_KEY_OFFICE", server.client("read").secret)
        save_remote(RemoteEngine("office", "foreword", server.url, inside=True))
        options().choose(predicts=True)
        user.open(project(document=letter, engine="office"))
        user.wait_for_engine()
        assert "office" in user.reads()
        user.press("Alt+3", "Ctrl+Home")
        editor, prediction = user.grid.editor, user.workspace.translate.prediction
        assert editor.text().plain == "Les droits à l’importation ont augmenté au printemps."
        user.type("La ta")
        user.wait(lambda: not prediction.advice.is_busy and prediction.grey.overlay.isVisible())
        user.press("Shift+Tab", *["Ctrl+Return"] * len(user.job.segments))
        user.deliver_anyway()
        user.wait_for_text("Delivered as")
    (delivered,) = letter.parent.glob("*.fr.docx")
    paragraph = docx.Document(delivered).paragraphs[0]
    assert paragraph.text.startswith("La taxe ")
    assert "importation" in "".join(run.text for run in paragraph.runs if run.bold)
