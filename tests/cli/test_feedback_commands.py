from feedback.remarks import write_table


def test_from_a_table_to_a_termbase(foreword, tmp_path):
    def queue():
        return {r["source"]: r["number"] for r in foreword("feedback", "queue", "--json").records}

    [counts] = foreword("feedback", "import", write_table(tmp_path / "a.tsv"), "--json").records
    assert counts == {"useful": 2, "filtered": 2, "remarks": 1, "known": 0, "skipped": 0}
    filtered = foreword("feedback", "list", "filtered", "--json").records
    foreword("feedback", "rescue", *(r["number"] for r in filtered if "groupe" in r["correction"]))
    numbers = queue()
    assert "no entry" in foreword("feedback", "reject", *numbers.values(), 99, status=2).stderr
    done = foreword("feedback", "accept", numbers["working party"], "--target", "groupe d’étude")
    assert "Main: working party → groupe d’étude" in done.stderr
    foreword("feedback", "reject", numbers["production plant"])
    assert numbers.keys() - queue().keys() == {"working party", "production plant"}
