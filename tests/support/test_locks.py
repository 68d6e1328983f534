"""Presets give way to the user. Locks do not."""

from dataclasses import replace

import pytest

from assistant.model.access import Token, TokenRole
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.remote import DIRECT, RemoteEngine
from assistant.model.sharing import Sort
from assistant.mt import catalogue
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine
from assistant.store.remotes import find_remote, remote_engines, save_remote
from assistant.workflow import downloads, opening, preferences
from assistant.workflow.engines import registry
from assistant.workflow.errands import call_apart
from assistant.workflow.serving.tokens import add_token
from assistant.workflow.sharing import archives, standing, subscribing, syncing
from assistant.workflow.support.doctor.settings import server, settings_file
from offices import *  # noqa: F403
from offices import TEAM, Place
from services import LibreTranslate

EN_FR = LanguagePair("en", "fr")
OURS = '[remote.Ours]\nkind = "libretranslate"\nurl = "https://mt.example"\n'
SET = "set by your organization"


def test_a_preset_engine_is_the_default_and_can_be_changed_and_changed_back(preset):
    preset(OURS + '[engines]\ndefault = "ours"')
    assert preferences.default_engine(EN_FR) == "Ours"
    ours = find_remote("Ours")
    registry.save(replace(ours, url="https://other.example"), is_new=False)
    assert find_remote("Ours").host == "other.example"
    registry.remove("Ours")
    assert remote_engines() == [ours]
    with pytest.raises(InputError, match=SET):
        registry.remove("Ours")
    preferences.remember_engine("t5-base")
    assert preferences.default_engine(EN_FR) == "t5-base"


def test_locked_engines_hold_in_commands_workers_and_engines_already_open(preset, foreword, note):
    with LibreTranslate() as service:
        service.added("own", inside=True, proxy=DIRECT)
        save_remote(RemoteEngine("Ours", "libretranslate", service.url, inside=True))
        engine = open_engine("own", EN_FR)
        preset(OURS + "[engines]\nlocked = true")
        with pytest.raises(InputError, match=SET):
            engine.translate([Request("The duty rose.")])
        assert [(e.host, e.inside) for e in call_apart(bool, remote_engines)] == [
            ("mt.example", False)
        ]
        for refused in (
            ("translate", note, "--to", "fr", "--engine", "own"),
            ("engines", "set", "Ours", "--inside"),
            ("engines", "add", "new", "--kind", "libretranslate", "--url", service.url),
        ):
            assert SET in foreword(*refused, status=2).stderr
        assert "duty" not in service.heard and "panel" not in service.heard


def test_only_listed_hosts_count_as_inside(preset):
    save_remote(RemoteEngine("a", "deepl", "https://mt.office.example", inside=True))
    save_remote(far := RemoteEngine("b", "deepl", "https://office.example.far.example", True))
    preset('[engines]\ninside = "*.Office.example"')
    assert [engine.inside for engine in remote_engines()] == [True, False]
    with pytest.raises(InputError, match="does not count as inside"):
        registry.save(far, is_new=False)


def test_locked_languages_hold_for_new_projects_alone(preset, note):
    (german := opening.start_project(opening.read(note, "en", "de"))).close()
    preset('[languages]\ntarget = ["fr", "es"]')
    assert preferences.target_language() == "de"
    preset('[languages]\ntarget = ["fr", "es"]\nlocked = true')
    assert preferences.target_language() == "fr"
    with pytest.raises(InputError, match="into these languages only: French, Spanish"):
        opening.borrow(note, "en", "it")
    opening.borrow(note, "en", "fr-CA").close()
    opening.open_project(german.path).close()


def test_models_are_found_in_a_preset_or_bundled_folder_and_left_alone(
    preset, model, tmp_path, monkeypatch
):
    installed, shared = model.folder, tmp_path / "models"
    path = preset("[models]\nfolder = '../models'\nlocked = true")
    assert not model.is_installed  # the user's own does not count
    assert "is not there" in list(settings_file(path))[-1][1]
    with pytest.raises(InputError, match=SET):
        downloads.install(model, None, lambda done, total: None)
    (shared / installed.name).mkdir(parents=True)
    assert model.is_installed and model.folder.parent.samefile(shared)

    preset("[models]\nallowed = 't5-s*'")
    assert model.folder == installed
    with pytest.raises(InputError, match="t5-base is not among the models that are allowed"):
        open_engine("t5-base", EN_FR)
    monkeypatch.setattr("sys._MEIPASS", str(tmp_path), raising=False)
    assert catalogue.find_model("t5-small").folder.parent == shared
    with pytest.raises(InputError, match="cannot be removed"):
        downloads.remove(model)


@pytest.mark.parametrize("is_locked", [False, True])
def test_the_servers_subscriptions_are_taken_up(preset, office, home, monkeypatch, is_locked):
    office.add("shared")
    preset(
        f'[server]\nurl = "{office.url}"\nproxy = "none"\nmemories = ["team", "Of others"]\n'
        f"archive = true\nlocked = {str(is_locked).lower()}"
    )
    assert "no token" in str(syncing.sync().problems[0]) and "no token" in next(server())[1]
    with office.here():
        secret = add_token(Token(f"preset {is_locked}", TokenRole.CONTRIBUTE))[1]
    monkeypatch.setenv("FOREWORD_KEY_OFFICE", secret)
    subscribing.connect("Office", office.url)
    assert not (home / "engines.json").exists()  # a copy would stop following the file
    assert not syncing.sync().problems
    assert (Place(home).holds(), archives.archives()) == (["shared"], ("Office",))
    assert [(verdict, text.split()[-1]) for verdict, text in server()][1:] == [("note", "token.")]

    changes = (
        lambda: subscribing.unsubscribe(Sort.MEMORY, TEAM),
        lambda: archives.use_archive("Office", False),
        lambda: subscribing.connect("Second", office.url, proxy=DIRECT, inside=True),
    )
    monkeypatch.setenv("FOREWORD_KEY_SECOND", secret)
    for change in changes:
        if is_locked:
            with pytest.raises(InputError, match=SET):
                change()
        else:
            change()
    syncing.sync()
    assert len(standing.subscriptions()) == len(archives.archives()) == is_locked
