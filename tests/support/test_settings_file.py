"""The file as support staff write it, and what its faults say."""

import pytest

from assistant.model.remote import RemoteEngine
from assistant.model.sharing import Sort
from assistant.store import organization as store
from assistant.store.organization import organization
from assistant.store.remotes import remote_engines, save_remote

WHOLE = """# Réglages
[server]
url = "https://office.example/"
memories = [
    "Équipe",
]
termbases = "Terms"
locked = true

[languages]
target = ["French", "pt_br"]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_as_notepad_saves_it(preset, encoding):
    preset(WHOLE.replace("\n", "\r\n").replace("locked ", "locked\xa0"), encoding)
    rules = organization()
    assert rules.server == RemoteEngine("Office", "foreword", "https://office.example", True)
    assert rules.subscriptions == ((Sort.MEMORY, "Équipe"), (Sort.TERMBASE, "Terms"))
    assert (rules.locks_server, rules.targets, rules.fault) == (True, ("fr", "pt-BR"), "")


def test_a_code_page_passes_in_a_comment_but_not_in_a_value(preset):
    preset(WHOLE.replace("Équipe", "Team"), "cp1252")
    assert not organization().fault
    preset(WHOLE, "cp1252")
    assert "line 4: The file is not in UTF-8" in organization().fault


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"C:\new\tools"', r"C:\new\tools"),
        (r'"C:\Users\Public\"  # there', "C:\\Users\\Public\\"),
        (r'"\\files\tools"', r"\\files\tools"),
        (r'"\\\\files\\tools"', r"\\files\tools"),
        (r'"C:\\mod\u00e8les"', r"C:\modèles"),
        (r"'C:\new\tools'", r"C:\new\tools"),
    ],
)
def test_backslashes_in_a_path_are_taken_as_meant(preset, written, meant):
    path = preset(f"[models]\nfolder = {written}\n")
    assert organization().model_folder == path.parent / meant


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[engines]\nlocked = true\n# lokced\n[models]\nlokced = true", "5: There is no setting"),
        ("[engines]\nLocked = true", "2: There is no setting “Locked” here. Is “locked” meant?"),
        ("\n[sever]\nlocked = true", "2: There is no setting “sever” here. Is “server” meant?"),
        ('[engines]\nlocked = true\n[models]\nlocked = "no"', "4: “locked” must be true or false"),
        ("[engines]\nlocked = True", "2: Invalid value"),
        ("[engines]\ndefault = “Office”", "2: Invalid value"),
        ("[engines]\nlocked = true\nlocked = false", "3: Cannot overwrite"),
        ('[server]\nname = "A"', "1: [server] needs “url”"),
        ('[server]\nurl = "office.example"', "2: The address must be like"),
        ('[server]\nurl = "https://a:hunter2@b"', "2: The address must not hold"),
        ('[server]\nurl = "https://b"\ntoken = "hunter2"', "3: Everybody can read this file"),
        ('[languages]\ntarget = [\n"fr",\n"Frnech"]', "2: “Frnech” is not a known language"),
        ('[remote.A]\nkind = "deepl"\nurl = "https://b"\ninside = 1', "4: “inside” must be true"),
        ("version = 2\nnew = 1", "1: The file is for a newer Foreword"),
    ],
)
def test_a_fault_names_file_line_and_cause_and_lets_no_text_out(preset, text, told):
    save_remote(RemoteEngine("own", "deepl", "https://own.example", inside=True))
    path = preset(text)
    assert organization().fault.startswith(f"{path}, line {told}")
    assert "hunter2" not in organization().fault
    assert remote_engines() == []


@pytest.mark.parametrize("text", ["", "a = " + "[" * 50_000, "#" * 200_000], ids=["0", "1", "2"])
def test_an_empty_deep_or_huge_file_lifts_no_lock(preset, text):
    preset(text)
    assert organization().fault and organization().locks_engines


def test_the_environment_cannot_replace_the_machines_file(preset, tmp_path, monkeypatch):
    preset("[engines]\nlocked = false")
    monkeypatch.setattr(store, "machine_file", lambda: tmp_path / "settings.toml")
    (notepads := tmp_path / "settings.toml.txt").write_text("[engines]\nlocked = true")
    assert "“.txt” at the end" in organization().fault
    notepads.rename(tmp_path / "settings.toml")
    assert organization().locks_engines and not organization().fault


def test_commands_stop_on_a_fault_which_the_doctor_shows(foreword, preset, note):
    path = preset("[engines]\nlokced = true")
    told = foreword("translate", note, "--to", "fr", "--engine", "copy", status=2).stderr
    assert told.startswith(f"Error: {path}, line 2") and told.count("\n") == 1
    (found,) = foreword("doctor", "--settings", path, "--json", status=1).records
    assert found["text"] == told.removeprefix("Error: ").strip()
