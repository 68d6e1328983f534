"""What can be checked without building. packaging/installers/prove_*.py check the rest."""

import pickle
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import babel
import licences
import pruning
import pytest
import windows
from commands import sign
from product import ROOT


def test_nothing_that_is_pruned_is_used():
    files = (*ROOT.glob("assistant/**/*.py"), *ROOT.glob("ui/**/*.py"))
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    imported = set(re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE))
    assert "PySide6.QtCore" in imported
    pruned = tuple(f"{module}." for module in pruning.MODULES)
    assert not [module for module in imported if f"{module}.".startswith(pruned)]
    # The ways into the parts of Babel's data that are left out.
    assert not re.findall(r"babel\.(?:dates|numbers)|\)\.currencies|locale\.currencies", source)


def test_a_slimmed_locale_keeps_what_is_read(tmp_path):
    whole = Path(babel.__file__).with_name("locale-data") / "fr.dat"
    slim = Path(pruning.slimmed("babel/locale-data/fr.dat", str(whole), tmp_path))
    parts = pickle.loads(slim.read_bytes())
    assert parts["territories"]["DE"] == "Allemagne"
    assert {"months", "time_zones", "unit_patterns"} <= parts.keys()
    assert slim.stat().st_size < 0.8 * whole.stat().st_size


@pytest.mark.parametrize(
    ("name", "is_needed"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/translations/qtbase_fr.qm", True),
        ("PySide6/translations/qtbase_de.qm", False),
        ("onnxruntime/capi/onnxruntime_pybind11_state.pyd", True),
        ("onnxruntime/capi/onnxruntime.dll", False),
        ("foreword-0.1.0.dist-info/direct_url.json", False),  # it names the builder's folder
    ],
)
def test_which_files_are_taken(name, is_needed):
    assert pruning.is_needed(name, f"/build/{name}", {"fr"}) == is_needed


def test_the_msi_describes_every_file_and_its_feature_holds_every_component(tmp_path):
    names = {"foreword.exe", "_internal/a & b.txt", "_internal/only/folders/é.dat"}
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    wix = ElementTree.fromstring(windows.describe(tmp_path))

    def every(tag, attribute):
        return {element.get(attribute) for element in wix.iterfind(f".//{{*}}{tag}")}

    assert every("File", "Source") == names
    assert every("Component", "Id") == every("ComponentRef", "Id")
    assert r"Software\Classes\.fwpackage" in every("RegistryValue", "Key")


def test_the_hook_signs_each_file_and_its_failure_stops_the_build(tmp_path, monkeypatch):
    appending = "import sys; open(sys.argv[1], 'a').write('signed')"
    monkeypatch.setenv("FOREWORD_SIGN", f"'{sys.executable}' -c \"{appending}\"")
    sign(program := tmp_path / "Program Files.exe")
    assert program.read_text() == "signed"
    with pytest.raises(SystemExit, match="exit code 1"):
        sign(tmp_path / "missing/foreword.exe")


def test_licences_are_those_of_the_wheels_that_were_taken():
    (part,) = licences.wheels({Path(babel.__file__)})
    assert part.name == f"babel {babel.__version__}"
    assert "Redistribution and use" in licences.listing([part])
    with pytest.raises(SystemExit, match="No licence text was found for nameless"):
        licences.listing([part, licences.Part("nameless", [])])
