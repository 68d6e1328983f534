#!/usr/bin/env python3
"""Installs, upgrades and removes the MSI files in a new Wine prefix, and uses the window.

    prove_windows.py FOLDER

FOLDER is where `build.py windows --model t5-small` left them.
"""

import os
import shutil
import subprocess
import sys
import time
import uuid
from functools import partial
from pathlib import Path

from commands import check, fresh, run
from product import FILE_TYPES, VERSION
from pythons import wine_prefix, wine_variables
from screen import check_logs, time_start, translate_sample, virtual_screen, window
from smoke import exercise

_ENVIRONMENT = r"HKLM\System\CurrentControlSet\Control\Session Manager\Environment"
_PROGRAMS = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall"


def main(out: Path) -> None:
    prefix = wine_prefix(fresh(out / "work/wine-proof"), out / "work")
    os.environ.update(wine_variables(prefix))
    # Wine's own start is not Foreword's, so it is kept running.
    subprocess.run(["wineserver", "--persistent=600"], check=True, stderr=subprocess.DEVNULL)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, stderr=subprocess.DEVNULL)
    try:
        prove(out, prefix / "drive_c")
    finally:
        run("wineserver", "--kill")  # this prefix's


def prove(out: Path, drive: Path) -> None:
    plain = out / f"foreword-{VERSION}-windows-x64.msi"
    with_model = out / f"foreword-{VERSION}-t5-small-windows-x64.msi"
    folder = drive / "Program Files/Foreword"
    program = "wine", folder / "foreword.exe"
    (documents,) = (p for p in drive.glob("users/*/Documents") if p.parent.name != "Public")
    if documents.is_symlink():  # to the real home folder
        documents.unlink()
        documents.mkdir()

    console = "wine", folder / "foreword.com"
    foreword = partial(run, *console, cwd=documents)

    earlier = aged(plain, out / "work/earlier.msi")
    check(msiexec("/i", earlier) == 0, "it installs silently")
    check(VERSION in foreword("--version"), "the command runs")
    shortcut = next(drive.glob("**/Start Menu/Programs/Foreword.lnk"), None)
    check(shortcut, "it is in the Start menu")
    check("Files\\Foreword" in registry(_ENVIRONMENT), "it is on the PATH")
    time_start(program)
    (settings := drive / "ProgramData/Foreword/settings.toml").write_text("# By support.\n")
    foreword("memory", "new", "Mémoire")

    check(msiexec("/i", with_model) == 0, "it upgrades silently, to the variant with a model")
    listed = registry(_PROGRAMS)
    check(VERSION in listed and "0.0.1" not in listed, "only the new version is listed")
    check("Mémoire" in foreword("memory", "list", "--json"), "the upgrade has kept the library")
    check(msiexec("/i", earlier) != 0, "an earlier version is refused")
    project = translate_sample(program, foreword, documents, out / "proof-windows.png")
    exercise(console, documents)
    time.sleep(8)  # the workers of the server that it killed hold foreword.com until they notice
    for each in FILE_TYPES:
        kind = registry(rf"HKCR\.{each.extension}").split()[-1]
        check("foreword.exe" in registry(rf"HKCR\{kind}\shell\open"), f"it opens .{each.extension}")
    with window(("wine", "start", "/wait", "/unix", project), "trade-report"):
        check(True, "the shell opens a project in it")

    library = drive.glob("users/*/AppData/Local/Foreword/*.sqlite")
    kept = {path: path.read_bytes() for path in (project, settings, *library)}
    check(msiexec("/i", plain) == 0, "the same version installs over it")
    check(not (folder / "models").exists(), "one variant replaces the other")
    check(msiexec("/x", plain) == 0, "it is removed silently")
    traces = (registry(key) for key in (_ENVIRONMENT, _PROGRAMS, r"HKCR\.foreword"))
    is_gone = not (folder.exists() or shortcut.exists() or "Foreword" in "".join(traces))
    check(is_gone, "its files, shortcut, file types and place on the PATH are gone")
    check("system32" in registry(_ENVIRONMENT), "the rest of the PATH is still there")
    is_kept = len(kept) > 2 and all(path.read_bytes() == data for path, data in kept.items())
    check(is_kept, "the user's project and library, and support's settings, are as they were")

    shutil.unpack_archive(plain.with_suffix(".zip"), place := documents / "Clé USB 翻译")
    with window(("wine", place / "foreword/foreword.exe", project), "trade-report"):
        check(True, "the portable program opens that project")
    check_logs(documents.parent / "AppData/Local")


def aged(installer: Path, copy: Path) -> Path:
    """The same files, as version 0.0.1."""
    shutil.copy(installer, copy)
    facts = {"ProductVersion": "0.0.1", "ProductCode": f"{{{uuid.uuid4()}}}".upper()}
    for name, value in facts.items():
        run("msibuild", copy, "-q", f"UPDATE Property SET Value='{value}' WHERE Property='{name}'")
    header, kinds, keys, *rows = run("msiinfo", "export", copy, "Upgrade").splitlines()
    table = [header, kinds, keys, *(row.replace(VERSION, "0.0.1") for row in rows), ""]
    copy.with_name("Upgrade.idt").write_text("\r\n".join(table))
    run("msibuild", copy, "-q", "DELETE FROM Upgrade", "-i", "Upgrade.idt", cwd=copy.parent)
    return copy


def msiexec(action: str, installer: Path) -> int:
    path = run("wine", "winepath", "--windows", installer).strip()
    return subprocess.run(["wine", "msiexec", action, path, "/qn"]).returncode


def registry(key: str) -> str:
    done = subprocess.run(["wine", "reg", "query", key, "/s"], capture_output=True)
    return done.stdout.decode(errors="replace") if done.returncode == 0 else ""


if __name__ == "__main__":
    with virtual_screen():
        main(Path(sys.argv[1]).resolve())
