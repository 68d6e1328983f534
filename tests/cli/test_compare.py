from comparison.versions import NEW, PAIRS, A, B, C, D, E, archived


def lines(path, *texts):
    path.write_text("\n".join(texts), encoding="utf-8")
    return path


def test_compare_lists_every_segment(foreword, tmp_path):
    later = E.replace("30", "60")
    old = lines(tmp_path / "old.txt", A, B, C, D, E)
    new = lines(tmp_path / "new.txt", B, C, later, A, NEW)
    records = foreword("compare", old, new, "--json", "-o", "out.html").records
    assert [(record["change"], record["old"], record["new"]) for record in records] == [
        *(("same", B, B), ("same", C, C), ("deleted", D, None), ("edited", E, later)),
        *(("moved", A, A), ("added", None, NEW)),
    ]
    assert "[-30-]{+60+}" in foreword("compare", old, new).stdout
    assert "is an input" in foreword("compare", old, "out.html", "-o", "out.html", status=2).stderr
    assert "is an input" in foreword("compare", old, ".", "-o", "out.html", status=2).stderr

    archived()
    done = foreword("compare", new, "--to", "fr", "--json")
    assert ("first.en.txt" in done.stderr, done.records[0]["translation"]) == (True, PAIRS[B])


def test_update_writes_a_new_project(foreword, tmp_path):
    (tmp_path / "v1.tsv").write_text(f"en\tfr\n{A}\tUn.\n{E}\tCinq.\n", encoding="utf-8")
    lines(tmp_path / "v2.txt", E.replace("30", "60"), NEW, A)
    foreword("translate", "v1.tsv", "--engine", "none", "-o", "v1.foreword")
    assert "to correct: segment 1." in foreword("update", "v1.foreword", "v2.txt").stderr
    records = foreword("segments", "v2.fr.foreword", "--json").records
    assert [record["target"] for record in records] == ["Cinq.", None, "Un."]
