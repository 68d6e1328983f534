import json

import pytest
from click.testing import CliRunner

from alignment.phrasebook import SENTENCES
from assistant.cli.memory import memory as commands
from assistant.model.corpus import PARTS, Cleaning, Flaw
from assistant.model.errors import InputError
from assistant.workflow import corpus
from assistant.workflow.library import holding, holdings

SOUND = SENTENCES[:192]
FLAWED = [
    ("See the annex.", "See the annex.", "见附件。"),
    ("GENERAL PROVISIONS", "DISPOSITIONS GÉNÉRALES", "总则"),
    ("very " * 41, "très " * 41, "很" * 41),
    SOUND[0],
    (SOUND[1][0], "Die Regierung ist mit dem Zoll und der Miete nicht zufrieden.", "Пошлина выше."),
    (SOUND[0][0], SOUND[-1][1] * 3, SOUND[-1][2] * 3),
]


@pytest.fixture
def memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        done = CliRunner().invoke(commands, line.split(), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in line else done.stdout

    def fill(rows, header="en\tfr\tzh"):
        lines = [header, *map("\t".join, rows)]
        (tmp_path / "a.tsv").write_text("\n".join(lines), encoding="utf-8")
        run("import a.tsv")

    run.fill = fill
    return run


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("language", ["fr", "zh"])
def test_each_flaw_is_counted_and_the_memory_stays(memory, language):
    memory.fill([*SOUND, *FLAWED, ("The WTO meets.", "L’OMC se réunit.", "WTO开会。")])
    counts = memory(f"clean --from en --to {language} --json")
    expected = dict.fromkeys(Flaw, 1) | {Flaw.UNTRANSLATED: int(language == "fr")}
    assert {flaw: counts[flaw] for flaw in Flaw} == expected
    assert counts["pairs"] == holding("Main").units == 199


def test_clean_pairs_go_to_a_new_memory_and_the_others_to_a_file(memory, tmp_path):
    memory.fill([row[:2] for row in (*SOUND, *FLAWED)], "en\tfr")
    memory("set Main --confidential")
    memory("clean --keep capitals --max-words 41 --into Clean -o kept.tsv --dropped dropped.tsv")
    assert holding("Clean").units == len(lines(tmp_path / "kept.tsv")) - 1 == 194
    assert holding("Clean").memory.confidential
    reasons = [line.split("\t")[2].split(":")[0] for line in lines(tmp_path / "dropped.tsv")[1:]]
    assert reasons == ["untranslated", "duplicate", "wrong_language", "misaligned"]
    with pytest.raises(InputError, match="new memory"):
        memory("clean --into Main -o other.tsv")
    assert not (tmp_path / "other.tsv").exists()


def test_a_cancelled_copy_leaves_no_memory_and_no_file(memory, tmp_path):
    def cancel_once_begun(done, total):
        if any(held.memory.name == "Clean" and held.units for held in holdings()):
            raise KeyboardInterrupt

    memory.fill([row[:2] for row in SOUND[:20]], "en\tfr")
    with pytest.raises(KeyboardInterrupt):
        corpus.clean(Cleaning("Main"), "Clean", tmp_path / "kept.tmx", None, cancel_once_begun)
    assert [held.memory.name for held in holdings()] == ["Main"]
    assert not list(tmp_path.glob("*kept*"))


def test_splits_are_seeded_and_share_no_text(memory, tmp_path):
    twins = [(english.lower(), french.replace(".", " !")) for english, french, _ in SOUND[:150]]
    memory.fill([row[:2] for row in SOUND] + twins, "en\tfr")
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        counts = memory(f"split -o {folder} --tune 10 --test 20 --seed {seed} --json")
    files = {f"{p.parent.name}/{p.name}": lines(p) for p in tmp_path.glob("[abc]/*")}
    assert [len(files[f"a/{part}.fr"]) for part in PARTS] == [counts["train"], 10, 20]
    assert files["a/test.en"] == files["b/test.en"] != files["c/test.en"]
    pairs = {
        part: set(zip(*(files[f"a/{part}.{t}"] for t in ("en", "fr")), strict=True))
        for part in PARTS
    }
    assert pairs["tune"] | pairs["test"] == {row[:2] for row in SOUND[150:]} - pairs["train"]
    assert not pairs["tune"] & pairs["test"]


def test_moses_tokens(memory, tmp_path):
    memory.fill([("Costs & prices, too.", "Les coûts et l'indice, aussi.")], "en\tfr")
    memory("split -o out --tune 0 --test 0 --tokenise --lowercase")
    assert lines(tmp_path / "out/train.en") == ["costs &amp; prices , too ."]
    assert lines(tmp_path / "out/train.fr") == ["les coûts et l&apos; indice , aussi ."]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("split -o out --from en --to fr", "too few"),
        ("split -o out", "Choose two"),
        ("split -o out --from en --to de", "de|German"),
        ("clean -o out.tsv --dropped out.tsv", "both"),
        ("clean --memory Other", "no memory called"),
    ],
)
def test_refusals_write_nothing(memory, tmp_path, line, cause):
    memory.fill(SOUND[:5])
    with pytest.raises(InputError, match=cause):
        memory(line)
    assert not list(tmp_path.glob("out*"))
