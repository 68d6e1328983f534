import json

import pytest
from click.testing import CliRunner

from assistant.cli.concordance import align_words, search
from assistant.model.errors import InputError


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def records(command, *arguments):
    return list(map(json.loads, run(command, *arguments, "--json").stdout.splitlines()))


def test_search_gives_translations_straight_after_an_import(library):
    hits = records(search, "rent", "--from", "EN", "--to", "fr_FR", "--limit", 3)
    assert [(hit["translation"], hit["document"]) for hit in hits] == [("loyer", "Phrasebook")] * 3


def test_two_languages_need_not_be_named(library):
    assert records(search, "levies", "--memory", "Trade")[0]["target"].endswith("les taxes.")
    assert records(search, "prélèvement", "--memory", "Trade")[0]["translation"] == "levy"
    with pytest.raises(InputError, match="Chinese, English, French"):
        run(search, "levy")


def test_searching_the_target_keeps_the_columns(library):
    (hit,) = records(
        search, "prélèvement", "--from", "en", "--to", "fr", "--in-target", "--memory", "Trade"
    )
    assert (hit["source"], hit["translation"]) == ("The board raises the levy.", "levy")


def test_the_table_is_headed_by_the_counts(library):
    assert "4 found. Translations: taxe 3" in run(search, "levy", "--memory", "Trade").stderr


def test_an_empty_library_finds_nothing():
    assert records(search, "levy") == []


@pytest.mark.parametrize(
    "arguments", [[" "], ["a", "--memory", "None"], ["a", "--from", "??"], ["a", "--since", "May"]]
)
def test_bad_input_is_explained(library, arguments):
    with pytest.raises(InputError):
        run(search, *arguments, "--to", "fr", *([] if "--from" in arguments else ["--from", "en"]))


def test_align_words_gives_a_line_for_each_row(library, tmp_path):
    table = tmp_path / "rows.tsv"
    rows = ["source\ttarget", "today the bank lowers\tla banque abaisse maintenant", "2 .\t2 ."]
    table.write_text("\n".join([*rows, "alone\t", ""]), encoding="utf-8")
    assert [row["links"] for row in records(align_words, table)] == [
        [[0, 3], [1, 0], [2, 1], [3, 2]],
        [[0, 0], [1, 1]],
        [],
    ]


@pytest.mark.parametrize(("name", "text"), [("a.tsv", "source\nWord\n"), ("a.docx", "")])
def test_align_words_needs_a_bilingual_table(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=name):
        run(align_words, tmp_path / name)
