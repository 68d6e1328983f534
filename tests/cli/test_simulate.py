from lxml import etree

ROWS = [
    (f"The duty drawback {english}.", f"La ristourne {french}.")
    for english, french in (
        ("is paid in May", "est payée en mai"),
        ("is small", "est petite"),
        ("was claimed by the firm", "a été demandée par l'entreprise"),
        ("is important", "est importante"),
        ("has a limit", "a une limite"),
        ("is a problem", "est un problème"),
    )
]


def table(path, rows):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in [("en", "fr"), *rows]))


def test_every_strategy_is_replayed_within_its_budget_and_plotted(foreword, model, tmp_path):
    table(tmp_path / "t.tsv", ROWS)
    points = foreword("simulate", "t.tsv", "--keystrokes", 4, "-o", "p.svg", "--json").records
    last = {point["strategy"]: point for point in points}
    assert len(last) == 14 and all(point["keystrokes"] <= 4 for point in points)
    assert last["planner"]["ter"] < last["ideal-editor"]["ter"] < last["baseline"]["ter"]
    assert last["planner"]["gain"] > last["ideal-editor"]["gain"] == 1
    assert last["adaptive"]["ter"] < last["baseline"]["ter"]
    assert last["adaptive-planner"]["ter"] < last["adaptive"]["ter"]
    labels = set(etree.parse(tmp_path / "p.svg").xpath("//text()"))
    assert labels >= {"planner", "adaptive", "adaptive-planner"}


def test_questions_never_see_the_translations(foreword, model, tmp_path):
    table(tmp_path / "t.tsv", ROWS)
    table(tmp_path / "bare.tsv", [(source, "") for source, _ in ROWS])
    with_them, without = (foreword("questions", f, "--json").records for f in ("t.tsv", "bare.tsv"))
    assert with_them == without != []


def test_a_file_with_no_translations_is_refused(foreword, note):
    assert "no translations" in foreword("simulate", note, "--to", "fr", status=2).stderr
