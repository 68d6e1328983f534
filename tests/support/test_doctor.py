import shutil
import sqlite3
from contextlib import closing

import pytest

from assistant.memory.index import Index
from assistant.model.errors import InputError
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.workflow.support.doctor import doctor, library, parts
from services import Service
from units import unit

CANARY = "Zanzibar"


def test_it_tries_every_part_and_neither_report_nor_log_holds_a_canary(
    foreword, home, tmp_path, model, monkeypatch
):
    """One is planted in each kind of text, name and secret that a library and its commands see."""
    monkeypatch.setenv("FOREWORD_KEY_ZANZIBAR", f"key-{CANARY}")
    monkeypatch.setenv("FOREWORD_PROXY_LOGIN", f"user:{CANARY}")
    (table := tmp_path / f"{CANARY}.tsv").write_text(f"en\tfr\nTo {CANARY}.\tVers {CANARY}.\n")
    foreword("memory", "import", table, "--memory", CANARY)
    foreword("translate", table, "--engine", CANARY, status=2)
    foreword(f"{CANARY}.docx", status=2)
    (home / "settings.json").write_text(f'{{"version": 1, "typography": ["{CANARY}"]}}')
    (home / f"{CANARY}.sqlite").write_text(CANARY)
    (home / "dictionaries").mkdir()
    (home / "dictionaries" / f"de.{CANARY}.zip").write_text(CANARY)
    with Service() as server:
        server.kind = "foreword"
        server.added(CANARY, inside=True, proxy="none")
        server.script.append((403, {"error": f"No {CANARY} for you"}))
        report = tmp_path / "report.txt"
        records = foreword("doctor", "--json", "-o", report, status=1).records
        assert server.asked[0].path == "/v1/sharing/offers"

    told = [f"{each['verdict']} {each['area']}: {each['text']}" for each in records]
    for start, middle in (
        ("ok Versions", "onnxruntime"),
        ("ok Folders", "GB free"),
        ("ok Stores", "library.sqlite is whole"),
        ("fault Stores", "settings.json is damaged"),
        ("ok Models", "drafts English to French"),
        ("ok Dictionaries", "French loads"),
        ("fault Dictionaries", "German"),
        ("note Keyring", "There is none"),
        ("fault Server", "answered 403"),
        ("ok Qt", "draws on offscreen"),
    ):
        assert any(line.startswith(start) and middle in line for line in told), (start, told)
    written = "".join(path.read_text() for path in (report, *(home / "logs").iterdir()))
    assert "'memory import --memory'" in report.read_text() and "model_of" in written
    assert CANARY.casefold() not in f"{written}{told}".casefold()


def test_damaged_newer_and_foreign_stores_and_indexes_are_found_and_left_alone(home):
    with Library.open() as memories:
        memories.add("Main", [unit(f"Text {number}", "Texte") for number in range(1100)])
        Index(memories, "en").update()
    assert next(library.indexes()) == ("ok", "Matches: 1 of 1 files load.")
    (part,) = (home / "indexes").glob("*/*")
    part.write_bytes(part.read_bytes()[:-8])
    assert next(library.indexes())[0] == "note"

    with (home / "library.sqlite").open("r+b") as file:
        file.seek(-3 * 16384, 2)
        file.write(b"\xff" * 3 * 16384)
    with Termbases.open() as terms:
        terms.select("PRAGMA user_version = 99")
    with closing(sqlite3.connect(home / "tokens.sqlite")) as other:
        other.execute("PRAGMA user_version = 1")
    before = {path: path.read_bytes() for path in home.glob("*.sqlite*")}
    assert [
        text.partition(". ")[0] for verdict, text in library.stores() if verdict == "fault"
    ] == [
        "library.sqlite is damaged",
        "termbases.sqlite is from a newer Foreword",
        "tokens.sqlite is another program's",
    ]
    assert {path: path.read_bytes() for path in home.glob("*.sqlite*")} == before


def test_a_damaged_model_is_found(preset, model, tmp_path):
    copy = tmp_path / "models" / model.folder.name
    shutil.copytree(model.folder, copy, ignore=shutil.ignore_patterns("*.onnx*"))
    preset(f"[models]\nfolder = '{copy.parent}'\nlocked = true")
    ((verdict, text),) = parts.models()
    assert verdict == "fault" and "cannot be loaded" in text


def test_a_report_replaces_only_a_report(note, tmp_path):
    for _ in range(2):
        doctor.write_report([], tmp_path / "report.txt")
    with pytest.raises(InputError, match="is no report"):
        doctor.write_report([], note)
