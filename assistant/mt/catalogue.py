"""The models that the embedded engine can run, and where they are kept."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant_resources import ROOT

# Raise it when the converted files change, so that a model is converted again.
_CONVERSION = 1


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    description: str
    repository: str
    revision: str
    megabytes: int  # to download
    shape: list[int]
    alignment_heads: list[int]
    source: str
    prompts: dict[str, str]  # by target language

    @property
    def folder(self) -> Path:
        """It exists only once the model is whole."""
        cache_folder = platformdirs.user_cache_path("Foreword", appauthor=False)
        return cache_folder / "models" / f"{self.name}.{_CONVERSION}"

    @property
    def is_installed(self) -> bool:
        return self.folder.is_dir()

    def serves(self, languages: LanguagePair) -> bool:
        source, target = map(base_language, languages)
        return source == self.source and target in self.prompts


@cache
def all_models() -> list[Model]:
    entries = tomllib.loads((ROOT / "models.toml").read_text(encoding="utf-8"))
    return [Model(name, **entry) for name, entry in entries.items()]


def find_model(name: str) -> Model | None:
    return next((model for model in all_models() if model.name == name), None)


def models_for(languages: LanguagePair) -> list[Model]:
    return [model for model in all_models() if model.serves(languages)]
