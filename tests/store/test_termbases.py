import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.term import Entry, Term, Termbase, TermStatus
from assistant.store.library import Library
from assistant.store.termbases import Termbases, termbases
from assistant.terms.recognition import Recogniser

FULL = Entry(
    (
        Term("en-GB", "WTO", TermStatus.ADMITTED, True, True, "noun", "", "d", "c", "s", "n"),
        Term("fr", "'; DROP TABLE entries; \0 %", fields=(("register", "légal"), ("", ""))),
    ),
    True,
    "trade",
    "A body.",
    "Marrakesh",
    "A note\non two lines",
    (("id", "7"),),
)

# It prints how many are in after each batch, and goes on for ever.
IMPORTER = """
from itertools import count
from assistant.model.term import Entry, Term
from assistant.store.termbases import Termbases, termbases

termbases.BATCH = 200
entries = (Entry((Term("zh", f"词{n}"), Term("ja", f"語{n}"))) for n in count())
Termbases.open().add("Main", entries, lambda done: print(done, flush=True))
"""


@pytest.fixture
def store():
    with Termbases.open() as opened:
        yield opened


def entry(source, target="chose"):
    return Entry((Term("en", source), Term("fr", target)))


def sources(store, *where, **filters):
    return [one.entry.terms[0].text for one in store.read(list(store.ids(*where, **filters)))]


def tamper(home, script):
    with closing(sqlite3.connect(home / "termbases.sqlite")) as database:
        database.executescript(script)


def test_an_entry_comes_back_whole(store):
    store.add("Main", [FULL, entry("panel")])
    with Termbases.open() as other:
        assert [stored.entry for stored in other.entries("Main")] == [FULL, entry("panel")]
        assert other.languages() == {"fr": 2, "en": 1, "en-GB": 1}


def test_importing_again_adds_nothing_even_after_an_edit(store, monkeypatch):
    monkeypatch.setattr(termbases, "BATCH", 2)
    entries, steps = [*map(entry, "abcad")], []
    assert store.add("Main", entries, steps.append) == (4, 1)
    assert steps == [2, 4, 5]
    store.replace(next(store.ids()), entry("edited"))
    revision = store.revision()
    assert store.add("Main", [*entries, entry("edited")]) == (0, 6)
    assert store.revision() == revision
    assert sources(store) == ["edited", "b", "c", "d"]
    assert store.add("Other", entries) == (4, 1)


def test_deleting_leaves_the_rest_and_frees_no_id(store):
    store.add("Main", map(entry, "ab"))
    store.add("Other", [FULL])
    store.delete([2, 99])
    store.delete_termbase("Other")
    assert store.add("Main", map(entry, "ab")) == (1, 1)
    assert list(store.ids()) == [1, 4]
    assert (store.count("Main"), store.languages()) == (2, {"en": 2, "fr": 2})
    with pytest.raises(InputError, match="no longer"):
        store.replace(2, FULL)


def test_a_read_only_termbase_refuses_every_change(store):
    store.add("Main", [FULL])
    store.save(Termbase("Main", 3, read_only=True))
    for change in (
        lambda: store.add("Main", [entry("new")]),
        lambda: store.replace(1, entry("new")),
        lambda: store.delete([1]),
    ):
        with pytest.raises(InputError, match="“Main” is read-only"):
            change()
    assert [stored.entry for stored in store.entries()] == [FULL]


def test_names_are_checked(store):
    assert store.add("Main", []) == (0, 0)
    store.save(Termbase("Client", 2))
    store.rename("Main", "MAIN")
    for change, message in (
        (lambda: store.rename("Client", "main"), "already a termbase called “MAIN”"),
        (lambda: store.add(" ", [FULL]), "needs a name"),
        (lambda: store.delete_termbase("Gone"), "no termbase called"),
        (lambda: store.save(Termbase("Client", 10**30)), "priority"),
        (lambda: store.add("MAIN", [Entry(())]), "at least one term"),
        (lambda: store.add("MAIN", [entry("a"), entry("\ud800")]), "half a character"),
    ):
        with pytest.raises(InputError, match=message):
            change()
    assert store.termbases() == [Termbase("MAIN"), Termbase("Client", 2)]
    assert store.count() == 0


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("DUMP", ["anti-dumping duty"]),
        ("antidumping d", ["anti-dumping duty"]),
        ("etat", ["state"]),
        ("l'E\u0301tat", ["state"]),
        ("会", ["50% rule"]),
        ("%", ["50% rule"]),
        ("dutychose", []),
        (" ", ["anti-dumping duty", "state", "50% rule"]),
    ],
)
def test_browsing_finds_any_part_of_any_term(store, typed, expected):
    store.add(
        "Main", [entry("anti-dumping duty"), entry("state", "l’État"), entry("50% rule", "社会")]
    )
    store.add("Other", [entry("dump")])
    assert sources(store, "Main", containing=typed) == expected


def test_rejections_are_kept_by_language(store):
    store.reject("en-GB", ["last year", "same time", "last year"])
    store.unreject("en", ["same time"])
    with Termbases.open() as other:
        assert (other.rejected("en"), other.rejected("fr")) == ({"last year"}, set())


def test_keys_of_another_lemmatiser_are_made_again(store, home):
    store.add("Main", [entry("panel")])
    store.save(Termbase("Main", read_only=True))
    tamper(home, "UPDATE keys SET key = key || 'x'; UPDATE key_scheme SET name = 'older'")
    with Termbases.open() as again:
        assert Recogniser(again, LanguagePair("en", "fr")).find("Two panels")


def test_a_killed_import_leaves_whole_entries(store):
    with subprocess.Popen([sys.executable, "-c", IMPORTER], stdout=subprocess.PIPE) as importer:
        done = [int(importer.stdout.readline()) for _ in range(3)][-1]
        importer.kill()
    count = store.count()
    assert count == len(list(store.entries())) >= done
    hits = Recogniser(store, LanguagePair("zh", "ja")).find(f"词{count - 1}，词{count}")
    assert [hit.span.start for hit in hits] == [0]


def test_a_busy_memory_holds_no_term_up(store):
    with Library.open() as library:
        library.database.execute("BEGIN IMMEDIATE")
        assert store.add("Main", [FULL]) == (1, 0)


def test_a_newer_or_damaged_file_is_explained(home):
    Termbases.open().close()
    tamper(home, "PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer Foreword"):
        Termbases.open()
    (home / "termbases.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="import your termbases again"):
        Termbases.open()
