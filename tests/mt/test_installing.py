import json
import os
import pickle
import zipfile

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from assistant.language.languages import parse_language
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError, InputError, Unobtainable
from assistant.mt.catalogue import all_models, find_model, models_for
from assistant.mt.checkpoints.torch_file import TorchFile
from assistant.workflow import downloads, preferences
from marians import CHECKPOINTS, TOY, copy_of, use_cache

EN_FR = LanguagePair("en", "fr")
BIN = "pytorch_model.bin"


@pytest.fixture(autouse=True)
def models(monkeypatch, tmp_path):
    return use_cache(monkeypatch, tmp_path / "cache")


def install(name, folder, *languages):
    downloads.install(downloads.named(name, folder, *languages), folder, lambda done, total: None)


def test_a_pair_has_opus_mt_before_t5_and_every_name_is_sound():
    names = [model.name for model in models_for(LanguagePair("en-GB", "fr-CA"))]
    assert names == [
        "opus-mt-en-fr",
        "opus-mt-tc-big-en-fr",
        "opus-mt-en-roa",
        "t5-small",
        "t5-base",
    ]
    for pair in (
        "en es",
        "fr en",
        "en ru",
        "en ar",
        "en zh",
        "zh en",
        "en pt-BR",
        "nb de",
        "sr en",
    ):
        assert models_for(LanguagePair(*pair.split()))
    assert not models_for(LanguagePair("es", "es-419"))
    codes = {code for model in all_models() for code in (*model.sources, *model.targets)}
    assert {code for code in codes if parse_language(code) != code} == set()


def test_the_default_is_the_best_installed_else_the_best(models, monkeypatch):
    assert preferences.default_engine(EN_FR) == "opus-mt-en-fr"
    for name in ("t5-small", "opus-mt-tc-big-en-fr"):
        find_model(name).folder.mkdir(parents=True)
        assert preferences.default_engine(EN_FR) == name
    monkeypatch.setenv("FOREWORD_MODELS", "t5-*, opus-mt-en-es")
    assert preferences.default_engine(EN_FR) == "t5-small" and not find_model("opus-mt-en-fr")


def test_with_no_connection_only_an_installed_model_is_gone_on_to():
    wanted, away = find_model("opus-mt-en-fr"), EngineError("No reply.")
    with pytest.raises(EngineError, match="No reply"):
        downloads.Choices(wanted, EN_FR).go_on(away)
    find_model("t5-base").folder.mkdir(parents=True)
    assert downloads.Choices(wanted, EN_FR).go_on(away) == "No reply. Going on with t5-base."
    preferences.remember_engine(wanted.name)
    with pytest.raises(EngineError, match="choose another engine"):
        downloads.Choices(wanted, EN_FR).go_on(Unobtainable("Refused."))


def scramble_vocabulary(folder):
    """As in a published model whose table is that of the other language."""
    numbers = json.loads((folder / "vocab.json").read_bytes())
    pieces = [piece for piece in numbers if piece[0] not in "<>"]
    numbers |= zip(pieces, [numbers[piece] for piece in reversed(pieces)], strict=True)
    (folder / "vocab.json").write_text(json.dumps(numbers))


def changed_weights(change):
    def spoil(folder):
        change(weights := load_file(folder / "model.safetensors"))
        save_file(weights, folder / "model.safetensors")

    return spoil


def changed(name, **settings):
    return lambda folder: (folder / name).write_text(
        json.dumps(json.loads((folder / name).read_bytes()) | settings)
    )


