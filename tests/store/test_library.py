import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assistant.model.errors import InputError
from assistant.model.memory import Memory, Neighbours, Unit, Variant
from assistant.model.text import Tag, TagKind, Text
from assistant.store.library import Library, importing
from units import unit


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


def sources(library, *memory, **filters):
    return [stored.unit.variants[0].text.plain for stored in library.units(*memory, **filters)]


def test_a_unit_comes_back_as_it_went_in(library):
    bold = (Tag(1, TagKind.OPEN, 0, "bold"), Tag(1, TagKind.CLOSE, 4, "bold"))
    variants = (
        Variant("en-GB", Text("Duty\0 free", bold), Neighbours("", "Next"), "<tuv/>"),
        Variant("en-US", Text("007")),
        Variant("zh", Text("免税")),
    )
    fields = (("client", "WTO"), ("client", "ITC"))
    full = Unit(variants, "12", "0042", "2024-05-31T09:30:00Z", fields, "<tu/>")
    library.add("Main", [full])
    library.set_header("Main", "<header/>")
    with Library.open() as again:
        assert [(stored.memory, stored.unit) for stored in again.units()] == [("Main", full)]
        assert again.languages() == {"en-GB": 1, "en-US": 1, "zh": 1}
        assert again.header("Main") == "<header/>"


def test_importing_twice_adds_nothing_but_recurring_sentences_keep_their_places(library):
    first = [unit(text, document="a") for text in ("Yes.", "Why?", "Yes.")]
    both = [*first, unit("Yes.", document="b")]
    assert library.add("Main", first) == (3, 0)
    assert library.add("Main", both) == (1, 3)
    assert library.add("Main", both) == (0, 4)
    assert library.add("Other", first) == (3, 0)
    assert sources(library, "Main", document="a") == ["Yes.", "Why?", "Yes."]
    library.delete(library.duplicates("Main"))
    assert sources(library, "Main") == ["Why?", "Yes."]
    assert library.count("Main") == 2


def test_an_edit_keeps_its_place_and_neither_version_is_imported_again(library):
    library.add("Main", [unit("One"), unit("Tow"), unit("Three")])
    library.replace(next(library.ids(containing="tow")), unit("Two"))
    assert library.add("Main", [unit("Tow"), unit("Two")]) == (0, 2)
    assert sources(library) == ["One", "Two", "Three"]
    assert sources(library, containing="tow") == []


def test_confirming_again_replaces_and_forgetting_removes(library):
    with Library.open() as other:
        before = other.revision()
        library.keep("Main", "job/1", unit("First"))
        library.keep("Main", "job/1", unit("Second"))
        assert sources(other) == ["Second"]
        assert other.revision() > before
        library.forget("job/1")
        library.forget("job/1")
        assert (sources(other), other.count("Main"), other.languages()) == ([], 0, {})


@pytest.mark.parametrize(
    ("typed", "found"),
    [("CAFE", [0]), ("the ca", [0]), ("关税", [1]), ("税关", []), ('" OR *', []), ("fr", [])],
)
def test_a_filter_is_text(library, typed, found):
    texts = ["The café", "征收关税。"]
    library.add("Main", [unit(text, text) for text in texts])
    assert sources(library, containing=typed) == [texts[index] for index in found]


def test_a_read_only_memory_refuses_every_change(library):
    library.keep("Main", "key", unit("Kept"))
    library.save_memory(Memory("Main", read_only=True))
    [id] = library.ids()
    for change in (
        lambda: library.add("Main", [unit("New")]),
        lambda: library.keep("Main", "key", unit("New")),
        lambda: library.replace(id, unit("New")),
        lambda: library.delete([id]),
    ):
        with pytest.raises(InputError, match="read-only"):
            change()
    library.forget("key")
    assert sources(library) == ["Kept"]


def test_memories_are_renamed_and_deleted(library):
    library.save_memory(Memory("Old", 2, 5, confidential=True))
    library.add("Old", [unit("One")])
    library.add("Other", [unit("Two")])
    with pytest.raises(InputError, match="already"):
        library.rename_memory("Old", "Other")
    library.rename_memory("Old", "New")
    library.delete_memory("Other")
    assert library.memories() == [Memory("New", 2, 5, confidential=True)]
    assert (sources(library), sources(library, containing="two")) == (["One"], [])


def test_an_import_that_fails_is_finished_by_the_next(library, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_UNITS", 2)
    units = [unit(text) for text in "aabab"]
    with pytest.raises(InputError, match="half a character"):
        library.add("Main", [*units[:3], unit("\ud800")])
    assert library.add("Main", units) == (3, 2)
    assert sources(library) == list("aabab")


ENDLESS_IMPORT = """
from itertools import count
from assistant.store.library import Library
from units import unit
units = (unit(f"Sentence {number}") for number in count())
Library.open().add("Big", units, lambda done: print(done, flush=True))
"""


def test_confirming_works_during_an_import_and_killing_it_leaves_the_library_whole(library):
    command, tests = [sys.executable, "-c", ENDLESS_IMPORT], Path(__file__).parents[1]
    with subprocess.Popen(command, cwd=tests, stdout=subprocess.PIPE) as process:
        try:
            for number in range(3):
                assert process.stdout.readline()
                library.keep("Main", str(number), unit("Confirmed"))
        finally:
            process.kill()
    stored = sources(library, "Big")
    assert stored == [f"Sentence {number}" for number in range(library.count("Big"))]
    assert sources(library, containing="sentence") == stored
    assert library.count("Main") == 3
    assert library.select("PRAGMA integrity_check") == [("ok",)]


def test_a_newer_or_damaged_library_is_refused_and_left_alone(home):
    with Library.open() as library:
        library.add("Main", [unit(f"Sentence {number}") for number in range(500)])
    path = home / "library.sqlite"
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    for data, message in (
        (path.read_bytes(), "newer Foreword"),
        (b"not a database" * 99, "damaged"),
        (whole[:32768] + b"\xff" * (len(whole) - 32768), "damaged"),
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match=message), Library.open() as library:
            sources(library)
        assert path.read_bytes() == data
