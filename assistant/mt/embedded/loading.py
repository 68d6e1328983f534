"""Opens an installed model for one language pair."""

import json
from typing import NamedTuple

import numpy as np

from assistant.language.languages import base_language, language_name
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError
from assistant.mt.catalogue import CARD, Model
from assistant.mt.embedded.network import Network, Shape, SinusoidalNetwork
from assistant.mt.embedded.target_tokens import target_token
from assistant.mt.embedded.tokenisers import MarianTokeniser, T5Tokeniser
from assistant.mt.embedded.vocabulary import Vocabulary


class Loaded(NamedTuple):
    network: Network
    vocabulary: Vocabulary
    prompt: list[int]  # before the text, it says which language to write


def load(model: Model, languages: LanguagePair, threads: int) -> Loaded:
    try:
        return (_marian if model.is_marian else _t5)(model, languages.target, threads)
    except EngineError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower class
        raise EngineError(
            f"{model.name} cannot be loaded ({error}). "
            f"Delete {model.folder} and Foreword will install it again."
        ) from error


def _t5(model: Model, target: str, threads: int) -> Loaded:
    folder, language = model.folder, base_language(target)
    shortlist = np.load(folder / f"shortlist.{language}.npy").tolist()
    vocabulary = Vocabulary(T5Tokeniser(folder), shortlist, language)
    network = Network(folder, Shape(*model.shape), f"output.{language}", threads)
    return Loaded(network, vocabulary, vocabulary.source.encode(model.prompts[language]))


def _marian(model: Model, target: str, threads: int) -> Loaded:
    folder = model.folder
    card = json.loads((folder / CARD).read_bytes())
    token = target_token(card["target_tokens"], target)
    if card["target_tokens"] and not token:
        raise EngineError(
            f"{model.name} turns out not to write {language_name(target)}. Choose another model."
        )
    shortlist = np.load(folder / "shortlist.npy").tolist()
    tokeniser = MarianTokeniser(folder, card["start"])
    vocabulary = Vocabulary(tokeniser, shortlist, base_language(target))
    network = SinusoidalNetwork(folder, Shape(*card["shape"]), card["scale"], threads)
    return Loaded(network, vocabulary, [vocabulary.source.number(token)] if token else [])
