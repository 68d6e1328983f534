"""The .deb and the tarball. Build them on the oldest Linux that they are to run on."""

import platform
import shutil
import textwrap
import xml.etree.ElementTree as xml
from pathlib import Path

from commands import run, sign
from product import FILE_TYPES, ICON, PUBLISHER, SUMMARY, VERSION

BUILT_ON = ("linux",)
PROGRAM, EXTRAS = "foreword", ""
PROCESSOR = platform.machine()

_HOME = "opt/foreword"
# No library names these: Qt's loader needs a font, and looks for dead keys among X11's data.
_ALSO_NEEDED = "ca-certificates, fonts-dejavu-core | fonts-noto-core, libx11-data"
_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=Foreword
GenericName=Translator’s workbench
GenericName[fr]=Poste de travail du traducteur
Comment={SUMMARY}
Exec=foreword open %F
Icon=foreword
Categories=Office;Translation;
MimeType={"".join(f"{each.mime};" for each in FILE_TYPES)}
StartupWMClass=Foreword
"""


def finish(program: Path) -> None:
    own = program / "_internal"  # of which only Python may come with its debugging symbols
    run("strip", "--strip-debug", *own.glob("libpython*"), *own.glob("python3*/lib-dynload/*.so"))
    _open_to_all(program)


def deb(program: Path, installer: Path, root: Path) -> None:
    (root / _HOME).parent.mkdir()
    run("cp", "--archive", "--link", program, root / _HOME)
    kilobytes = run("du", "--summarize", "--apparent-size", "-k", root).split()[0]
    files = {
        "usr/share/applications/foreword.desktop": _DESKTOP_ENTRY,
        "usr/share/mime/packages/foreword.xml": _mime_types(),
        "usr/share/icons/hicolor/scalable/apps/foreword.svg": ICON.read_text(encoding="utf-8"),
        "usr/share/doc/foreword/copyright": f"Apache-2.0, and others: see /{_HOME}/licences.\n",
        "DEBIAN/control": _control(_dependencies(root), kilobytes),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/foreword").symlink_to(f"/{_HOME}/foreword")
    _open_to_all(root)
    run("dpkg-deb", "--build", "--root-owner-group", "-Zxz", "-z2", root, installer)
    sign(installer)


def tarball(program: Path, installer: Path, _: Path) -> None:
    owner = "--owner=0", "--group=0"
    run("tar", "-cJf", installer, *owner, "-C", program.parent, program.name, XZ_OPT="-2 -T0")
    sign(installer)


KINDS = {"deb": deb, "tar.xz": tarball}


def _open_to_all(folder: Path) -> None:
    """Whatever the builder's umask."""
    run("chmod", "-R", "u=rwX,go=rX", folder)


def _dependencies(root: Path) -> str:
    """The system's packages that the binaries link to, each in the oldest version that serves."""
    binaries = [p for p in (root / _HOME).rglob("*") if not p.is_symlink() and _is_binary(p)]
    own = (f"-l{folder}" for folder in sorted({path.parent for path in binaries}))
    (source := root / "debian").mkdir()
    (source / "control").write_text("Source: foreword\n\nPackage: foreword\nArchitecture: any\n")
    found = run("dpkg-shlibdeps", "-O", "--ignore-missing-info", *own, *binaries, cwd=root)
    shutil.rmtree(source)
    return found.strip().removeprefix("shlibs:Depends=")


def _is_binary(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _control(libraries: str, kilobytes: str) -> str:
    return textwrap.dedent(f"""\
        Package: foreword
        Version: {VERSION}
        Architecture: {run("dpkg", "--print-architecture").strip()}
        Maintainer: {PUBLISHER}
        Installed-Size: {kilobytes}
        Section: text
        Priority: optional
        Depends: {libraries}, {_ALSO_NEEDED}
        Recommends: desktop-file-utils, hicolor-icon-theme, shared-mime-info, xdg-utils
        Suggests: fonts-noto-cjk, libreoffice-writer
        Description: translator's workbench
         {SUMMARY}.
        """)


def _mime_types() -> str:
    root = xml.Element("mime-info", xmlns="http://www.freedesktop.org/standards/shared-mime-info")
    for each in FILE_TYPES:
        kind = xml.SubElement(root, "mime-type", type=each.mime)
        xml.SubElement(kind, "comment").text = each.title
        xml.SubElement(kind, "icon", name="foreword")
        xml.SubElement(kind, "glob", pattern=f"*.{each.extension}")
    xml.indent(root)
    return xml.tostring(root, "unicode", xml_declaration=True)
