"""The disk image. This recipe has never been run."""

import platform
from pathlib import Path

from commands import run, sign

BUILT_ON = ("darwin",)
PROGRAM, EXTRAS = "Foreword.app", "Contents/Resources"
PROCESSOR = platform.machine()


def finish(program: Path) -> None:
    """The program looks for models among its libraries, where a signed one may hold no data."""
    (link := program / "Contents/Frameworks/models").unlink(missing_ok=True)
    if (program / EXTRAS / "models").exists():
        link.symlink_to("../Resources/models")
    run("codesign", "--force", "--deep", "--sign", "-", program)  # added files broke the seal
    sign(program)


def dmg(program: Path, installer: Path, folder: Path) -> None:
    run("ditto", program, folder / program.name)
    (folder / "Applications").symlink_to("/Applications")
    contents = "-volname", "Foreword", "-srcfolder", folder
    run("hdiutil", "create", *contents, "-format", "ULMO", installer)
    sign(installer)


KINDS = {"dmg": dmg}
