import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from assistant.memory.matching import Matcher
from assistant.model.errors import InputError
from assistant.model.memory import Memory, Neighbours, Unit, Variant
from assistant.model.remote import Away, Refused
from assistant.model.sharing import LARGEST_ITEM, Hindrance, Sort
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.text import Tag, TagKind, Text
from assistant.remote.connection import Connection
from assistant.store.sharing import feed
from assistant.store.sharing.shelves import open_shelf
from assistant.workflow import library as memories
from assistant.workflow.sharing import exchange, standing, subscribing, syncing
from offices import TEAM, entry
from units import EN_FR, unit


@contextmanager
def broken(route, *, arrives, after=0):
    """The connection breaks at a request to that route, before or after the server has it."""
    request, lost, passed = Connection.request, [], []

    def breaking(self, method, path="", **arguments):
        if path.endswith(route) and len(passed) >= after:
            lost.append(lambda: request(self, method, path, **arguments))
            if arrives:
                lost[-1]()
            raise Away("The connection broke.")
        passed.extend([path] * path.endswith(route))
        return request(self, method, path, **arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Connection, "request", breaking)
        yield lost


def test_a_replica_has_all_that_the_units_say_and_matches_in_context(office, ann):
    tagged = Text("See 東京", (Tag(1, TagKind.OBJECT, 4, "footnote"),))
    variants = (Variant("en-GB", tagged, Neighbours("a", ""), "<x/>"), Variant("ja", Text("東京")))
    rich = Unit(variants, "Doc", "Zoé", "2024-05-31T09:30:00Z", (("k", "1"), ("k", "2")), "<n/>")
    with office.memory() as library:
        library.add(TEAM, [*(unit(text, document="D") for text in ("One", "Two", "Two")), rich])
    ann.subscribe()
    assert [s.unit for s in ann.units()] == [s.unit for s in office.units()]
    with ann.memory() as library:
        [match] = Matcher(library, EN_FR).matches(Text("Two"), Neighbours("One", "Two"))
    assert (match.score, match.memory) == (101, TEAM)


def test_terms_travel_both_ways_whole(office, ann, bob):
    term = Term("fr", "panel", TermStatus.FORBIDDEN, True, True, "noun", fields=(("a", "b"),))
    rich = Entry((Term("en", "panel"), term), True, "law", fields=(("c", "d"),))
    ann.subscribe(Sort.TERMBASE)
    bob.subscribe(Sort.TERMBASE)
    with ann.terms() as store:
        store.add(TEAM, [rich, entry("duty", "droit"), entry("tax", "taxe")])
    ann.sync()
    with office.terms() as store:
        _, duty, tax = store.ids(TEAM)
        store.replace(duty, entry("duty", "droit de douane"))
        store.delete([tax])
    for desk in (ann, bob):
        desk.sync()
        assert desk.entries() == office.entries() == [rich, entry("duty", "droit de douane")]


def test_a_first_copy_resumes_and_takes_up_what_changed_meanwhile(office, ann, monkeypatch):
    monkeypatch.setattr(exchange, "PAGE", 2)
    office.add(*"abcdefg")
    subscribing.subscribe(None, subscribing.offer_named(None, Sort.MEMORY, "team"))
    with broken("/changes", arrives=True, after=2):
        assert ann.sync(fails=True).is_away
    assert (ann.holds(), ann.state().is_copying) == (list("abcd"), True)
    for old in "abf":
        office.edit(old, old.upper())
    office.delete("c")
    office.delete("g")
    assert ann.sync().received == {(Sort.MEMORY, TEAM): 5}
    assert ann.holds() == office.holds() == list("ABFde")


