"""What can be installed: the engine's models and the sentence encoder."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from assistant.language.languages import base_language, parse_language
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError, InputError, Unobtainable
from assistant.mt.catalogue import (
    Download,
    Model,
    all_downloads,
    all_models,
    models_for,
    sentence_encoder,
)
from assistant.mt.engines import is_built_in, remote_of
from assistant.store.settings import load_settings
from assistant.workflow.exchange import Progress

__all__ = [
    "Choices",
    "Download",
    "Model",
    "install",
    "install_folder",
    "listed",
    "named",
    "remove",
    "sentence_encoder",
]


class Choices:
    """The models to try for a pair, one after another. One that the user chose stands alone."""

    def __init__(self, wanted: Model, languages: LanguagePair, *, is_named: bool = False) -> None:
        is_chosen = is_named or wanted.name == load_settings().engine
        others = [] if is_chosen else [m for m in models_for(languages) if m.name != wanted.name]
        self.model = wanted
        self.others = sorted(others, key=lambda model: not model.is_installed)
        self._failures: list[tuple[str, EngineError]] = []

    def go_on(self, error: EngineError) -> str:
        """To the next, with a message that says so. With no connection, to an installed one."""
        self._failures.append((self.model.name, error))
        is_refused = isinstance(error, Unobtainable)
        if self.others and (is_refused or self.others[0].is_installed):
            self.model = self.others.pop(0)
            return f"{error} Going on with {self.model.name}."
        if not is_refused:
            raise error
        (_, first), *rest = self._failures
        also = f" Nor could these be had: {', '.join(name for name, _ in rest)}." if rest else ""
        raise EngineError(f"{first}{also} Install a model from a folder, or choose another engine.")


def listed(source: str | None, target: str | None, *, is_whole: bool = False) -> list[Download]:
    """A pair's come best first. With no language, OPUS-MT's many are left out unless installed."""
    ours, theirs = (base_language(parse_language(t)) if t else None for t in (source, target))
    if ours and theirs:
        return [*models_for(LanguagePair(ours, theirs))]
    if ours or theirs:
        return [m for m in all_models() if ours in m.sources or theirs in m.targets]
    return [
        each
        for each in all_downloads()
        if is_whole or each.is_installed or not (isinstance(each, Model) and each.is_marian)
    ]


def named(
    name: str, folder: Path | None = None, sources: Sequence[str] = (), targets: Sequence[str] = ()
) -> Download:
    """With a folder, a name that the catalogue lacks is that of a model of the user's own."""
    known = {each.name: each for each in all_downloads()}
    found = known.get(name.removeprefix("Helsinki-NLP/"))
    if found and (found.repository or not folder):
        return found
    if not folder:
        near = get_close_matches(name, known, 3)
        raise InputError(
            f"There is no model called “{name}”. "
            + (f"The nearest names are: {', '.join(near)}. " if near else "")
            + "List a pair's with: models list --from LANGUAGE --to LANGUAGE"
        )
    if not found and (is_built_in(name) or remote_of(name)):
        raise InputError(f"There is an engine called “{name}” already. Choose another name.")
    from assistant.mt.checkpoints.folders import new_model

    return new_model(name, folder, [*map(parse_language, sources)], [*map(parse_language, targets)])


def install(model: Download, folder: Path | None, progress: Progress) -> None:
    from assistant.mt.installing import install_model  # the converter is slow to import

    install_model(model, folder, progress)


def install_folder(folder: Path, languages: LanguagePair, progress: Progress) -> Model:
    """Whichever model it holds."""
    from assistant.mt.checkpoints.folders import model_in

    install(model := model_in(folder, languages), folder, progress)
    return model


def remove(model: Download) -> None:
    from assistant.mt.installing import remove_model

    if not model.is_installed:
        raise InputError(f"{model.name} is not installed.")
    remove_model(model)
