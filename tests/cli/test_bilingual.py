from formats.xliff_builder import SDL, pairs, segments_of, trados_unit, xliff


def test_translate_keeps_targets_and_locks_unless_told_to_overwrite(foreword, tmp_path):
    sources = ["The duty rose.", "A duty is a tax.", '<x id="1"/> pay a duty to <x id="2"/>']
    states = ['conf="Draft" origin="mt"', 'locked="true"', ""]
    data = xliff(trados_unit(sources, ["Hausse.", "", ""], *states), root=SDL)
    (tmp_path / "a.sdlxliff").write_bytes(data)
    (tmp_path / "answers.tsv").write_text("source\ttarget\nduty\tdroit\n", encoding="utf-8")

    foreword("translate", "a.sdlxliff", "--engine", "copy", "--answers", "answers.tsv")
    targets = [target for _, target in pairs((tmp_path / "a.fr.sdlxliff").read_bytes())]
    assert targets == ["Hausse.", None, "<1/> pay a droit to <2/>"]

    foreword("translate", "a.sdlxliff", "--engine", "copy", "--overwrite", "-o", "b.sdlxliff")
    redone = segments_of((tmp_path / "b.sdlxliff").read_bytes())
    assert [(s.target.plain, s.locked) for s in redone[:2]] == [
        (sources[0], False),
        (sources[1], True),
    ]


def test_an_import_counts_unfinished_segments_apart_from_broken_ones(foreword, tmp_path):
    states = ['conf="Translated"', 'conf="Draft" origin="mt"', ""]
    units = trados_unit(["One.", "Two.", "Three."], ["Un.", "Deux.", ""], *states)
    (tmp_path / "a.sdlxliff").write_bytes(xliff(units, root=SDL))
    (done,) = foreword("memory", "import", "a.sdlxliff", "--json").records
    assert [done[key] for key in ("imported", "skipped", "unfinished", "broken")] == [1, 2, 2, 0]
