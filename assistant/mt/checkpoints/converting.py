"""Writes our own files for a checkpoint. A ValueError says what is wrong with it."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor

from assistant.model.document import LanguagePair
from assistant.mt.catalogue import CARD, Download, Model
from assistant.mt.checkpoints.checkpoint import (
    CONFIG,
    TOKENISER_CONFIG,
    Weights,
    files_of,
    open_weights,
    read_table,
)
from assistant.mt.checkpoints.forcing import alignment_scores, best_heads
from assistant.mt.checkpoints.probes import probes
from assistant.mt.embedded.loading import load
from assistant.mt.embedded.marian import Marian
from assistant.mt.embedded.shortlist import write_output_layer, write_shortlists
from assistant.mt.embedded.t5 import T5
from assistant.mt.embedded.target_tokens import TARGET_TOKEN, target_token
from assistant.mt.embedded.tokenisers import END, UNKNOWN
from assistant.mt.encoder.bert import Bert

Numbers = dict[str, int]  # of pieces


def convert(model: Download, checkpoint: Path) -> None:
    """Into the model's folder."""
    settings = read_table(checkpoint / CONFIG)
    with open_weights(checkpoint) as weights:
        if isinstance(model, Model) and model.is_marian:
            _convert_marian(model, checkpoint, settings, weights)
        else:
            _convert_known(model, checkpoint, settings, weights)


def trial_pair(model: Model) -> LanguagePair:
    """One that the converted model serves, of the best known languages."""
    tokens = read_table(model.folder / CARD).get("target_tokens")
    sources, targets = (
        sorted(side, key=lambda language: language not in ("en", "es", "fr", "ru", "sv"))
        for side in (model.sources, model.targets)
    )
    written = [target for target in targets if not tokens or target_token(tokens, target)]
    pairs = (LanguagePair(source, target) for target in written for source in sources)
    if pair := next(filter(model.serves, pairs), None):
        return pair
    raise ValueError(f"it writes none of these languages: {', '.join(targets)}")


def _convert_known(
    model: Download, checkpoint: Path, settings: dict[str, Any], weights: Weights
) -> None:
    folder, pieces_file = model.folder, checkpoint / files_of(model).needed[1]
    pieces = SentencePieceProcessor(model_proto=pieces_file.read_bytes())
    network = (T5 if isinstance(model, Model) else Bert)(settings, weights)
    if list(network.shape) != model.shape:
        raise ValueError("it is a model of another size")
    network.write_encoder(folder / "encoder.onnx")
    embeddings = network.embeddings()
    if isinstance(model, Model) and isinstance(network, T5):
        network.write_decoder(folder / "decoder.onnx", model.alignment_heads)
        write_shortlists(folder, model.sources[0], model.targets, pieces, embeddings)
    np.save(folder / "embeddings.npy", embeddings.astype(np.float16))
    shutil.copyfile(pieces_file, folder / "pieces.model")


def _convert_marian(
    model: Model, checkpoint: Path, settings: dict[str, Any], weights: Weights
) -> None:
    if settings.get("model_type") != "marian":
        raise ValueError("it is not a Marian model")
    folder, network = model.folder, Marian(settings, weights, weights.names)
    start = settings.get("decoder_start_token_id", settings["pad_token_id"])
    source = _write_tokens(folder, checkpoint, network, settings["pad_token_id"])
    network.write_encoder(folder / "encoder.onnx")
    network.write_decoder(folder / "decoder.onnx", None)
    card = {
        "sources": model.sources,
        "targets": model.targets,
        "origin": checkpoint.resolve().name,  # a download's revision
        "shape": network.shape,
        "scale": network.scale,
        "start": start,
        "target_tokens": [piece for piece in source if TARGET_TOKEN.fullmatch(piece)],
    }
    (folder / CARD).write_text(json.dumps(card), encoding="utf-8")
    languages = trial_pair(model)
    heads = best_heads(alignment_scores(load(model, languages, 1), probes(languages)))
    network.write_decoder(folder / "decoder.onnx", heads)
    (folder / CARD).write_text(json.dumps(card | {"alignment_heads": heads}), encoding="utf-8")


def _write_tokens(folder: Path, checkpoint: Path, network: Marian, pad: int) -> Numbers:
    """The tokenisers, embeddings and output layer. Returns the source's numbers."""
    embeddings = network.embeddings("decoder")
    theirs = embeddings if network.shares_embeddings else network.embeddings("encoder")
    is_separate = read_table(checkpoint / TOKENISER_CONFIG).get(
        "separate_vocabs", (checkpoint / "target_vocab.json").is_file()
    )
    source = _numbers(checkpoint / "vocab.json", len(theirs))
    target_file = checkpoint / ("target_vocab.json" if is_separate else "vocab.json")
    target = _written(_numbers(target_file, len(embeddings)), checkpoint, pad)
    shortlist = sorted(set(target.values()))
    np.save(folder / "shortlist.npy", np.array(shortlist))
    np.save(folder / "centre.npy", embeddings[shortlist].mean(axis=0))
    rows, bias = (part[shortlist] for part in network.output_layer())
    # A softmax ignores what all rows share, and without it int8 has more room for the rest.
    write_output_layer(folder / "output.onnx", rows - rows.mean(axis=0), bias)
    if is_separate or not network.shares_embeddings:
        source = {piece: number + len(embeddings) for piece, number in source.items()}
        embeddings = np.concatenate([embeddings, theirs])
    np.save(folder / "embeddings.npy", embeddings.astype(np.float16))
    tables = json.dumps({"source": source, "target": target}, separators=(",", ":"))
    (folder / "pieces.json").write_text(tables, encoding="utf-8")
    for name in ("source.spm", "target.spm"):
        shutil.copyfile(checkpoint / name, folder / name)
    return source


def _numbers(path: Path, rows: int) -> Numbers:
    numbers = read_table(path)
    if not {END, UNKNOWN} <= numbers.keys():
        raise ValueError(f"{path.name} is missing, or is no vocabulary")
    if not all(isinstance(number, int) and 0 <= number < rows for number in numbers.values()):
        raise ValueError(f"{path.name} belongs to another model")
    return numbers


def _written(numbers: Numbers, checkpoint: Path, pad: int) -> Numbers:
    """Without the padding, and the pieces of the source alone: nearly half of a joint table."""
    sides = []
    for name in ("source.spm", "target.spm"):
        try:
            pieces = SentencePieceProcessor(model_proto=(checkpoint / name).read_bytes())
            sides.append(set(pieces.id_to_piece(list(range(pieces.vocab_size())))))
        except RuntimeError as error:
            raise ValueError(f"{name} is damaged") from error
    foreign = sides[0] - sides[1] - {END, UNKNOWN}
    return {
        piece: number
        for piece, number in numbers.items()
        if number != pad and not TARGET_TOKEN.fullmatch(piece)
        if len(piece) == 1 or piece not in foreign  # a rare letter is a piece of its own
    }
