from references.archives import STEEL, write


def test_files_given_by_language_are_added_reviewed_exported_and_removed(foreword, tmp_path):
    write(tmp_path / "a.txt", STEEL["en"])
    write(tmp_path / "b.txt", [*STEEL["fr"][:2], *STEEL["fr"][3:]])
    (added,) = foreword("references", "add", "en=a.txt", "FR=b.txt", "--json").records
    assert (added["document"], added["languages"]) == ("a.txt", ["en", "fr"])
    first, *others = foreword("references", "review", "b.txt", "--json").records
    left = foreword("references", "review", "a.txt", "--approve", first["bead"], "--json").records
    assert left == others
    foreword("references", "export", "-o", "out.tmx")
    assert first["source"][0] in (tmp_path / "out.tmx").read_text(encoding="utf-8")
    foreword("references", "remove", "a.txt")
    assert not foreword("references", "list", "--json").records
    assert "no such file" in foreword("references", "add", "absent", status=2).stderr


def test_namesakes_are_listed_by_language_and_a_bad_one_by_its_folder(foreword, tmp_path):
    for tag in ("en", "fr"):
        write(tmp_path / "old" / tag / "a.txt", STEEL[tag])
    write(tmp_path / "old/es/a.docx", ["Not a Word file"])
    done = foreword("references", "add", "old")
    assert f"Left out, in {tmp_path / 'old/es'}: a.docx is damaged" in done.stderr
    assert done.stdout.splitlines()[-1].split() == ["fr", "a.txt", str(len(STEEL["fr"]))]
