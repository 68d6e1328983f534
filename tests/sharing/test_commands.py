"""The commands, and the server's archive as they show it."""

import json
from dataclasses import replace

import pytest

from assistant.cli.main import main
from assistant.model.access import Right
from assistant.model.memory import Memory
from assistant.store.remotes import find_remote, save_remote
from assistant.workflow.sharing.glance import glance
from offices import OFFICIAL, OLD, QUOTED, TEAM, entry
from units import unit


@pytest.fixture
def foreword(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new.txt").write_text(f"{QUOTED}\nThe committee met twice in April.\n", "utf-8")

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(None, list(map(str, arguments)))
        printed, run.told = capfd.readouterr()
        assert ended.value.code == status, run.told
        return list(map(json.loads, printed.splitlines())) if "--json" in arguments else printed

    return run


DOCUMENT = ("new.txt", "--lines", "--from", "en", "--to", "fr", "--json")


def test_subscribing_working_offline_and_settling_a_conflict(foreword, office, ann):
    office.add("old")
    with office.terms() as store:
        store.add(TEAM, [entry("committee", "comité")])
    assert ("Old", 2) in [(o["name"], o["size"]) for o in foreword("sharing", "offers", "--json")]
    foreword("sharing", "subscribe", "Teem", status=2)
    assert "It offers: Reference documents, Old, Team" in foreword.told
    assert foreword("sharing", "subscribe", "team", "--json")[0]["received"] == 1
    foreword("sharing", "subscribe", TEAM, status=2)
    foreword("sharing", "subscribe", TEAM, "--termbase")
    assert foreword("terms", "find", *DOCUMENT)[0]["target"] == "comité"
    assert foreword("memory", "search", "of old", "--json")[0]["memory"] == TEAM
    ann.edit("old", "mine")
    office.edit("old", "theirs")
    with ann.offline():
        assert foreword("sharing", "sync", "--json", status=3)[0]["waiting"] == 1
        assert "Your changes are kept" in foreword.told
    assert "fr: mine" in foreword("sharing", "unsent")
    foreword("sharing", "sync")
    assert "has conflicts" in foreword.told
    [conflict] = foreword("sharing", "conflicts", "--json")
    foreword("sharing", "resolve", TEAM, conflict["number"], "--keep", "mine")
    foreword("sharing", "resolve", TEAM, conflict["number"], "--keep", "theirs", status=2)
    foreword("sharing", "sync")
    foreword("sharing", "unsubscribe", TEAM)
    assert ann.holds() == office.holds() == ["mine"]
    assert [held["kind"] for held in foreword("sharing", "status", "--json")] == ["termbase"]


def test_commands_run_on_the_live_server_reach_the_feed(foreword, office, ann, tmp_path):
    (tmp_path / "old.tsv").write_text("en\tfr\nYes\tOui\nYes\tOui\nNo\tNon\n", "utf-8")
    ann.subscribe()
    for command, held in ((("import", "old.tsv"), "Non Oui Oui"), (("deduplicate",), "Non Oui")):
        with office.here():
            foreword("memory", *command, "--memory", TEAM)
        foreword("sharing", "sync")
        assert ann.holds() == held.split()


def test_a_server_is_kept_only_once_it_has_answered(foreword, office, monkeypatch):
    monkeypatch.setenv("FOREWORD_KEY_ORG", "wrong")
    foreword("sharing", "connect", "org", office.url, "--inside", status=3)
    foreword("sharing", "offers", status=2)
    assert "Connect to one first" in foreword.told


def test_connecting_marks_no_host_as_inside_unasked(foreword, office, ann, requests_made):
    elsewhere = office.url.replace("127.0.0.1", "localhost")
    for name in ("new", "ann"):
        foreword("sharing", "connect", name, elsewhere, status=2)
        assert "--inside" in foreword.told
    assert not requests_made
    foreword("sharing", "connect", "ann", office.url)


def test_the_archive_pretranslates_and_is_counted_also_while_away(foreword, ann, tmp_path):
    def work(*options):
        drafted = foreword("translate", *DOCUMENT, "--engine", "copy", "-o", "o.txt", *options)
        return drafted[0]["target"], foreword("analyse", *DOCUMENT)[0]["bands"]["100"]["segments"]

    (tmp_path / "new.txt").write_text(OLD[0], "utf-8")
    assert work() == (OLD[0], 0)
    foreword("sharing", "archive", "on")
    assert work() == (OLD[1], 1)
    with ann.offline():
        assert work() == (OLD[1], 1)
    with ann.memory() as library:
        library.add("Own", [unit(OLD[0], "Deux séances en mars.")])
        library.add("Client", [unit("Tea", "Thé")])
    assert work()[0] == "Deux séances en mars."
    assert work("--memory", "Client")[0] == OLD[0]


def test_the_archive_is_searched_beside_the_library_once_asked_for(foreword, ann, requests_made):
    with ann.memory() as library:
        library.add("Main", [unit("The committee met twice in June.", "En juin.")])
    assert len(foreword("memory", "match", *DOCUMENT)[1]["matches"]) == 1
    assert not requests_made
    foreword("sharing", "archive", "on")
    found = foreword("memory", "match", *DOCUMENT)[1]["matches"]
    assert [(m["server"], m["target"]) for m in found] == [(None, "En juin."), ("ann", OLD[1])]
    hits = foreword("memory", "search", "committee", "--json")
    assert [(hit["server"], hit["target"]) for hit in hits] == [(None, "En juin."), ("ann", OLD[1])]
    assert len(foreword("memory", "search", "committee", "--limit", 1, "--json")) == 1
    [passage] = foreword("references", "find", *DOCUMENT, "-o", "lifted.html")
    assert (passage["server"], passage["translation"]) == ("ann", OFFICIAL)
    assert OFFICIAL in (ann.folder.parent / "lifted.html").read_text("utf-8")
    assert not foreword("references", "find", *DOCUMENT, "--exclude", "Steel")
    assert foreword("translate", *DOCUMENT, "--engine", "copy")[0]["target"] == OFFICIAL


def test_a_memory_that_is_copied_or_confidential_is_not_searched(foreword, office, ann):
    foreword("sharing", "archive", "on")
    office.add("comité")
    with office.memory() as library:
        library.save_memory(Memory("Old", confidential=True))
    office.grant("ann", memories=(Right("Old"), Right(TEAM)))
    assert foreword("memory", "search", "comité", "--in-target", "--json")[0]["server"] == "ann"
    ann.subscribe()
    assert [hit["server"] for hit in foreword("memory", "search", "comité", "--json")] == [None]
    assert foreword("references", "find", *DOCUMENT) == []
    assert "not searched" not in foreword.told


def test_while_the_server_is_away_commands_go_on_and_passages_stay(foreword, ann):
    foreword("sharing", "archive", "on")
    found = foreword("references", "find", *DOCUMENT)
    with ann.offline():
        assert foreword("references", "find", *DOCUMENT) == found != []
        assert not foreword("memory", "match", *DOCUMENT)[1]["matches"]
        assert "The archive of ann was not searched" in foreword.told


def test_a_confidential_project_asks_nothing(foreword, ann, project, open_job, requests_made):
    foreword("sharing", "archive", "on")
    job = open_job(project(QUOTED, OLD[0]))
    job.share(replace(job.sharing, confidential=True))
    job.close()
    assert not foreword("memory", "match", job.path, "--json")[1]["matches"]
    assert not foreword("references", "find", job.path, "--json")
    foreword("questions", job.path, "--engine", "copy")
    foreword("analyse", job.path)
    foreword("translate", *DOCUMENT, "--engine", "copy", "--confidential")
    for command in (("analyse",), ("references", "find"), ("questions", "--engine", "copy")):
        foreword(*command, *DOCUMENT, "--confidential")
    assert not requests_made


def test_a_sync_ends_the_rest_of_an_archive_that_was_away(foreword, office, ann):
    foreword("sharing", "archive", "on")
    ann.subscribe()
    with ann.offline():
        foreword("memory", "search", "committee")
        assert glance(True, sends=True, retries=False)[0].failures
        save_remote(replace(find_remote("ann"), url=office.url))
        assert not glance(True, sends=True, retries=False)[0].failures
        assert foreword("memory", "search", "committee", "--json")
