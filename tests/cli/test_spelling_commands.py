def test_spelling_is_checked_against_the_personal_list(foreword, tmp_path):
    (tmp_path / "a.tsv").write_text("en\tfr\nThe deal.\tL’acord zorglub.\n", encoding="utf-8")
    foreword("spelling", "words", "French", "--add", "zorglub")
    (found,) = foreword("spelling", "check", "a.tsv", "--json").records
    assert (found["word"], found["segments"], found["suggestions"][0]) == ("acord", [1], "accord")
    assert "cannot be removed" in foreword("spelling", "remove", "fr", status=2).stderr
