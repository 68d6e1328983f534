import json
from contextlib import closing

import click
import pytest
from click.testing import CliRunner

from assistant.cli.memory_files import commands
from assistant.formats.memories import read_units
from assistant.model.errors import InputError
from assistant.model.profile import Profile, Sharing
from assistant.model.text import Text
from assistant.workflow import opening, preferences

TABLE = "en-GB,fr,de\nYes,Oui,Ja\nNo,Non,\nAlone,,\nYes,Oui,Ja\n"


@pytest.fixture
def memory(tmp_path, monkeypatch):
    """Runs a `memory` command beside a table, and gives its JSON lines."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(TABLE)

    def run(line):
        group = click.Group(commands=commands)
        done = CliRunner().invoke(group, line, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        run.told = done.stderr
        return [*map(json.loads, done.stdout.splitlines())] if "--json" in line else done.stdout

    return run


def test_importing_twice_adds_nothing(memory):
    first, second = memory("import a.csv a.csv --json")
    assert (first["imported"], first["skipped"]) == (3, 1)
    assert (second["imported"], second["skipped"], second["known"]) == (0, 4, 3)
    assert "a.csv, row 4: Skipped." in memory.told
    assert "en-GB" in memory("list")


def test_a_refused_file_makes_no_memory(memory):
    for line in ("import a.csv absent.tmx", "import a.csv --from es"):
        with pytest.raises(InputError):
            memory(line)
    assert memory("list --json") == []


def test_export_of_everything_or_of_one_pair(memory, tmp_path):
    memory("import a.csv --memory Client")
    assert memory("export --memory Client -o all.tmx --json")[0]["exported"] == 3
    memory("export --memory Client -o pair.tsv --from de --to en")
    lines = (tmp_path / "pair.tsv").read_text().splitlines()
    assert [line.split("\t")[:2] for line in lines] == [
        ["de", "en-GB"],
        ["Ja", "Yes"],
        ["Ja", "Yes"],
    ]
    for line, cause in (("-o no.tmx", "are: Client"), ("--memory Client -o no.pdf", "End it in")):
        with pytest.raises(InputError, match=cause):
            memory(f"export {line}")
    assert not list(tmp_path.glob("no.*"))


def test_settings_cleaning_and_deleting(memory):
    memory("new Client --priority 2 --confidential")
    memory("import a.csv --memory Client")
    assert memory("deduplicate --memory Client --dry-run --json")[0]["removed"] == 0
    assert memory("deduplicate --memory Client --json")[0]["removed"] == 1
    sharing = Sharing(("Client",), "Client")
    preferences.save_profile("P", Profile("fr", sharing, "none", preferences.typography("fr")))
    memory("set Client --rename Old --penalty 5 --read-only")
    assert preferences.profile("P").sharing == Sharing(("Old",), "Old")
    (listed,) = memory("list --json")
    settings = {"priority": 2, "penalty": 5, "read_only": True, "confidential": True}
    assert listed == {"name": "Old", "units": 2, "languages": ["en-GB", "fr", "de"], **settings}
    for line, cause in (("import a.csv --memory Old", "read-only"), ("delete Old", "--yes")):
        with pytest.raises(InputError, match=cause):
            memory(line)
    memory("delete Old --yes")
    assert memory("list --json") == []


def test_a_project_gives_its_confirmed_segments_alone(memory, note, tmp_path):
    with closing(opening.start_project(opening.read(note, "en", "fr"))) as job:
        job.confirm(1, Text("Le groupe s’est réuni en mai."))
        job.type(2, Text("Les groupes"))
        job.share(Sharing(confidential=True))
    with pytest.raises(InputError, match="confidential"):
        memory(f"import '{job.path.name}'")
    memory("new Main --confidential")
    memory(f"import '{job.path.name}'")
    memory("export -o out.tmx")
    (unit,) = read_units(tmp_path / "out.tmx", print)
    assert (unit.document, unit.variants[0].neighbours) == (note.name, ("", "The panels agreed."))
