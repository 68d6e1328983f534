"""The models of the embedded engine and the sentence encoder, and where they are kept."""

import json
import os
import re
import sys
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from glob import glob
from pathlib import Path
from typing import Any

import platformdirs

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.store.organization import organization
from assistant_resources import ROOT

CARD = "model.json"  # in a Marian model's folder: its languages, and what conversion found
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,79}")
_PACKAGED = re.compile(rf"({NAME.pattern})\+[0-9a-f]{{16}}")

# Raise it when the converted files change, so that a model is converted again.
_CONVERSION = 1
_OFFERED = "FOREWORD_MODELS"


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    description: str
    repository: str = ""  # one from a folder has none
    revision: str | None = None
    megabytes: int | None = None  # to download, where that is known
    shape: list[int] = field(default_factory=list)
    staged: Path | None = None  # where it lies until it has passed its test

    @property
    def folder(self) -> Path:
        """It exists only once the model is whole."""
        found = (place / self.home.name for place in model_places())
        return self.staged or next(filter(os.path.isdir, found), self.home)

    @property
    def home(self) -> Path:
        """Where it is put when it is installed."""
        return models_folder() / f"{self.name}.{_CONVERSION}"

    @property
    def is_installed(self) -> bool:
        folder = self.folder
        is_there = os.path.isdir(folder)  # noqa: PTH112 (Path's raises if access is denied)
        return is_there and (folder == self.staged or folder.parent in model_places())


@dataclass(frozen=True, slots=True)
class Model(Download):
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    # T5's. A Marian model's shape and heads are found when it is installed.
    prompts: dict[str, str] = field(default_factory=dict)  # by target language
    alignment_heads: list[int] = field(default_factory=list)

    @property
    def is_marian(self) -> bool:
        return not self.prompts

    def serves(self, languages: LanguagePair) -> bool:
        source, target = map(base_language, languages)
        return source != target and source in self.sources and target in self.targets


def models_folder() -> Path:
    """The one that models are installed in."""
    return platformdirs.user_cache_path("Foreword", appauthor=False) / "models"


def model_places() -> list[Path]:
    """The folders that are searched, in order. All but the user's own are only ever read."""
    rules = organization()
    own = () if rules.locks_models else (models_folder(),)
    return [*filter(None, [rules.model_folder]), *_bundled(), *own]


def all_downloads() -> list[Download]:
    return [*all_models(), sentence_encoder()]


def all_models() -> list[Model]:
    """In order of preference: the user's own, OPUS-MT, T5."""
    offers = _offering()
    return [model for model in (*_own_models(), *_published().values()) if offers(model.name)]


def sentence_encoder() -> Download:
    return Download("sentence-encoder", **_read("models.toml")["sentence-encoder"])


def packaged_folder() -> Path:
    """The models that came in packages, each under its name and a digest: t5-small+0123…"""
    return models_folder() / "packaged"


def find_model(name: str) -> Model | None:
    if packaged := _PACKAGED.fullmatch(name):
        return _packaged_model(name, packaged[1])
    return (_published().get(name) or _own_model(name)) if is_offered(name) else None


def models_for(languages: LanguagePair) -> list[Model]:
    source = base_language(languages.source)
    models = (m for m in (*_own_models(), *_published().values()) if source in m.sources)
    return [model for model in models if model.serves(languages) and is_offered(model.name)]


def own_model(name: str, sources: list[str], targets: list[str]) -> Model:
    description = _read("opus-mt.toml")["descriptions"]["own"]
    return Model(name, description, sources=sources, targets=targets)


def is_offered(name: str) -> bool:
    return _offering()(name)


def insist_on_allowed_model(name: str) -> None:
    """For a name that was not found: says so if the organization is the cause."""
    if (name in _published() or _own_model(name)) and not _matches(name, organization().models):
        raise organization().refusal(f"{name} is not among the models that are allowed.")


def _offering() -> Callable[[str], bool]:
    """Both the organization and the environment may limit the models, by names or patterns."""
    limits = organization().models, (os.environ.get(_OFFERED) or "*").split(",")
    return lambda name: all(_matches(name, patterns) for patterns in limits)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern.strip()) for pattern in patterns)


def _bundled() -> list[Path]:
    """Beside a frozen program, or among the files that it brings."""
    if not (files := getattr(sys, "_MEIPASS", None)):
        return []
    return [Path(sys.executable).resolve().parent / "models", Path(files, "models")]


def _own_models() -> Iterator[Model]:
    pattern = f"*.{_CONVERSION}"  # unlike Path's, this glob passes over a share that is away
    folders = (folder for place in model_places() for folder in glob(pattern, root_dir=place))  # noqa: PTH207
    for name in sorted({Path(folder).stem for folder in folders}):
        if name not in _published() and (model := _own_model(name)):
            yield model


def _own_model(name: str) -> Model | None:
    if not NAME.fullmatch(name):
        return None
    found = Download(name, "")
    return _by_card(name, found.folder) if found.is_installed else None


def _packaged_model(name: str, original: str) -> Model | None:
    folder = packaged_folder() / name
    if organization().locks_models or not is_offered(original) or not folder.is_dir():
        return None
    model = _published().get(original) or _by_card(original, folder)
    return model and replace(model, name=name, staged=folder)


def _by_card(name: str, folder: Path) -> Model | None:
    try:
        card = json.loads((folder / CARD).read_bytes())
        return own_model(name, list(card["sources"]), list(card["targets"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


@cache
def _published() -> dict[str, Model]:
    t5 = (
        Model(name, targets=list(entry["prompts"]), **entry)
        for name, entry in _read("models.toml").items()
        if "prompts" in entry
    )
    return {model.name: model for model in (*_opus_models(), *t5)}


def _opus_models() -> Iterator[Model]:
    listed = _read("opus-mt.toml")
    for series in listed["series"]:
        description = listed["descriptions"][series["description"]]
        models = []
        for source, targets in series["pairs"].items():
            for target in targets.split():
                name = f"{series['prefix']}-{source}-{target}"
                ours, theirs = (listed["groups"].get(c, c).split() for c in (source, target))
                repository = f"{listed['publisher']}/{name}"
                models.append(Model(name, description, repository, sources=ours, targets=theirs))
        # One that was trained for the pair alone comes before one for a group.
        yield from sorted(models, key=lambda model: len(model.sources) * len(model.targets))


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / name).read_text(encoding="utf-8"))
