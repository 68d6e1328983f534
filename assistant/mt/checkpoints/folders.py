"""Which model a folder holds, and for which languages."""

import re
from pathlib import Path

from assistant.language.languages import base_language, language_name
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.mt.catalogue import NAME, Model, find_model, is_offered, models_for, own_model
from assistant.mt.checkpoints.checkpoint import CONFIG, TOKENISER_CONFIG, read_table
from assistant.mt.embedded.target_tokens import opus_language


def model_in(folder: Path, languages: LanguagePair) -> Model:
    """One of the catalogue if it is that, else one of the user's own, named after the folder."""
    settings, name = _settings(folder, CONFIG), folder.resolve().name
    if not settings:
        raise InputError(f"{folder} lacks {CONFIG}. Choose the folder that holds a model's files.")
    is_marian = settings.get("model_type") == "marian"
    for model in models_for(languages):
        if model.name == name if is_marian else model.shape[:1] == [settings.get("num_layers")]:
            return model
    if not is_marian:
        pair = " to ".join(map(language_name, languages))
        raise InputError(f"{folder} holds no model for {pair}. Choose an OPUS-MT (Marian) model.")
    name = re.sub(r"[^A-Za-z0-9._+-]+", "-", name).strip("._+-")[:60] or "marian"
    source, target = map(base_language, languages)
    name = f"{name}-{source}-{target}" if find_model(name) or "-" not in name else name
    return new_model(name, folder, [source], [target])


def new_model(name: str, folder: Path, sources: list[str], targets: list[str]) -> Model:
    """A side with no languages takes those that the folder states."""
    if not NAME.fullmatch(name):
        raise InputError(f"“{name}” cannot name a model. Use letters, digits and hyphens.")
    if not is_offered(name):
        raise InputError(f"{name} is not among the models that are allowed on this machine.")
    given = ([*dict.fromkeys(map(base_language, side))] for side in (sources, targets))
    sources, targets = (ours or theirs for ours, theirs in zip(given, _stated(folder), strict=True))
    if not (sources and targets):
        raise InputError(
            f"{name} is not in the catalogue, and {folder} does not say which languages it "
            "translates. Give them with --from and --to."
        )
    return own_model(name, sources, targets)


def check_languages(model: Model, folder: Path) -> None:
    """A model for other languages could pass its self-test, by names and numbers."""
    sides = zip(("from", "into"), (model.sources, model.targets), _stated(folder), strict=True)
    for word, ours, stated in sides:
        if stated and {base_language(opus_language(o) or o) for o in ours}.isdisjoint(stated):
            theirs, wanted = (", ".join(map(language_name, side)) for side in (stated, ours))
            raise InputError(f"The model in {folder} translates {word} {theirs}, not {wanted}.")


def _stated(folder: Path) -> list[list[str]]:
    """Its sources and targets. A family of languages, such as "roa", states none."""
    settings, sides = _settings(folder, TOKENISER_CONFIG), []
    for side in ("source_lang", "target_lang"):
        codes = str(settings.get(side) or "").split("+")
        tags = [base_language(opus_language(code) or "") for code in codes]
        is_plain = all(len(tag) == 2 for tag in tags) and {"sh", "hbs"}.isdisjoint(codes)
        sides.append([*dict.fromkeys(tags)] if is_plain else [])
    return sides


def _settings(folder: Path, name: str) -> dict[str, object]:
    try:
        return read_table(folder / name)
    except (ValueError, OSError) as error:
        raise InputError(f"{folder} does not hold a whole model: {error}.") from error
