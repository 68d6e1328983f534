"""The commands that import, export and manage termbases."""

PAIR = ("--from", "en", "--to", "fr")


def entries(foreword, *arguments):
    found = foreword("terms", "search", "--json", *arguments).records
    return [[(t["language"], t["text"], t["status"]) for t in each["terms"]] for each in found]


def test_files_go_in_and_come_out(foreword, tmp_path):
    (tmp_path / "a.csv").write_text("fr,en,de\ndroit,duty,Zoll\n,alone,\ntaxe,tax,Steuer\n")
    (tmp_path / "b.txt").write_text("fee\tfrais\n")
    done = foreword("terms", "import", "a.csv", "b.txt", *PAIR, "--json")
    assert [(r["imported"], r["skipped"]) for r in done.records] == [(2, 1), (1, 0)]
    assert "a.csv, row 3: Skipped" in done.stderr
    for name in ("out.tbx", "out.xlsx"):
        assert foreword("terms", "export", "-o", name, "--json").records[0]["exported"] == 3
    done = foreword("terms", "import", "out.tbx", "out.xlsx", "--termbase", "main", "--json")
    assert [(r["termbase"], r["imported"], r["known"]) for r in done.records] == [
        ("Main", 0, 3)
    ] * 2
    foreword("terms", "export", "-o", "pair.tsv", "--from", "fr", "--to", "en")
    assert (tmp_path / "pair.tsv").read_text().split("\n")[1] == "droit\tpreferred\tduty\tpreferred"


def test_columns_can_be_shown_and_corrected(foreword, tmp_path):
    (tmp_path / "a.csv").write_text("No,Ours,Theirs,Never\n1,duty,droit,devoir\n")
    assert "--from en --to fr" in foreword("terms", "import", "a.csv", status=2).stderr
    corrected = ("a.csv", "--header-row", "1", "--columns", "ignore,en,fr,forbidden")
    last = foreword("terms", "columns", *corrected, "--json").records[-1]
    assert (last["holds"], last["language"]) == ("forbidden term", "fr")
    foreword("terms", "import", *corrected)
    assert entries(foreword) == [
        [("en", "duty", "preferred"), ("fr", "droit", "preferred"), ("fr", "devoir", "forbidden")]
    ]


def test_entries_and_termbases_are_managed(foreword, tmp_path):
    foreword("terms", "add", "duty", "droit", "--admitted", "taxe", "--from", "EN", "--to", "fr_ca")
    foreword("terms", "add", "Euratom", "--from", "en", "--do-not-translate")
    assert entries(foreword, "TAX") == [
        [
            ("en", "duty", "preferred"),
            ("fr-CA", "droit", "preferred"),
            ("fr-CA", "taxe", "admitted"),
        ]
    ]
    foreword("terms", "delete", "--entry", "1", "--entry", "9", status=2)
    foreword("terms", "delete", "--entry", "1")
    foreword("terms", "set", "Main", "--rename", "Old", "--priority", "2", "--read-only")
    assert foreword("terms", "list", "--json").records == [
        {"name": "Old", "entries": 1, "languages": ["en"], "priority": 2, "read_only": True}
    ]
    assert "read-only" in foreword("terms", "add", "a", *PAIR, "--termbase", "Old", status=2).stderr
    assert "are: Old" in foreword("terms", "export", "-o", "a.tbx", status=2).stderr
    foreword("terms", "delete", "Old", status=2)
    foreword("terms", "delete", "Old", "--yes")
    assert not list(tmp_path.glob("*.tbx"))


def test_an_export_that_fails_leaves_the_old_file(foreword, tmp_path):
    (old := tmp_path / "out.xlsx").write_text("old")
    foreword("terms", "add", "duty", "droit", *PAIR, "--note", "long " * 7000)
    assert "row 2" in foreword("terms", "export", "-o", old, status=2).stderr
    assert old.read_text() == "old"
    assert not list(tmp_path.glob(".*"))


def test_terms_are_found_in_any_inflection_and_obeyed(foreword, model, tmp_path):
    (tmp_path / "g.csv").write_text("en,fr,forbidden\nanti-dumping duty,taxe antidumping,droit\n")
    (tmp_path / "a.txt").write_text("Nothing here. The antidumping duties are high.")
    foreword("terms", "import", "g.csv")
    (found,) = foreword("terms", "find", "a.txt", "--from", "en", "--json").records
    assert [found[key] for key in ("segment", "text", "source", "target")] == [
        2, "antidumping duties", "anti-dumping duty", "taxe antidumping",
    ]  # fmt: skip
    _, drafted = foreword("translate", "a.txt", "--from", "en", "--to", "fr", "--json").records
    assert drafted["target"] == "Les taxes antidumping sont élevées."
    assert "Client" in foreword("terms", "find", "a.txt", "--termbase", "Client", status=2).stderr
