"""Gathers the licence of everything that went into the program.

    licences.py SOURCES OUTPUT

It is run by the Python that was frozen. SOURCES lists the files that PyInstaller took.
"""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from commands import run
from pruning import is_of_system

from assistant_resources import ROOT

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|^[LM]G?PL-", re.IGNORECASE)
# Their wheels hold no text.
_ELSEWHERE = {
    "pyside6_essentials": "Used under the LGPL 3.0. See README.txt and LGPL-3.0.txt.",
    "shiboken6": "Used under the LGPL 3.0. See README.txt and LGPL-3.0.txt.",
    "sentencepiece": "Copyright Google Inc. Under the Apache License 2.0, which is in LICENSE.txt.",
}


class Part(NamedTuple):
    name: str
    texts: list[str]


def wheels(sources: set[Path]) -> Iterator[Part]:
    for wheel in distributions():
        files = {file: Path(file.locate()) for file in wheel.files or ()}
        if wheel.name == "foreword" or sources.isdisjoint(files.values()):
            continue
        texts = _read(path for file, path in files.items() if _NOTICE.search(str(file)))
        stated = _ELSEWHERE.get(wheel.name.lower().replace("-", "_"))
        yield Part(f"{wheel.name} {wheel.version}", [stated] if stated else texts)


def python() -> Iterator[Part]:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = _read(path for folder in folders for path in folder.glob("LICENSE*.txt"))
    yield Part(f"Python {sys.version.split()[0]}", texts)


def conda_libraries(sources: set[Path]) -> Iterator[Part]:
    for path in Path(sys.base_prefix).glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        files = (Path(sys.base_prefix, file) for file in record["files"])
        if record["name"] != "python" and not sources.isdisjoint(files):
            texts = _read(Path(record["extracted_package_dir"], "info/licenses").rglob("*"))
            yield Part(f"{record['name']} {record['version']}", [record["license"], *texts])


def debian_libraries(sources: set[Path]) -> Iterator[Part]:
    names = (path.resolve().name for path in sources if is_of_system(str(path)))
    for package in {run("dpkg", "--search", f"*/{name}").partition(":")[0] for name in names}:
        yield Part(package, _read([Path("/usr/share/doc", package, "copyright")]))


def dictionaries() -> Iterator[Part]:
    for path in (ROOT / "dictionaries").glob("*.zip"):
        with zipfile.ZipFile(path) as packed:
            texts = [
                packed.read(name).decode() for name in filter(_NOTICE.search, packed.namelist())
            ]
        yield Part(f"Spelling dictionary {path.stem}", texts)


def listing(parts: Iterable[Part]) -> str:
    parts = sorted(parts, key=lambda part: part.name.lower())
    if bare := [part.name for part in parts if not part.texts]:
        sys.exit(f"No licence text was found for {', '.join(bare)}. Add it to licences.py.")
    sections = ("\n\n".join([f"{'=' * 80}\n{name}\n{'=' * 80}", *texts]) for name, texts in parts)
    return "\n\n".join(["\n".join(part.name for part in parts), *sections])


def _read(paths: Iterable[Path]) -> list[str]:
    files = (p for p in paths if p.is_file() and p.suffix not in (".py", ".pyc", ".pdf", ".rtf"))
    return list(dict.fromkeys(path.read_text("utf-8", errors="replace") for path in files))


if __name__ == "__main__":
    taken = set(map(Path, Path(sys.argv[1]).read_text("utf-8").splitlines()))
    libraries = *conda_libraries(taken), *debian_libraries(taken)
    Path(sys.argv[2]).write_text(
        listing([*python(), *wheels(taken), *libraries, *dictionaries()]), "utf-8"
    )
