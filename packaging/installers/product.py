"""What every installer says about Foreword."""

import tomllib
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ICON = ROOT / "resources/assistant_resources/icons/foreword.svg"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]
SUMMARY: str = _PROJECT["description"]
PUBLISHER = "The Foreword developers"


class FileType(NamedTuple):
    extension: str
    kind: str

    @property
    def title(self) -> str:
        return f"Foreword {self.kind}"

    @property
    def mime(self) -> str:
        return f"application/x-foreword-{self.kind.replace(' ', '-')}"


FILE_TYPES = (
    FileType("foreword", "project"),
    FileType("fwpackage", "job package"),
    FileType("fwreturn", "return package"),
)