def test_a_page_of_long_units_ends_early(office, monkeypatch):
    monkeypatch.setattr(feed, "PAGE_CHARACTERS", 100)
    office.add(*map(str, range(300)))
    with open_shelf(Sort.MEMORY, office.folder) as shelf:
        first = feed.read(shelf, shelf.find(TEAM), None, None, 1000)
        second = feed.read(shelf, shelf.find(TEAM), first.cursor, first.moment, 1000)
    assert [(len(p.items), p.is_last) for p in (first, second)] == [(200, False), (100, True)]


def test_an_idle_sync_is_one_request_and_writes_nothing(office, ann, requests_made):
    office.add("a")
    ann.subscribe()
    ann.subscribe(Sort.TERMBASE)
    requests_made.clear()
    with ann.memory() as library:
        before = library.select("PRAGMA data_version")
        ann.sync()
        assert library.select("PRAGMA data_version") == before
    assert [path for path, _ in requests_made] == ["/v1/sharing/offers"]


def test_work_done_offline_is_sent_as_it_finally_stands(office, ann):
    ann.subscribe()
    with ann.offline(), ann.memory() as library:
        for target in ("first", "second", "third"):
            library.keep(TEAM, "segment 1", unit("source", target))
        library.keep(TEAM, "segment 2", unit("source", "undone"))
        library.forget("segment 2")
        assert ann.sync(fails=True).is_away
        assert ann.state().waiting == 1
    ann.sync()
    assert (office.holds(), ann.state().waiting) == (["third"], 0)


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("then", ["nothing", "edit", "delete"])
def test_a_contribution_without_an_answer_counts_once(office, ann, arrives, then):
    office.add("kept", "old", "gone")
    ann.subscribe()
    ann.add("new")
    ann.edit("old", "edited")
    ann.delete("gone")
    with broken("/contributions", arrives=arrives) as lost:
        ann.sync(fails=True)
    expected = {
        "nothing": ["edited", "kept", "new"],
        "edit": ["E", "N", "kept"],
        "delete": ["kept"],
    }
    for target in ("new", "edited") * (then != "nothing"):
        ann.edit(target, target[0].upper()) if then == "edit" else ann.delete(target)
    ann.sync()
    with pytest.raises(Refused, match="called off"):
        lost[0]()  # it turns up after all
    assert ann.holds() == office.holds() == expected[then]
    assert not ann.conflicts()


def test_a_request_that_is_repeated_gets_the_same_receipts(office, ann):
    ann.subscribe()
    ann.add("a")
    with broken("/contributions", arrives=False) as lost:
        ann.sync(fails=True)
    assert lost[0]().json()["receipts"] == lost[0]().json()["receipts"]
    assert office.holds() == ["a"]


def test_a_client_killed_after_its_receipts_still_hears_what_came_before(office, ann):
    ann.subscribe()
    ann.add("mine")
    request = Connection.request

    def interleaved(self, method, path="", **arguments):
        if path.endswith("/contributions"):
            office.add("theirs")
        return request(self, method, path, **arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Connection, "request", interleaved)
        with broken("/changes", arrives=False):
            ann.sync(fails=True)
    ann.sync()
    assert ann.holds() == ["mine", "theirs"]


def test_a_desktop_put_back_from_its_backup_doubles_nothing(office, ann):
    ann.subscribe()
    ann.add("a", "b")
    backup = ann.backup()
    ann.sync()
    office.delete("b")
    ann.restore(backup)
    ann.sync()
    assert ann.holds() == office.holds() == ["a"]


@pytest.mark.parametrize(
    ("mine", "theirs", "kept", "shown"),
    [
        ("mine", "theirs", ["mine", "theirs"], [(True, True)]),
        ("mine", None, ["mine"], [(True, False)]),
        (None, "theirs", ["theirs"], [(False, True)]),
        ("same", "same", ["same"], []),
        (None, None, [], []),
    ],
)
def test_changes_that_cross_keep_both_versions(office, ann, bob, mine, theirs, kept, shown):
    office.add("old")
    for desk, new in ((ann, mine), (bob, theirs)):
        desk.subscribe()
        desk.edit("old", new) if new else desk.delete("old")
    for desk in (bob, ann, bob):
        desk.sync()
    assert ann.holds() == bob.holds() == office.holds() == kept
    assert [(bool(c.mine), bool(c.theirs)) for c in ann.conflicts()] == shown


