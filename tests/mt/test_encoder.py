"""The sentence encoder, on a tiny checkpoint of the same architecture: nothing is downloaded."""

import json
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import erf, softmax
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from alignment.phrasebook import SENTENCES
from assistant.model.errors import EngineError, InputError
from assistant.mt.catalogue import sentence_encoder
from assistant.mt.encoder.encoder import Encoder
from assistant.mt.installing import install_model

SIZE, HEADS, PIECES = 32, 4, 90
LAYER = "encoder.layer.0."


@pytest.fixture
def checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    with (tmp_path / "sentencepiece.bpe.model").open("wb") as file:
        texts = (text for row in SENTENCES for text in row[:2])
        options = {"vocab_size": PIECES, "hard_vocab_limit": False, "minloglevel": 2}
        SentencePieceTrainer.train(sentence_iterator=texts, model_writer=file, **options)
    config = {"num_attention_heads": HEADS, "num_hidden_layers": 1, "hidden_size": SIZE}
    (tmp_path / "config.json").write_text(json.dumps(config | {"layer_norm_eps": 1e-12}))
    tables = {"word": PIECES + 1, "position": 128, "token_type": 2}
    sizes = {f"embeddings.{name}_embeddings.weight": (n, SIZE) for name, n in tables.items()}
    dense = "attention.self.query attention.self.key attention.self.value attention.output.dense"
    for name in (*dense.split(), "intermediate.dense", "output.dense"):
        sizes |= {f"{LAYER}{name}.weight": (SIZE, SIZE), f"{LAYER}{name}.bias": SIZE}
    for name in ("embeddings", f"{LAYER}attention.output", f"{LAYER}output"):
        sizes |= {f"{name}.LayerNorm.weight": SIZE, f"{name}.LayerNorm.bias": SIZE}
    normal = np.random.default_rng(0).normal
    weights = {
        name: normal("Norm.weight" in name, 0.2, size).astype(np.float32)
        for name, size in sizes.items()
    }
    save_file(weights, tmp_path / "model.safetensors")
    return replace(sentence_encoder(), shape=[1, HEADS, SIZE // HEADS]), weights


def bert(weights, tokens):
    def dense(x, name):
        return x @ weights[f"{LAYER}{name}.weight"].T + weights[f"{LAYER}{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": tokens, "position": range(len(tokens)), "token_type": 0}
    x = sum(weights[f"embeddings.{name}_embeddings.weight"][at] for name, at in rows.items())
    x = norm(x, "embeddings")
    q, k, v = (
        dense(x, f"attention.self.{name}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
        for name in ("query", "key", "value")
    )
    mixed = softmax(q @ k.swapaxes(1, 2) / (SIZE / HEADS) ** 0.5, axis=2) @ v
    mixed = dense(mixed.swapaxes(0, 1).reshape(x.shape), "attention.output.dense")
    x = norm(x + mixed, f"{LAYER}attention.output")
    wide = dense(x, "intermediate.dense")
    return norm(x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, "output.dense"), f"{LAYER}output")


def test_the_int8_graph_computes_what_bert_does(checkpoint, tmp_path):
    model, weights = checkpoint
    install_model(model, tmp_path, lambda done, total: None)
    text = SENTENCES[0][0]
    pieces = SentencePieceProcessor(str(model.folder / "pieces.model")).encode(text)
    vectors, empty, long = Encoder(model.folder).encode([text, "", f"{text} " * 40])
    expected = bert(weights, [0, *(piece + 1 for piece in pieces), 2])[1:-1]
    assert np.abs(vectors - expected).mean() < 0.03
    assert (len(empty), len(long)) == (1, 40 * len(pieces))

    (model.folder / "encoder.onnx").write_text("cut short")
    with pytest.raises(EngineError, match="install it again"):
        Encoder(model.folder)


def test_another_model_is_refused(checkpoint, tmp_path):
    with pytest.raises(InputError, match="another size"):
        install_model(sentence_encoder(), tmp_path, lambda done, total: None)
    assert not sentence_encoder().is_installed
