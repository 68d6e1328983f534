"""The models of the embedded engine and the sentence encoder, and where they are kept."""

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
class Download:
    name: str
    description: str
    repository: str
    revision: str
    megabytes: int  # to download
    shape: list[int]

    @property
    def folder(self) -> Path:
        """It exists only once the model is whole."""
        cache_folder = platformdirs.user_cache_path("Foreword", appauthor=False)
        return cache_folder / "models" / f"{self.name}.{_CONVERSION}"

    @property
    def is_installed(self) -> bool:
        return self.folder.is_dir()


@dataclass(frozen=True, slots=True)
class Model(Download):
    alignment_heads: list[int]
    source: str
    prompts: dict[str, str]  # by target language

    def serves(self, languages: LanguagePair) -> bool:
        source, target = map(base_language, languages)
        return source == self.source and target in self.prompts


@cache
def all_downloads() -> list[Download]:
    entries = tomllib.loads((ROOT / "models.toml").read_text(encoding="utf-8"))
    return [
        (Model if "prompts" in entry else Download)(name, **entry)
        for name, entry in entries.items()
    ]


def all_models() -> list[Model]:
    return [download for download in all_downloads() if isinstance(download, Model)]


def sentence_encoder() -> Download:
    return next(download for download in all_downloads() if not isinstance(download, Model))


def find_model(name: str) -> Model | None:
    return next((model for model in all_models() if model.name == name), None)


def models_for(languages: LanguagePair) -> list[Model]:
    return [model for model in all_models() if model.serves(languages)]
