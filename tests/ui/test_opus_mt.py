import pytest

from marians import TOY, hub, use_cache

SOURCE, DRAFT = "The red dog sees the book.", "Le chien rouge voit le livre."


@pytest.fixture(autouse=True)
def models(monkeypatch, tmp_path):
    return use_cache(monkeypatch, tmp_path / "cache")


def test_a_refused_download_goes_on_to_the_next_model(monkeypatch, user, project):
    with hub(monkeypatch, {"opus-mt-tc-big-en-fr": TOY}):
        user.open(project(SOURCE, engine="opus-mt-en-fr"))
        user.wait_for_text("the next best is taken: opus-mt-tc-big-en-fr, ")
        user.click("Download")
        user.wait(lambda: user.targets() == [DRAFT])
    assert "opus-mt-tc-big-en-fr on this computer" in user.reads()


def test_a_folder_may_hold_another_model_than_the_one_asked_for(user, project):
    user.open(project(SOURCE, engine="t5-small"))
    user.wait_for_text("Use a folder")
    user.click("Use a folder")
    user.choose_path(TOY)
    user.wait(lambda: user.targets() == [DRAFT])
    assert "toy-en-fr on this computer" in user.reads()
