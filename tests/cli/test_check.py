import openpyxl

ROWS = (
    "source\ttarget\n=It has 14 <b>seats</b>.\t=Il a 41 <b>sièges</b>.\nThe report.\tLe raport.\n"
)
LANGUAGES = ("--from", "en", "--to", "fr")


def test_findings_are_listed_and_reported_and_set_the_status(foreword, tmp_path):
    (tmp_path / "a.tsv").write_text(ROWS, encoding="utf-8")
    done = foreword("check", "a.tsv", *LANGUAGES, "--json", "-o", "a.xlsx", status=1)
    assert [(r["segment"], r["check"]) for r in done.records] == [(1, "number"), (2, "spelling")]
    _, first, _ = openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows()
    assert (first[4].value, first[4].data_type) == ("=It has 14 <b>seats</b>.", "s")

    foreword("check", "a.tsv", *LANGUAGES, "--serious", "-o", "a.html", status=1)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;seats" in page and "raport" not in page
    assert not foreword("check", "a.tsv", *LANGUAGES, "--only", "repeated-word").stdout


def test_bad_usage_is_named_and_writes_nothing(foreword, tmp_path):
    (tmp_path / "a.tsv").write_text(ROWS, encoding="utf-8")
    assert (
        "no check called" in foreword("check", "a.tsv", *LANGUAGES, "--skip", "x", status=2).stderr
    )
    assert ".xlsx" in foreword("check", "a.tsv", *LANGUAGES, "-o", "a.pdf", status=2).stderr
    assert not (tmp_path / "a.pdf").exists()
