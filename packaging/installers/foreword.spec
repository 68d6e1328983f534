"""PyInstaller's recipe for all three systems. build.py runs it, where Foreword is installed."""

import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
import pruning
from product import FILE_TYPES, HERE, PUBLISHER, VERSION


def folder_of(package):
    return Path(find_spec(package).origin).parent


def modules_of(package):
    """All of them, since checks, engines, pages and workers' tasks are found by name."""
    folder = folder_of(package)
    paths = (path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        "CompanyName": PUBLISHER,
        "FileDescription": "Foreword",
        "FileVersion": VERSION,
        "LegalCopyright": "Apache License 2.0",
        "ProductName": "Foreword",
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


def program(name, has_console):
    details = {}
    if sys.platform == "win32":
        details = {
            "icon": str(HERE / "foreword.ico"),
            "version": windows_version(),
            "append_pkg": False,
        }
    # In UTF-8 mode what is piped or redirected is UTF-8 on Windows too, whatever the code page.
    # Twice "O" tells the libraries that their docstrings are gone.
    options = [(option, None, "OPTION") for option in ("X utf8", "O", "O")]
    return EXE(
        archive,
        found.scripts,
        options,
        name=name,
        console=has_console,
        exclude_binaries=True,
        **details,
    )


OURS = ("assistant", "assistant_ui", "assistant_resources")
WHEELS = folder_of("numpy").parent
WITH_DATA = (*OURS, "sentencepiece")

found = Analysis(
    [str(folder_of("assistant_ui") / "frozen.py")],
    hiddenimports=[
        *(module for package in OURS for module in modules_of(package)),
        *collect_submodules("keyring.backends"),
        # Compiled modules import these, where PyInstaller cannot see it.
        *("sklearn.neighbors._partition_nodes", "sklearn.neighbors._quad_tree"),
        *("sklearn.neighbors", "PySide6.support.deprecated"),
        *modules_of("sacrebleu"),  # its tokenisers are found by name
    ],
    # A Windows wheel looks in its own folder, and PyInstaller would take one copy for them all.
    binaries=[(str(dll), dll.parent.name) for dll in WHEELS.glob("*.libs/*.dll")],
    datas=[
        *(file for package in WITH_DATA for file in collect_data_files(package)),
        *copy_metadata("foreword"),
    ],
    excludes=pruning.MODULES,
)
languages = {path.stem for path in (folder_of("assistant_resources") / "interface").glob("*.mo")}
files = [
    (name, pruning.slimmed(name, source, Path(workpath)), kind)
    for name, source, kind in found.binaries + found.datas
    if pruning.is_needed(name, source, languages)
]
sources = "\n".join(source for _, source, _ in files + found.pure)
Path(DISTPATH, "sources.txt").write_text(sources, encoding="utf-8")  # for licences.py

# Libraries lose their docstrings. Ours stay, for they are the commands' help.
archive = PYZ(
    [
        (name, source, kind if name.split(".")[0] in OURS else "PYMODULE-2")
        for name, source, kind in found.pure
    ]
)
programs = [program("foreword", has_console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", has_console=True))
folder = COLLECT(*programs, files, name="foreword")

if sys.platform == "win32":
    # There a program either has a console or has none. A shell prefers the .com, as it does with
    # LibreOffice, and both find their code in foreword.pkg.
    Path(folder.name, "console.exe").rename(Path(folder.name, "foreword.com"))
    Path(folder.name, "console.pkg").unlink()

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Foreword.app",
        icon=str(HERE / "foreword.icns"),
        bundle_identifier="org.foreword.Foreword",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": each.title,
                    "CFBundleTypeExtensions": [each.extension],
                    "CFBundleTypeIconFile": "foreword.icns",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
                for each in FILE_TYPES
            ],
        },
    )
