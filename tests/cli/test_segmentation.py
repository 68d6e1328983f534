from formats.srx_builder import rule, srx


def test_rules_hold_for_new_documents_and_a_project_keeps_its_segments(foreword, tmp_path):
    def count(name):
        return len(foreword("segments", name, "--from", "en", "--json").records)

    (tmp_path / "a.txt").write_text("See the Sched. Two rose; one fell; all left.")
    (tmp_path / "a.srx").write_bytes(srx(rule("[.;]", " ")))
    foreword("translate", "a.txt", "--from=en", "--to=fr", "--engine=pseudo", "-o", "a.foreword")
    foreword("segmentation", "add", "sched", "--from", "English")
    foreword("segmentation", "load", "a.srx")
    (tmp_path / "a.srx").unlink()
    assert (count("a.txt"), count("a.foreword")) == (3, 2)
    foreword("translate", "a.foreword", "-o", "b.txt")
    assert (tmp_path / "b.txt").read_text("utf-8").startswith("Séé thé Schéd. Twó")

    listed = foreword("segmentation", "list", "--json").records
    assert [record["value"] for record in listed] == ["a.srx", "sched."]
    foreword("segmentation", "unload")
    foreword("segmentation", "remove", "sched.", "--from", "en")
    assert count("a.txt") == 2
