"""A Python that holds Foreword and PyInstaller alone: this system's, or Windows' under Wine."""

import re
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from commands import run
from product import HERE, ROOT

Python = Callable[..., str]  # runs it with these arguments

_VERSION = "3.11.16"
_FOR_WINDOWS = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _VERSION)


def native(work: Path) -> Python:
    environment = work / "environment"
    if not environment.exists():
        run("uv", "venv", "--python", sys.executable, environment)
    _install("--python", environment)
    return partial(
        run, environment / ("Scripts/python" if sys.platform == "win32" else "bin/python")
    )


def under_wine(work: Path) -> Python:
    home = _from_conda(work / "python", f"python={_VERSION}")
    _install("--target", home / "Lib/site-packages", *_FOR_WINDOWS)
    prefix = wine_prefix(work / "wine", work)
    variables = wine_variables(prefix) | {"WINEPATH": f"Z:{home}\\Library\\bin"}
    return partial(run, "wine", home / "python.exe", **variables)


def wine_variables(prefix: Path) -> dict[str, str]:
    return {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Wine's C library lacks functions that NumPy calls. Mono and Gecko are not needed.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
        "KMP_AFFINITY": "disabled",
    }


def wine_prefix(prefix: Path, work: Path) -> Path:
    """A Windows 10, with three of its libraries that Wine lacks. None is shipped."""
    system = prefix / "drive_c/windows/system32"
    if not (system / "icuuc.dll").exists():
        parts = _from_conda(work / "windows-parts", "icu", "ucrt") / "Library/bin"
        run("wine", "winecfg", "-v", "win10", **wine_variables(prefix))
        run("wineserver", "--wait", **wine_variables(prefix))
        for library in (*parts.glob("icu[du][tc][0-9]*.dll"), parts / "ucrtbase.dll"):
            shutil.copy(library, system)
        # Extensions that are written in Rust ask for random bytes so.
        _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
        _forward(system / "icuuc.dll", _unnumbered(next(system.glob("icuuc[0-9]*.dll"))))
    return prefix


def _install(*where: object) -> None:
    pins = ("--constraints", ROOT / "constraints.txt", "--requirements", HERE / "requirements.txt")
    run("uv", "pip", "install", *where, *pins, "--reinstall-package", "foreword", ROOT)


def _from_conda(folder: Path, *packages: str) -> Path:
    if not (folder / "conda-meta").exists():
        source = ("--platform", "win-64", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", "--prefix", folder, *source, *packages)
    return folder


def _unnumbered(icu: Path) -> dict[str, str]:
    """Qt calls Windows' ICU, whose functions have no version at the end of their names."""
    number = icu.stem.removeprefix("icuuc")
    names = re.findall(rf"\] ((?i:ucnv)_\w+)_{number}$", run("objdump", "-p", icu), re.MULTILINE)
    return {name: f"{icu.stem}.{name}_{number}" for name in names}


def _forward(library: Path, functions: dict[str, str]) -> None:
    lines = (f"{name} = {target}" for name, target in functions.items())
    (exports := library.with_suffix(".def")).write_text("\n".join(["EXPORTS", *lines, ""]))
    run("ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports)