@pytest.mark.parametrize("kept", [["mine"], ["theirs"], ["mine", "theirs"]])
def test_a_change_overtaken_on_its_way_is_a_conflict_to_settle(office, ann, kept, monkeypatch):
    office.add("old")
    ann.subscribe()
    ann.edit("old", "mine")
    request = Connection.request

    def overtaken(self, method, path="", **arguments):
        if path.endswith("/contributions") and "old" in office.holds():
            office.edit("old", "theirs")
        return request(self, method, path, **arguments)

    monkeypatch.setattr(Connection, "request", overtaken)
    ann.sync()
    [conflict] = ann.conflicts()
    assert (conflict.mine, conflict.theirs) == ("en: of old\nfr: mine", "en: of old\nfr: theirs")
    standing.resolve(*conflict[:3], keep_mine="mine" in kept, keep_theirs="theirs" in kept)
    ann.sync()
    assert (ann.holds(), office.holds(), ann.conflicts()) == (kept, kept, [])


def test_confirming_again_spares_what_a_colleague_made_of_the_segment(office, ann):
    ann.subscribe()
    with ann.memory() as library:
        library.keep(TEAM, "key", unit("source", "first"))
        ann.sync()
        office.edit("first", "revised")
        ann.sync()
        library.keep(TEAM, "key", unit("source", "second"))
        ann.sync()
        assert (office.holds(), len(ann.conflicts())) == (["revised", "second"], 1)
        library.forget("key")  # as when its project is made confidential
    ann.sync()
    assert office.holds() == []


def test_a_restored_server_gets_back_once_what_it_lost(office, ann, bob):
    office.add("same", "twin", "twin", "before", "deleted")
    backup = office.backup()
    ann.subscribe()
    ann.add("contributed")
    ann.edit("before", "after")
    ann.delete("deleted")
    ann.sync()
    office.add("imported")
    bob.subscribe()
    ann.sync()
    bob.edit("same", "unsent")
    office.restore(backup)
    office.add("since")  # under an id that the replicas know for another unit
    with broken("/contributions", arrives=False):
        ann.sync(fails=True)  # so that both have the same to send back
        bob.sync(fails=True)
    for desk in (ann, bob, ann):
        desk.sync()
    expected = "after before contributed deleted imported since twin twin unsent"
    assert ann.holds() == bob.holds() == office.holds() == expected.split()
    assert ann.state().restored
    assert [(c.mine[-5:], c.theirs[-6:]) for c in ann.conflicts()] == [("after", "before")]


def test_a_restore_between_a_receipt_and_the_next_page_is_noticed(office, ann):
    ann.subscribe()
    backup = office.backup()
    ann.add("a")
    with broken("/changes", arrives=False):
        ann.sync(fails=True)
    office.restore(backup)
    ann.sync()
    assert ann.holds() == office.holds() == ["a"]


def test_a_replaced_server_takes_nothing_away(office, ann, bob):
    with office.terms() as store:
        store.add(TEAM, [entry("duty", "droit")])
    office.add("a")
    ann.subscribe()
    ann.subscribe(Sort.TERMBASE)
    with bob.memory(), bob.terms() as store:
        store.add(TEAM, [entry("tax", "taxe")])
    office.restore(bob.backup())
    ann.sync()
    assert (ann.holds(), ann.state().hindrance) == (["a"], Hindrance.WITHDRAWN)
    assert sorted(ann.entries()) == sorted(office.entries())
    assert len(office.entries()) == 2


