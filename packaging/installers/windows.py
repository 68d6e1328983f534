"""The MSI and the portable zip."""

import shutil
import subprocess
import uuid
import xml.etree.ElementTree as xml
from pathlib import Path

from cabinet import tightened
from commands import run, sign
from product import FILE_TYPES, HERE, PUBLISHER, VERSION

BUILT_ON = ("win32", "linux")
PROGRAM, EXTRAS = "foreword", ""
PROCESSOR = "x64"

_WIX = "http://schemas.microsoft.com/wix/2006/wi"
_CABINET = "foreword.cab"
_FULL_CONTROL, _READ_AND_RUN = 0x10000000, 0x1200A9

# What wixl cannot say is written into the installer's tables.
_ADDITIONS = (
    # The Start menu.
    "INSERT INTO `Shortcut` (`Shortcut`, `Directory_`, `Name`, `Component_`, `Target`) VALUES "
    "('Start', 'ProgramMenuFolder', 'Foreword', 'Shell', '[INSTALLDIR]foreword.exe')",
    # `foreword` on the PATH: appended to the machine's, and taken off again at removal.
    "INSERT INTO `Environment` (`Environment`, `Name`, `Value`, `Component_`) VALUES "
    "('Path', '=-*PATH', '[~];[INSTALLDIR]', 'Shell')",
    # In ProgramData any user could otherwise write the settings that bind all the others.
    *(
        "INSERT INTO `LockPermissions` (`LockObject`, `Table`, `User`, `Permission`) VALUES "
        f"('SETTINGSDIR', 'CreateFolder', '{user}', {rights})"
        for user, rights in (("Administrators", _FULL_CONTROL), ("Everyone", _READ_AND_RUN))
    ),
)
_TABLES = {
    "Environment": "`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL LOCALIZABLE, "
    "`Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL PRIMARY KEY `Environment`",
    "LockPermissions": "`LockObject` CHAR(72) NOT NULL, `Table` CHAR(32) NOT NULL, "
    "`Domain` CHAR(255), `User` CHAR(255) NOT NULL, `Permission` LONG "
    "PRIMARY KEY `LockObject`, `Table`, `Domain`, `User`",
}
_ACTIONS = {
    "RemoveShortcuts": 3200,
    "RemoveEnvironmentStrings": 3300,
    "RemoveFolders": 3600,
    "CreateFolders": 3700,
    "CreateShortcuts": 4500,
    "WriteEnvironmentStrings": 5200,
}


def finish(program: Path) -> None:
    sign(program / "foreword.exe", program / "foreword.com")


def msi(program: Path, installer: Path, scratch: Path) -> None:
    (source := scratch / "foreword.wxs").write_bytes(describe(program))
    shutil.copy(HERE / "foreword.ico", scratch)
    facts = "--define", f"Version={VERSION}", "--define", f"Publisher={PUBLISHER}"
    run("wixl", "--arch", "x64", *facts, "--output", installer, source, cwd=program)
    tables = run("msiinfo", "tables", installer).split()
    actions = run("msiinfo", "export", installer, "InstallExecuteSequence").split()
    queries = [
        *(f"CREATE TABLE `{name}` ({of})" for name, of in _TABLES.items() if name not in tables),
        *(
            f"INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('{name}', {at})"
            for name, at in _ACTIONS.items()
            if name not in actions
        ),
        *_ADDITIONS,
    ]
    run("msibuild", installer, *(word for query in queries for word in ("-q", query)))
    loose = subprocess.check_output(["msiinfo", "extract", installer, _CABINET])
    (scratch / _CABINET).write_bytes(tightened(loose))
    run("msibuild", installer, "-a", _CABINET, scratch / _CABINET)
    sign(installer)


def portable(program: Path, installer: Path, _: Path) -> None:
    shutil.make_archive(str(installer.with_suffix("")), "zip", program.parent, program.name)


KINDS = {"msi": msi, "zip": portable}


def describe(program: Path) -> bytes:
    """The WiX source: the template, with the program's files and the file types."""
    xml.register_namespace("", _WIX)
    wix = xml.parse(HERE / "foreword.wxs").getroot()
    named = {element.get("Id"): element for element in wix.iter() if "Ref" not in element.tag}
    _add_folder(program, program, named["INSTALLDIR"], named["Foreword"])
    for key, value in _associations():
        _add(named["Shell"], "RegistryValue", Root="HKLM", Key=key, Type="string", Value=value)
    return xml.tostring(wix, "utf-8")


def _associations() -> list[tuple[str, str]]:
    window, values = "[INSTALLDIR]foreword.exe", []
    for each in FILE_TYPES:
        kind = f"Foreword.{each.extension}"
        values += [
            (f".{each.extension}", kind),
            (kind, each.title),
            (rf"{kind}\DefaultIcon", f'"{window}",0'),
            (rf"{kind}\shell\open\command", f'"{window}" open "%1"'),
        ]
    return [(rf"Software\Classes\{key}", value) for key, value in values]


def _add_folder(folder: Path, program: Path, directory: xml.Element, feature: xml.Element) -> None:
    """One component a folder installs quickly. An upgrade shares none with the copy it removes."""

    def name(prefix: str, path: Path) -> str:
        return prefix + uuid.uuid5(uuid.NAMESPACE_URL, path.relative_to(program).as_posix()).hex

    paths = sorted(folder.iterdir())
    if files := [path for path in paths if path.is_file()]:
        own, guid = name("c", folder), str(uuid.uuid4()).upper()
        component = _add(directory, "Component", Id=own, Guid=guid, Win64="yes")
        _add(feature, "ComponentRef", Id=own)
        for path in files:
            source = path.relative_to(program).as_posix()  # wixl takes no absolute path
            _add(component, "File", Id=name("f", path), Name=path.name, Source=source)
        component[0].set("KeyPath", "yes")
    for path in filter(Path.is_dir, paths):
        child = _add(directory, "Directory", Id=name("d", path), Name=path.name)
        _add_folder(path, program, child, feature)


def _add(parent: xml.Element, tag: str, **attributes: str) -> xml.Element:
    return xml.SubElement(parent, f"{{{_WIX}}}{tag}", attributes)
