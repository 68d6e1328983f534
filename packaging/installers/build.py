#!/usr/bin/env python3
"""Builds one system's installers. docs/installers.md says what each needs."""

import argparse
import shutil
import sys
from pathlib import Path

import linux
import macos
import pythons
import windows
from commands import fresh
from product import HERE, ROOT, VERSION

SYSTEMS = {"linux": linux, "windows": windows, "macos": macos}

# Run in the build's Python: prints where a model lies, and where it is from.
_LOCATE = """
import sys
from assistant.workflow.downloads import named
print(named(sys.argv[1]).folder, named(sys.argv[1]).repository, sep="\\n")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument(
        "--model", action="append", default=[], help="also build a variant with this model in it"
    )
    parser.add_argument("--only", nargs="*", metavar="KIND", help="as in: msi zip deb tar.xz dmg")
    parser.add_argument("--reuse", action="store_true", help="pack what was frozen last time")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    given = parser.parse_args()

    system, out = SYSTEMS[given.system], given.out.resolve()
    kinds = system.KINDS if given.only is None else given.only
    if unknown := set(kinds) - set(system.KINDS):
        parser.error(f"{given.system} has {' and '.join(system.KINDS)}, not {unknown.pop()}")
    if sys.platform not in system.BUILT_ON:
        parser.error(f"{given.system} cannot be built on this system")

    work = out / "work"
    frozen = work / given.system
    program, extras = frozen / system.PROGRAM, frozen / system.PROGRAM / system.EXTRAS
    if not given.reuse:
        is_foreign = system is windows and sys.platform != "win32"
        freeze(pythons.under_wine(work) if is_foreign else pythons.native(work), frozen, extras)
    elif not program.exists():
        parser.error(f"{program} is not there to be reused")

    shutil.rmtree(extras / "models", ignore_errors=True)
    for models in [[], given.model] if given.model else [[]]:
        if models:
            add_models(pythons.native(work), models, extras / "models")
        system.finish(program)
        name = "-".join(["foreword", VERSION, *models, given.system, system.PROCESSOR])
        for kind in kinds:
            (installer := out / f"{name}.{kind}").unlink(missing_ok=True)
            system.KINDS[kind](program, installer, fresh(work / f"{given.system}-packing"))
            print(f"{installer}: {installer.stat().st_size / 1e6:.1f} MB", flush=True)


def freeze(python: pythons.Python, frozen: Path, extras: Path) -> None:
    print(f"Freezing into {frozen}. It takes some minutes.", flush=True)
    places = "--distpath", fresh(frozen), "--workpath", fresh(Path(f"{frozen}-analysis"))
    python("-m", "PyInstaller", "--noconfirm", *places, HERE / "foreword.spec")
    licences = shutil.copytree(HERE / "notices", extras / "licences")
    shutil.copy(ROOT / "LICENSE", licences / "LICENSE.txt")
    python(HERE / "licences.py", frozen / "sources.txt", licences / "THIRD-PARTY.txt")
    shutil.copytree(ROOT / "docs", extras / "manual", ignore=shutil.ignore_patterns("images"))


def add_models(python: pythons.Python, names: list[str], folder: Path) -> None:
    """A converted model is the same on every system."""
    lines = ["Converted for Foreword, and quantised. Each has the licence that its page states.\n"]
    for name in names:
        python("-c", "from assistant_ui.launcher import main; main()", "models", "install", name)
        place, repository = python("-c", _LOCATE, name).splitlines()
        shutil.copytree(place, folder / Path(place).name)
        lines.append(f"{name}: {f'https://huggingface.co/{repository}' if repository else 'own'}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
