"""Models and dictionaries. One that the user named is told by its languages alone."""

import time
from collections.abc import Iterator

from assistant.language.languages import language_name
from assistant.model.diagnosis import Said, Verdict
from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant.mt.catalogue import Download, Model, all_downloads
from assistant.mt.engines import pair_name
from assistant.store.dictionaries import Provider, all_dictionaries
from assistant.store.organization import organization
from assistant.workflow.support import log


def models() -> Iterator[Said]:
    installed = [each for each in all_downloads() if each.is_installed]
    if not any(isinstance(each, Model) for each in installed):
        yield Verdict.NOTE, "None is installed. Drafts need one, or a remote engine."
    for model in installed:
        name = model.name if model.repository else "A model from a folder"
        try:
            verdict, told = _tried(model)
        except (ForewordError, OSError, ValueError) as error:
            log.note_error("Refused", error)
            verdict, told = Verdict.FAULT, "cannot be loaded. Remove it and install it again"
        yield verdict, f"{name}, in {model.folder.parent}, {told}."


def dictionaries() -> Iterator[Said]:
    """Those that came with Foreword or were added to it, and those of the preset languages."""
    from assistant.workflow.spelling import Speller

    every = all_dictionaries()
    own = {each.language for each in every if each.provider is not Provider.SYSTEM}
    if not any(each.provider is Provider.FOREWORD for each in every):
        yield Verdict.FAULT, "Those that come with Foreword are missing. Reinstall it."
    for language in sorted({*own, *organization().targets}):
        name = language_name(language)
        try:
            speller = Speller(language)
            if not speller.is_available:
                yield Verdict.NOTE, f"{name} has none, so its spelling is not checked."
            elif speller.misspelt("qzxwvkq"):
                yield Verdict.OK, f"{name} loads, and finds a made-up word."
            else:
                yield Verdict.NOTE, f"{name} loads, but passes a made-up word."
        except ForewordError:
            yield Verdict.FAULT, f"That of {name}, or its word list, is damaged. Add it again."


def _tried(model: Download) -> Said:
    from assistant.mt.checkpoints.converting import trial_pair
    from assistant.mt.checkpoints.probes import probes
    from assistant.mt.checkpoints.self_test import fault_of
    from assistant.mt.embedded.engine import EmbeddedEngine
    from assistant.mt.encoder.encoder import Encoder
    from assistant.mt.engine import Request

    if not isinstance(model, Model):
        next(Encoder(model.folder, 1).encode(["Monday"]))
        return Verdict.OK, "encodes a test word"
    languages = (
        trial_pair(model) if model.is_marian else LanguagePair(model.sources[0], model.targets[0])
    )
    if fault := fault_of(model, languages):
        return Verdict.FAULT, f"fails its self-test, since {fault}. Install it again"
    engine, request = EmbeddedEngine(model, languages, 1), Request(probes(languages)[0].source.text)
    started = time.perf_counter()
    engine.translate([request])
    taken = f"{1000 * (time.perf_counter() - started):.0f} ms"
    return Verdict.OK, f"passes its self-test, and drafts {pair_name(languages)} in {taken} a line"
