"""Engines by name."""

from collections.abc import Callable

from assistant.language.languages import language_name
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.mt.catalogue import Model, all_models, find_model
from assistant.mt.engine import Engine
from assistant.mt.stand_ins import STAND_INS

NO_ENGINE = "none"


def model_of(name: str, languages: LanguagePair) -> Model | None:
    """The model that the engine needs, if any. It is an error if it cannot serve the pair."""
    if name == NO_ENGINE or name in STAND_INS:
        return None
    model = find_model(name)
    if model is None:
        names = ", ".join([*(model.name for model in all_models()), *STAND_INS, NO_ENGINE])
        raise InputError(f"There is no engine called “{name}”. The engines are: {names}.")
    if not model.serves(languages):
        raise InputError(f"{name} does not translate {pair_name(languages)}.")
    return model


def pair_name(languages: LanguagePair) -> str:
    return " to ".join(map(language_name, languages))


def open_engine(
    name: str,
    languages: LanguagePair,
    threads: int | None = None,
    is_outdated: Callable[[], bool] = bool,
) -> Engine:
    """The engine's model must be installed. `is_outdated` interrupts a continuation."""
    model = model_of(name, languages)
    if model is None:
        return STAND_INS[name]
    from assistant.mt.embedded.engine import EmbeddedEngine  # ONNX Runtime is slow to import

    return EmbeddedEngine(model, languages, threads, is_outdated)
