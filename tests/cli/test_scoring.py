ROWS = "source\tmt\tpostedit\nIt rose.\tIl a monté.\tIl a augmenté.\nYes.\tOui.\tOui.\n"
LANGUAGES = "--from", "en", "--to", "fr"


def test_a_table_of_post_edits_is_scored_and_measured(foreword, tmp_path):
    (tmp_path / "edits.tsv").write_text(ROWS, encoding="utf-8")
    asked = "edits.tsv", *LANGUAGES, "--json"
    (found,) = foreword("score", *asked, "--set", "simple-pass", 95, "-o", "s.xlsx").records
    assert found["simple"] == {"total": 9, "out_of": 10, "passes": False, "percent": 90}
    assert (found["correction_rate"], (tmp_path / "s.xlsx").exists()) == (25, True)
    (found,) = foreword("evaluate", *asked).records
    assert (found["system"], found["hter"], found["reusable"]) == ("mt", 25, 100)


def test_a_revised_file_scores_the_one_that_it_revises(foreword, tmp_path):
    for name, target in {"a.csv": "Il a monté.", "b.csv": "Il a augmenté."}.items():
        (tmp_path / name).write_text(f"en,fr\nIt rose.,{target}\n", encoding="utf-8")
    assert "no edits or marks" in foreword("score", "a.csv", *LANGUAGES, status=2).stderr
    done = foreword("score", "a.csv", *LANGUAGES, "--revised", "b.csv", "-o", "report.html")
    assert "4 / 5 = 80.0%" in done.stdout
    assert "augmenté" in (tmp_path / "report.html").read_text(encoding="utf-8")
