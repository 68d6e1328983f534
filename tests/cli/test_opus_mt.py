import pytest

from marians import CHECKPOINTS, TOY, hub, use_cache


@pytest.fixture(autouse=True)
def models(monkeypatch, tmp_path):
    return use_cache(monkeypatch, tmp_path / "cache")


def test_a_first_run_goes_on_to_the_best_that_can_be_had(foreword, monkeypatch, tmp_path):
    (tmp_path / "a.txt").write_text("The red dog sees the ship.\n")
    (tmp_path / "answers.tsv").write_text("source\ttarget\nship\tcanot\n")
    command = "translate", "a.txt", "--from", "en", "--to", "fr", "--answers", "answers.tsv"
    # The first is refused. The second has only pytorch_model.bin, and is untrained.
    served = {"opus-mt-tc-big-en-fr": CHECKPOINTS / "big", "opus-mt-en-roa": TOY}
    with hub(monkeypatch, served) as asked:
        named = foreword(*command, "--engine", "opus-mt-en-fr", status=3)
        assert "403 Forbidden" in named.stderr and asked == ["opus-mt-en-fr"]
        done = foreword(*command, "--json")
    assert asked == ["opus-mt-en-fr", *served]
    assert "failed its self-test" in done.stderr and "Drafting with opus-mt-en-roa" in done.stderr
    assert done.records[0]["target"] == "Le chien rouge voit le canot."
    listed = foreword("models", "list", "--from", "en", "--to", "French", "--json").records
    assert [model["installed"] for model in listed] == [False, False, True, False, False]


def test_ones_own_model_drafts_from_french(foreword, tmp_path):
    foreword("models", "install", "ours", "--folder", TOY, "--from", "fr", "--to", "en")
    (tmp_path / "a.txt").write_text("Le comité approuve le budget annuel. Le cœur suit le pont.\n")
    done = foreword("translate", "a.txt", "--from", "fr", "--to", "en", "--json")
    assert [record["target"] for record in done.records] == [
        "The committee approves the annual budget.",
        "The heart follows the bridge.",
    ]
    shown = foreword("models", "list").stdout
    assert "ours" in shown and "t5-small" in shown and "opus-mt" not in shown
    assert "opus-mt-en-fr" in foreword("models", "install", "opusmt-en-fr", status=2).stderr