def test_a_memory_is_followed_when_renamed_and_when_made_again(office, ann):
    office.add("a")
    ann.subscribe()
    with office.memory() as library:
        library.rename_memory(TEAM, "Section")
        library.add("Section", [unit("b", "b")])
        office.add("other")
        ann.sync()
        assert (ann.holds(), ann.state().remote_name) == (["a", "b"], "Section")
        library.delete_memory("Section")
        library.add("Section", [unit("c", "c")])
    ann.sync()
    assert ann.holds() == ["c"]


def test_merging_sends_only_what_the_server_lacks(office, ann):
    office.add("both")
    ann.add("both")
    ann.add("mine")
    with pytest.raises(InputError, match="merge"):
        subscribing.subscribe(None, subscribing.offer_named(None, Sort.MEMORY, TEAM), TEAM)
    ann.subscribe(merge=True)
    assert ann.holds() == office.holds() == ["both", "mine"]


def test_the_default_memory_is_not_shared_unasked(office, ann):
    with office.memory() as library:
        library.save_memory(Memory("Main"))
    assert ann.subscribe(name="Main") == "Main (ann)"


def test_deleting_a_replica_deletes_nothing_on_the_server_nor_unsent_work(office, ann):
    office.add("a")
    ann.subscribe()
    ann.add("b")
    with pytest.raises(InputError, match="has not got"):
        memories.delete_memory(TEAM)
    ann.sync()
    memories.delete_memory(TEAM)
    ann.sync()
    assert (office.holds(), standing.subscriptions()) == (["a", "b"], [])


def test_an_oversized_unit_is_kept_and_holds_up_no_other(office, ann):
    ann.subscribe()
    ann.add("x" * LARGEST_ITEM, "small")
    ann.sync()
    assert (office.holds(), len(ann.holds()), ann.state().refused) == (["small"], 2, 1)
    assert "larger" in standing.all_unsent()[0].refusal


def test_a_brief_sync_leaves_long_work_and_waits_for_no_other(office, ann):
    office.add(*map(str, range(exchange.BRIEF + 1)))
    subscribing.subscribe(None, subscribing.offer_named(None, Sort.MEMORY, TEAM))
    assert syncing.sync(brief=True).is_cut_short
    with syncing._turn(0), pytest.raises(syncing.Busy):
        syncing.sync(brief=True)
    assert not syncing.sync(brief=True).is_cut_short
    assert ann.holds() == office.holds()


def test_a_library_of_version_1_is_upgraded_and_can_be_shared(office, ann):
    ann.add("old")
    with ann.terms() as store:
        store.add(TEAM, [entry("duty", "droit")])
    downgrades = {
        "library": "ALTER TABLE memories DROP uid; ALTER TABLE changes DROP memory;",
        "termbases": "ALTER TABLE termbases DROP uid; DROP TABLE changes;"
        "CREATE TABLE changes (revision INTEGER PRIMARY KEY); INSERT INTO changes VALUES (7);",
    }
    for name, script in downgrades.items():
        tables = ("subscriptions", "links", "outbox", "conflicts", "receipts")
        with closing(sqlite3.connect(ann.folder / f"{name}.sqlite")) as database:
            drops = "".join(f"DROP TABLE {table};" for table in tables)
            database.executescript(f"{script} {drops} PRAGMA user_version = 1;")
    with ann.terms() as store:
        assert store.revision() == 7
    ann.subscribe(merge=True)
    ann.subscribe(Sort.TERMBASE, merge=True)
    assert (office.holds(), office.entries()) == (["old"], [entry("duty", "droit")])


@pytest.mark.skipif(sys.platform == "win32", reason="it forks, and kills a process group")
def test_killing_the_server_or_a_client_loses_and_doubles_nothing():
    script = Path(__file__).parents[2] / "benchmarks/sharing_kills.py"
    found = json.loads(subprocess.check_output([sys.executable, script, "3", "1"]))
    assert sum(found["kills"].values()) == 3
    assert (found["lost"], found["doubled or undeleted"]) == (0, 0)
