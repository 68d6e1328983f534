import json

import pytest
from click.testing import CliRunner

from alignment.test_sentences import ENGLISH, FRENCH
from assistant.cli.aligning import align
from assistant.formats.memories import read_units
from assistant.model.errors import InputError


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "en.txt").write_text(" ".join(ENGLISH), encoding="utf-8")
    (tmp_path / "fr.html").write_text(f"<p>{' '.join(FRENCH)}</p>", encoding="utf-8")
    return lambda line: CliRunner().invoke(
        align, [*line.split(), "--no-encoder"], catch_exceptions=False
    )


def written(path):
    return [[(v.language, v.text.plain) for v in u.variants] for u in read_units(path, print)]


def test_beads_are_printed_and_written(run, tmp_path):
    beads = list(map(json.loads, run("en.txt fr.html -o a.tmx --json").stdout.splitlines()))
    assert [(bead["source"], bead["target"]) for bead in beads[:2]] == [([0], [0]), ([1, 2], [1])]
    assert beads[0]["confidence"] > 0.9
    assert written(tmp_path / "a.tmx")[1] == [("en", " ".join(ENGLISH[1:3])), ("fr", FRENCH[1])]
    assert "Brazil" in run("en.txt fr.html").stdout


def test_tags_are_written_and_correspond_by_kind(run, tmp_path):
    english = f"{ENGLISH[0]} <i>{ENGLISH[1][:3]}</i>{ENGLISH[1][3:]} <b>{ENGLISH[2][:2]}</b>"
    french = f"{FRENCH[0]} <b>{FRENCH[1][:2]}</b>{FRENCH[1][2:8]}<i>{FRENCH[1][8:12]}</i>"
    for name, start, rest in (
        ("en.html", english + ENGLISH[2][2:], ENGLISH[3:]),
        ("fr.html", french + FRENCH[1][12:], FRENCH[2:]),
    ):
        (tmp_path / name).write_text(f"<p>{start} {' '.join(rest)}</p>", encoding="utf-8")
    run("en.html fr.html -o a.tmx")
    ours, theirs = (v.text for v in list(read_units(tmp_path / "a.tmx", print))[1].variants)
    assert {(t.id, t.label) for t in ours.tags} == {(t.id, t.label) for t in theirs.tags}
    assert [t.offset for t in ours.tags] == [0, 3, len(ENGLISH[1]) + 1, len(ENGLISH[1]) + 3]


def test_doubtful_pairs_are_written_only_if_asked(run, tmp_path):
    annex = "Annex 7 lists the 45 exhibits which Canada, Japan and New Zealand submitted in 1999."
    (tmp_path / "corpus.en").write_text("\n".join([*ENGLISH, annex]), encoding="utf-8")
    (tmp_path / "corpus.fr").write_text("\n".join(FRENCH), encoding="utf-8")
    assert "left out: 1" in run("corpus.en corpus.fr --lines -o a.tmx").stderr
    run("corpus.en corpus.fr --lines -o b.tmx --doubtful")
    assert [len(written(tmp_path / name)) for name in ("a.tmx", "b.tmx")] == [3, 4]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("en.txt fr.html -o en.txt", "is an input"),
        ("en.txt fr.html -o out.pdf", "End it in"),
        ("en.txt en.txt -o out.tmx", "both seem to be in en"),
        ("en.txt figures.txt -o out.tmx", "could not be detected"),
        ("en.txt empty.txt -o out.tmx", "empty.txt"),
        ("en.txt absent.txt -o out.tmx", "absent.txt"),
    ],
)
def test_bad_input_writes_nothing(run, tmp_path, line, cause):
    (tmp_path / "empty.txt").write_text("\n")
    (tmp_path / "figures.txt").write_text("Xyz 12")
    with pytest.raises(InputError, match=cause):
        run(line)
    assert not list(tmp_path.glob("out*"))
