"""Engines by name."""

from collections.abc import Callable

from assistant.language.languages import base_language, language_name
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.package import PACKAGED
from assistant.model.remote import Clearance, RemoteEngine
from assistant.mt import gate
from assistant.mt.catalogue import Model, find_model, insist_on_allowed_model, models_for
from assistant.mt.engine import Aids, Engine
from assistant.mt.stand_ins import STAND_INS
from assistant.store.remotes import find_remote, insist_on_offered, remote_engines

NO_ENGINE = "none"


def is_built_in(name: str) -> bool:
    return name in (NO_ENGINE, PACKAGED) or name in STAND_INS or find_model(name) is not None


def remote_of(name: str) -> RemoteEngine | None:
    return None if is_built_in(name) else find_remote(name)


def remotes_for(languages: LanguagePair) -> list[RemoteEngine]:
    """Those that may translate the pair."""
    pair = ":".join(map(base_language, languages))
    return [remote for remote in remote_engines() if not remote.pairs or pair in remote.pairs]


def serves(name: str, languages: LanguagePair) -> bool:
    """False too if there is no such engine."""
    try:
        model_of(name, languages)
    except InputError:
        return False
    return True


def model_of(name: str, languages: LanguagePair) -> Model | None:
    """The model that the engine needs, if any. It is an error if it cannot serve the pair."""
    if name in (NO_ENGINE, PACKAGED) or name in STAND_INS:
        return None
    model, remote = find_model(name), remote_of(name)
    if not (model or remote):
        insist_on_allowed_model(name)
        insist_on_offered(name)
        known = [*(r.name for r in remote_engines()), *(m.name for m in models_for(languages))]
        names = ", ".join([*known, *STAND_INS, NO_ENGINE])
        raise InputError(f"There is no engine called “{name}”. The engines are: {names}.")
    if not (model.serves(languages) if model else remote in remotes_for(languages)):
        raise InputError(f"{name} does not translate {pair_name(languages)}.")
    return model


def pair_name(languages: LanguagePair) -> str:
    return " to ".join(map(language_name, languages))


def open_engine(
    name: str,
    languages: LanguagePair,
    threads: int | None = None,
    is_outdated: Callable[[], bool] = bool,
    *,
    clearance: Clearance | None = None,
    aids: Aids | None = None,
) -> Engine:
    """The engine's model must be installed. `is_outdated` interrupts a continuation."""
    model, remote = model_of(name, languages), remote_of(name)
    if name in STAND_INS:
        return STAND_INS[name]
    if name == PACKAGED:
        raise InputError("That needs a model. A package's drafts serve its own segments alone.")
    gate.insist(name, remote, clearance := clearance or Clearance())
    if remote:
        from assistant.mt.remote.relay import Relay

        return Relay(remote, languages, clearance, aids or Aids())
    assert model
    from assistant.mt.embedded.engine import EmbeddedEngine  # ONNX Runtime is slow to import

    return EmbeddedEngine(model, languages, threads, is_outdated)
