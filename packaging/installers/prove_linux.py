#!/usr/bin/env python3
"""Installs the .deb files in a clean Debian with no Python, and uses them in a real window.

    prove_linux.py FOLDER

FOLDER is where `build.py linux --model t5-small` left them. Run it as root.
"""

import os
import shutil
import sys
from functools import partial
from pathlib import Path

from commands import check, fresh, run
from product import FILE_TYPES, VERSION
from screen import check_logs, time_start, translate_sample, virtual_screen, window
from smoke import PASSPHRASE, exercise

SUITE = "bookworm"
HOME = "home/translator"
# What is mounted lasts as long as the command, and only it sees that.
_ENTER = 'mount -t proc proc "$0/proc" && mount -t tmpfs shm "$0/dev/shm" && exec chroot "$@"'


def main(out: Path) -> None:
    work = out / "work"
    root = clean_debian(work)
    (plain,) = out.glob(f"foreword-{VERSION}-linux-*.deb")
    (with_model,) = out.glob(f"foreword-{VERSION}-t5-small-linux-*.deb")

    def inside(*command: object, user: str = "root") -> list[object]:
        home = f"/{HOME}" if user != "root" else "/root"
        variables = f"HOME={home}", "LANG=C.UTF-8", "PATH=/usr/sbin:/usr/bin"
        entering = "unshare", "--mount", "sh", "-c", _ENTER, root, f"--userspec={user}", root
        given = f"DISPLAY={os.environ['DISPLAY']}", f"FOREWORD_PASSPHRASE={PASSPHRASE}"
        return [*entering, "env", "-i", f"--chdir={home}", *variables, *given, *command]

    def install(package: Path, *more: str) -> None:
        shutil.copy(package, root / "tmp/foreword.deb")
        installing = "apt-get", "install", "--yes", "--reinstall", "--no-install-recommends"
        run(*inside("DEBIAN_FRONTEND=noninteractive", *installing, "/tmp/foreword.deb", *more))

    console = inside("env", "--chdir=Documents", "foreword", user="translator")
    foreword = partial(run, *console)

    run(*inside("apt-get", "update"))
    run(*inside("useradd", "--create-home", "translator"))
    run(*inside("mkdir", "Documents", user="translator"))
    documents, program = root / HOME / "Documents", inside("foreword", user="translator")

    install(plain)
    check(not list(root.glob("usr/bin/python*")), "it installs, and the system has no Python")
    check(VERSION in foreword("--version"), "the command runs for an ordinary user")
    time_start(program)

    install(with_model)
    project = translate_sample(program, foreword, documents, out / "proof-linux.png")
    exercise(console, documents)
    kept = {path: path.read_bytes() for path in (project, *root.glob(f"{HOME}/.local/**/*.sqlite"))}

    install(plain, "shared-mime-info", "desktop-file-utils")
    check(not (root / "opt/foreword/models").exists(), "one variant replaces the other")
    types = (root / "usr/share/mime/globs2").read_text()
    openers = (root / "usr/share/applications/mimeinfo.cache").read_text()
    for each in FILE_TYPES:
        is_known = f"{each.mime}:*.{each.extension}" in types
        check(is_known and f"{each.mime}=foreword.desktop" in openers, f"opens .{each.extension}")
    run(*inside("desktop-file-validate", "/usr/share/applications/foreword.desktop"))

    run(*inside("apt-get", "purge", "--yes", "foreword"))
    check(not (root / "opt/foreword").exists(), "it is removed whole")
    is_kept = len(kept) > 1 and all(path.read_bytes() == data for path, data in kept.items())
    check(is_kept, "the user's project and library are as they were")

    run("tar", "-xf", plain.with_suffix(".tar.xz"), "-C", root / HOME)
    unpacked = "foreword/foreword", project.relative_to(root / HOME)
    with window(inside(*unpacked, user="translator"), "trade-report"):
        check(True, "the tarball's program opens that project")
    check_logs(root / HOME)


def clean_debian(work: Path) -> Path:
    """A new copy each time, of a base that is downloaded once."""
    if not (base := work / SUITE).exists():
        run("debootstrap", "--variant=minbase", SUITE, begun := fresh(work / f"{SUITE}.part"))
        begun.rename(base)
    run("cp", "--archive", f"{base}/.", root := fresh(work / "debian-proof"))
    return root


if __name__ == "__main__":
    with virtual_screen():
        main(Path(sys.argv[1]).resolve())
