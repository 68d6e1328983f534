"""The user's choices that outlast a project, and what there is to choose from."""

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from assistant.language.languages import common_languages, is_right_to_left, language_name
from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.profile import Profile, Sharing
from assistant.model.typography import Typography
from assistant.mt.catalogue import Model, all_models, find_model, models_for
from assistant.mt.engines import NO_ENGINE, remote_of, remotes_for
from assistant.store.settings import Settings, library_folder, load_settings, save_settings
from assistant.workflow.support.organization import is_among, organization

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
    "profile",
    "profiles",
    "recent_projects",
    "remember_engine",
    "remember_project",
    "remember_target_language",
    "remember_typography",
    "remember_user_name",
    "remote_of",
    "remotes_for",
    "save_profile",
    "target_language",
    "typography",
    "user_name",
]

_RECENT_PROJECTS = 12


def recent_projects() -> list[Path]:
    return list(map(Path, filter(os.path.isfile, load_settings().recent_projects)))


def remember_project(path: Path) -> None:
    with _remembering() as settings:
        newest_first = dict.fromkeys([str(path.resolve()), *settings.recent_projects])
        settings.recent_projects = list(newest_first)[:_RECENT_PROJECTS]


def target_language() -> str | None:
    """The last one used, else the organization's first."""
    last, rules = load_settings().target_language, organization()
    is_barred = last and rules.locks_languages and not is_among(last, rules.targets)
    return rules.targets[0] if rules.targets and (is_barred or not last) else last


def remember_target_language(language: str) -> None:
    with _remembering() as settings:
        settings.target_language = language


def default_engine(languages: LanguagePair) -> str:
    """The engine last chosen, else the organization's, else the best model, installed first."""
    models = sorted(models_for(languages), key=lambda model: not model.is_installed)
    for chosen in filter(None, (load_settings().engine, organization().engine)):
        if (remote := remote_of(chosen)) and remote in remotes_for(languages):
            return remote.name
        if chosen == NO_ENGINE or any(model.name == chosen for model in models):
            return chosen
    return models[0].name if models else NO_ENGINE


def remember_engine(name: str) -> None:
    with _remembering() as settings:
        settings.engine = name


def typography(language: str) -> Typography:
    return load_settings().typography.get(language) or default_typography(language)


def remember_typography(language: str, chosen: Typography) -> None:
    with _remembering() as settings:
        settings.typography[language] = chosen


def user_name() -> str:
    """Confirmed segments enter a memory under it."""
    with suppress(OSError, KeyError):  # an account with no name
        return load_settings().user_name or getpass.getuser()
    return ""


def remember_user_name(name: str) -> None:
    with _remembering() as settings:
        settings.user_name = name.strip() or None


def profiles() -> dict[str, Profile]:
    return dict(sorted(load_settings().profiles.items(), key=lambda entry: entry[0].casefold()))


def profile(name: str) -> Profile:
    known = profiles()
    if found := next((known[n] for n in known if n.casefold() == name.strip().casefold()), None):
        return found
    others = f" The profiles are: {', '.join(known)}." if known else ""
    raise InputError(f"There is no profile called “{name}”.{others}")


def save_profile(name: str, saved: Profile | None) -> None:
    """None deletes it."""
    if not (name := name.strip()):
        raise InputError("A profile needs a name.")
    settings = load_settings()
    others = {n: p for n, p in settings.profiles.items() if n.casefold() != name.casefold()}
    settings.profiles = others | ({name: saved} if saved else {})
    save_settings(settings)


def follow_renaming(renamed: Callable[[Sharing], Sharing]) -> None:
    for name, old in profiles().items():
        if (sharing := renamed(old.sharing)) != old.sharing:
            save_profile(name, replace(old, sharing=sharing))


@contextmanager
def _remembering() -> Iterator[Settings]:
    """A convenience for next time, so a library that cannot be written stops no work."""
    settings = load_settings()
    yield settings
    with suppress(InputError):
        save_settings(settings)
