from workflow.revisers import Reviser


def test_files_become_a_project_that_goes_to_a_reviser_and_is_delivered(foreword, tmp_path):
    (tmp_path / "sub").mkdir()
    for name, text in (("a.txt", "One."), ("sub/b.txt", "Two. Three."), ("c.docx", "broken")):
        (tmp_path / name).write_text(text)
    options = ("--from", "en", "--to", "fr", "--engine", "copy", "--json")
    done = foreword("translate", "a.txt", "c.docx", "sub", "-o", "p.foreword", *options)
    assert [record["file"] for record in done.records] == ["a.txt", "sub/b.txt", "sub/b.txt"]
    assert "Left out: c.docx is damaged" in done.stderr

    foreword("export", "p.foreword", "-o", "r.docx")
    with Reviser(tmp_path / "r.docx") as reviser:
        reviser.retype(2, "Deux.")
    assert "--replace" in foreword("export", "p.foreword", "-o", "r.docx", status=2).stderr
    before = (tmp_path / "p.foreword").read_bytes()
    (shown,) = foreword("take-back", "p.foreword", "r.docx", "--json").records
    assert (shown["segment"], shown["yours"], shown["revised"]) == (2, "Two.", "Deux.")
    assert (tmp_path / "p.foreword").read_bytes() == before

    foreword("take-back", "p.foreword", "r.docx", "--apply")
    assert "files: 2" in foreword("deliver", "p.foreword", "-o", "out").stderr
    assert (tmp_path / "out/sub/b.txt").read_text() == "Deux. Three."
