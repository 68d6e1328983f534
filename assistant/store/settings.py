"""The library's folder, and the settings kept in it."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

import platformdirs

from assistant.model.errors import InputError
from assistant.model.profile import Profile
from assistant.model.typography import Typography
from assistant.store import codec
from assistant.store.files import read_file, write_file

VERSION = 1


@dataclass
class Settings:
    target_language: str | None = None  # the last one used
    engine: str | None = None  # the last one chosen
    recent_projects: list[str] = field(default_factory=list)  # newest first
    typography: dict[str, Typography] = field(default_factory=dict)  # by target language
    user_name: str | None = None
    profiles: dict[str, Profile] = field(default_factory=dict)
    abbreviations: dict[str, list[str]] = field(default_factory=dict)  # by source language
    srx: str | None = None  # the name of the file whose rules split sentences
    checks: list[str] = field(default_factory=list)  # levels other than the usual: "spelling=off"
    ignored: list[list[str]] = field(default_factory=list)  # findings, in every project
    records_effort: bool = True
    archives: list[str] = field(default_factory=list)  # the servers that look-ups go to
    declined: list[str] = field(default_factory=list)  # what the organization's server presets


def library_folder() -> Path:
    named = os.environ.get("FOREWORD_HOME")
    return Path(named) if named else platformdirs.user_data_path("Foreword", appauthor=False)


def load_settings() -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    try:
        stored = json.loads(read_file(path))
        if stored["version"] > VERSION:
            raise InputError(f"{path} was written by a newer Foreword. Update Foreword.")
        return Settings(
            target_language=stored.get("target_language") and str(stored["target_language"]),
            engine=stored.get("engine") and str(stored["engine"]),
            recent_projects=list(map(os.fspath, stored.get("recent_projects", ()))),
            typography={
                language: codec.typography(marks)
                for language, marks in dict(stored.get("typography", {})).items()
            },
            user_name=stored.get("user_name") and str(stored["user_name"]),
            profiles={
                name: codec.profile(raw) for name, raw in dict(stored.get("profiles", {})).items()
            },
            abbreviations={
                language: [word for word in map(str.strip, words) if word]
                for language, words in dict(stored.get("abbreviations", {})).items()
            },
            srx=stored.get("srx") and str(stored["srx"]),
            checks=list(map(str, stored.get("checks", ()))),
            ignored=[list(map(str, rule)) for rule in stored.get("ignored", ())],
            records_effort=bool(stored.get("records_effort", True)),
            archives=list(map(str, stored.get("archives", ()))),
            declined=list(map(str, stored.get("declined", ()))),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Correct it or delete it.") from error


def save_settings(settings: Settings) -> None:
    try:
        library_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{library_folder()} cannot be made: {error.strerror}.") from error
    stored = {"version": VERSION, **asdict(settings)}
    write_file(settings_path(), json.dumps(stored, indent=2).encode())


def settings_path() -> Path:
    return library_folder() / "settings.json"
