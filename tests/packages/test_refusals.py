import json
import random
import zipfile

import onnx
import platformdirs
import pytest

from assistant.model.errors import InputError
from assistant.workflow.packages import importing, unpacking
from packages.parties import LINES, define, remember, send


@pytest.fixture
def package(project, tmp_path):
    remember("Main", (LINES[0], "Un."))
    define(("bound rate", "taux consolidé"))
    (made,) = send(project(*LINES, engine="pseudo"))
    (tmp_path / "inbox").mkdir()
    return made.rename(tmp_path / "inbox" / "job.fwpackage")


def rewrite(package, change=lambda contents: None, members=()):
    with zipfile.ZipFile(package) as file:
        held = {name: file.read(name) for name in file.namelist()}
    change(contents := json.loads(held["contents.json"]))
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in (held | {"contents.json": json.dumps(contents)} | dict(members)).items():
            file.writestr(name, data)


def refused(package, words):
    with pytest.raises(InputError, match=words):
        unpacking.open_package(package)
    assert list(package.parent.iterdir()) == [package]


def test_foreign_and_newer_files(package, letter):
    whole = package.read_bytes()
    with pytest.raises(InputError, match="is a job package, not a return package"):
        importing.read(package, None)
    manifest = json.dumps({"format": "Foreword job package", "version": 2})
    rewrite(package, members={"manifest.json": manifest})
    refused(package, "newer Foreword")
    for data, words in (
        (b"", "not a Foreword job package"),
        (letter.read_bytes(), "not a Foreword job package"),
        (whole[: len(whole) // 2], "damaged or cut short"),
        (b"Foreword sealed \2" + bytes(99), "newer Foreword"),
        (b"Foreword sealed \1" + bytes(99), "Give its passphrase"),
    ):
        package.write_bytes(data)
        refused(package, words)


def test_a_flipped_bit_is_refused_or_harmless(package):
    whole, sound = package.read_bytes(), unpacking.read(package, None)
    for at in random.Random(1).sample(range(len(whole)), 300):
        package.write_bytes(whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :])
        try:
            assert unpacking.read(package, None) == sound
        except InputError as error:
            assert "job.fwpackage" in str(error)


def test_a_zip_bomb(package):
    rewrite(package, members={"contents.json": bytes(10**8 + 1)})
    refused(package, "unpacks to more")


@pytest.mark.parametrize("name", ["../notes.txt", "/tmp/notes.txt", "C:notes.txt", "..\\notes.txt"])
def test_a_name_that_leads_elsewhere(package, name):
    def change(contents):
        contents["name"] = contents["files"][0]["name"] = name

    rewrite(package, change)
    refused(package, "damaged")


def test_a_member_that_leads_elsewhere_is_never_unpacked(package, tmp_path):
    rewrite(package, members={"../evil.py": "1", "documents/../../evil.py": "1"})
    unpacking.open_package(package).close()
    assert not list(tmp_path.rglob("evil.py"))


@pytest.mark.parametrize(
    "change",
    [
        lambda c: c.update(languages=["../../en", "fr"]),
        lambda c: c["segments"].pop(),
        lambda c: c["segments"][0]["source"].update(plain=7),
        lambda c: c["segments"][0].update(place=[10**30, 0, 1]),
        lambda c: c["answers"].append({"source": "a", "target": "b", "occurrences": [[9, [0, 1]]]}),
        lambda c: c["enclosure"].update(memories=[]),
        lambda c: c["enclosure"]["proposals"]["2"].update(risks=[[[0, 1], 1e999, "unknown word"]]),
        lambda c: c["enclosure"].update(
            model="x", proposals={"0": c["enclosure"]["proposals"]["2"]}
        ),
        lambda c: c.update(model_files=["../evil.onnx"]),
    ],
)
def test_contents_that_do_not_fit_together(package, change):
    rewrite(package, change)
    refused(package, "damaged")


def test_a_model_that_would_read_a_file(package, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    model = onnx.ModelProto()
    weights = model.graph.initializer.add(name="w", data_location=onnx.TensorProto.EXTERNAL)
    weights.external_data.add(key="location", value="../../settings.json")

    def change(contents):
        contents["model_files"], contents["enclosure"]["model"] = ["encoder.onnx"], "t5-small"

    rewrite(package, change, {"model/encoder.onnx": model.SerializeToString()})
    refused(package, "not one that Foreword makes")
    assert not list((tmp_path / "cache").rglob("*.onnx"))
