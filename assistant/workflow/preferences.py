"""The user's choices that outlast a project, and what there is to choose from."""

from dataclasses import asdict
from pathlib import Path

from assistant.language.languages import common_languages, is_right_to_left, language_name
from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.typography import Typography
from assistant.mt.catalogue import Model, all_models, find_model, models_for
from assistant.mt.engines import NO_ENGINE
from assistant.store import codec
from assistant.store.settings import library_folder, load_settings, save_settings

__all__ = [
    "NO_ENGINE",
    "Model",
    "all_models",
    "common_languages",
    "default_engine",
    "default_typography",
    "find_model",
    "is_right_to_left",
    "language_name",
    "library_folder",
    "models_for",
    "recent_projects",
    "remember_engine",
    "remember_project",
    "remember_target_language",
    "remember_typography",
    "target_language",
    "typography",
]

_RECENT_PROJECTS = 12


def recent_projects() -> list[Path]:
    return [path for path in map(Path, load_settings().recent_projects) if path.is_file()]


def remember_project(path: Path) -> None:
    settings = load_settings()
    newest_first = dict.fromkeys([str(path.resolve()), *settings.recent_projects])
    settings.recent_projects = list(newest_first)[:_RECENT_PROJECTS]
    save_settings(settings)


def target_language() -> str | None:
    return load_settings().target_language


def remember_target_language(language: str) -> None:
    settings = load_settings()
    settings.target_language = language
    save_settings(settings)


def default_engine(languages: LanguagePair) -> str:
    """The model last chosen, else one that is installed, else the first that can be downloaded."""
    chosen = load_settings().engine
    models = sorted(models_for(languages), key=lambda m: (m.name != chosen, not m.is_installed))
    return models[0].name if models else NO_ENGINE


def remember_engine(name: str) -> None:
    settings = load_settings()
    settings.engine = name
    save_settings(settings)


def typography(language: str) -> Typography:
    stored = load_settings().typography.get(language)
    return codec.typography(stored) if stored else default_typography(language)


def remember_typography(language: str, chosen: Typography) -> None:
    settings = load_settings()
    settings.typography[language] = asdict(chosen)
    save_settings(settings)