def cut(name):
    return lambda folder: os.truncate(folder / name, (folder / name).stat().st_size // 2)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (scramble_vocabulary, "self-test, since it cannot tell"),
        (changed_weights(lambda w: w["final_logits_bias"].fill(np.nan)), "give no numbers"),
        (changed_weights(lambda w: w.pop("model.decoder.layers.1.fc1.bias")), "lack model.decoder"),
        (changed("config.json", model_type="bart"), "not a Marian model"),
        (changed("config.json", d_model=128), "do not fit together"),
        (changed("config.json", activation_function="tanh"), "tanh"),
        (changed("vocab.json", extra=10**6), "vocab.json belongs to another model"),
        (changed("tokenizer_config.json", target_lang="deu"), "into German, not French"),
        (changed("tokenizer_config.json", separate_vocabs=True), "target_vocab.json is missing"),
        (cut("model.safetensors"), "weights are damaged"),
        (cut("vocab.json"), "vocab.json is damaged"),
        (cut("source.spm"), "source.spm is damaged"),
        (lambda folder: (folder / "target.spm").unlink(), "lacks target.spm"),
    ],
)
def test_a_faulty_model_is_refused_and_leaves_nothing(models, tmp_path, spoil, message):
    spoil(folder := copy_of(TOY, tmp_path / "toy"))
    with pytest.raises(InputError, match=message):
        install("opus-mt-en-fr", folder)
    assert {path.name for path in models.iterdir()} <= {".lock"}


def test_ones_own_model_comes_first_and_outlasts_a_failed_replacement(models):
    (models / ".converting" / "new").mkdir(parents=True)  # as a killed process leaves it
    install("ours", TOY)
    assert (find_model("ours").sources, find_model("ours").targets) == (
        ["en", "fr"],
        ["fr", "en", "zh"],
    )
    with pytest.raises(InputError, match="self-test"):
        install("ours", CHECKPOINTS / "big", ["en"], ["fr"])  # untrained
    assert preferences.default_engine(LanguagePair("fr", "en")) == "ours"
    install("ours", TOY, ["English"], ["fr-CA"])
    assert find_model("ours").targets == ["fr"]
    downloads.remove(find_model("ours"))
    assert not find_model("ours") and {path.name for path in models.iterdir()} <= {".lock"}


@pytest.mark.parametrize("name", ["../up", "", "copy", "none"])
def test_a_name_that_cannot_be_a_models_is_refused(name):
    with pytest.raises(InputError, match="name"):
        downloads.named(name, TOY)


class Running:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def rezipped(path, change):
    with zipfile.ZipFile(CHECKPOINTS / "big" / BIN) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))


@pytest.mark.parametrize("protocol", [0, 2, 4])
@pytest.mark.parametrize("is_zip", [True, False])
def test_weights_that_would_run_code_are_refused_unrun(tmp_path, is_zip, protocol):
    folder, witness = copy_of(CHECKPOINTS / "big", tmp_path / "big"), tmp_path / "it ran"
    program = pickle.dumps({"weight": Running(witness)}, protocol)
    if is_zip:
        rezipped(folder / BIN, lambda name, data: program if name.endswith(".pkl") else data)
    else:
        (folder / BIN).write_bytes((CHECKPOINTS / "legacy" / BIN).read_bytes()[:15] + program)
    with pytest.raises(InputError, match="which could run code"):
        install("ours", folder)
    assert not witness.exists()
    pickle.loads(program)
    assert witness.exists()


def test_a_tensor_cannot_reach_beyond_its_data(tmp_path):
    rezipped(tmp_path / BIN, lambda name, data: data[:8] if "/data/" in name else data)
    with pytest.raises(ValueError, match="reaches beyond"):
        TorchFile(tmp_path / BIN).get_tensor("model.shared.weight")


@pytest.mark.parametrize("name", ["big", "legacy"])
def test_a_damaged_table_of_weights_gives_an_error_or_tensors(name, tmp_path):
    data, random, refused = (CHECKPOINTS / name / BIN).read_bytes(), np.random.default_rng(0), 0
    for trial in range(60):
        spoilt = bytearray(data if trial % 3 else data[: random.integers(1, len(data))])
        spoilt[random.integers(min(len(spoilt), 4000))] = random.integers(256)
        (tmp_path / BIN).write_bytes(spoilt)
        try:
            file = TorchFile(tmp_path / BIN)
            assert all(isinstance(file.get_tensor(key), np.ndarray) for key in file.keys())  # noqa: SIM118
        except ValueError:
            refused += 1
    assert refused >= 40
