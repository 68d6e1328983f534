import json
import os
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from assistant.model.access import Token
from assistant.model.errors import InputError
from assistant.model.sharing import OtherHistory
from assistant.store.backup.file import MANIFEST
from assistant.store.library import Library
from assistant.store.presence import UNFINISHED
from assistant.store.settings import Settings, load_settings, save_settings
from assistant.store.sharing import feed
from assistant.store.sharing.shelves import UnitShelf
from assistant.store.tokens import Tokens
from assistant.workflow.backup import back_up, restore
from assistant.workflow.presence import using_library
from assistant.workflow.serving.tokens import add_token, revoke_token
from offices import FOREWORD, Place
from server.stock import stock_library
from servers import Client
from units import unit

OWN = ["dictionaries/fr.txt", "deliveries/ab12.1", "segmentation.srx", "window.ini", "scale.json"]
CACHED = ["indexes/en/1.part1", "lexicons/en_fr.2.npz", "archives/a-b.v1.json", "engines.lock"]


@pytest.fixture
def place(home):
    stock_library()
    save_settings(Settings(user_name="Amélie"))
    for name in (*OWN, *CACHED):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(name)
    (place := Place(home)).add("before")
    return place


@pytest.fixture
def backup(place, tmp_path):
    back_up(path := tmp_path / "monday.fwbackup")
    place.add("since")
    return path


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != "in-use.lock")
    return {path: path.read_bytes() for path in found}


def test_a_new_machine_gets_all_but_the_caches(backup, tmp_path):
    other = Place(tmp_path / "other")
    with other.here():
        assert restore(backup).set_aside is None
        assert load_settings().user_name == "Amélie"
    assert other.holds() == ["before"]
    with other.terms() as store:
        assert {termbase.name for termbase in store.termbases()} == {"Legal", "Main"}
    assert [(other.folder / name).read_text() for name in OWN] == OWN
    assert not any((other.folder / name).exists() for name in CACHED)
    assert os.name != "posix" or not backup.stat().st_mode & 0o077


def test_the_present_library_is_set_aside_whole(place, backup, home):
    (home / "notes.docx").write_text("mine")
    aside = restore(backup).set_aside
    assert (place.holds(), Place(aside).holds()) == (["before"], ["before", "since"])
    assert (home / "notes.docx").exists()
    assert not (home / "indexes").exists()
    assert restore(backup).set_aside != aside
    assert Place(aside).holds() == ["before", "since"]


def test_a_damaged_library_can_be_restored_but_not_backed_up(place, backup, home):
    sound, store = backup.read_bytes(), home / "library.sqlite"
    store.write_bytes(store.read_bytes()[:40_000].ljust(store.stat().st_size, b"?"))
    with pytest.raises(InputError, match=r"library\.sqlite cannot be copied"):
        back_up(backup)
    assert backup.read_bytes() == sound
    assert {path.name for path in backup.parent.iterdir()} == {backup.name, home.name}
    restore(backup)
    assert place.holds() == ["before"]


def test_a_store_is_copied_as_it_stood_while_it_is_written(place, tmp_path):
    with place.memory() as library:
        library.add("Big", [unit(f"{n} " + "word " * 200) for n in range(17_000)])
    writes = []

    def write(done, total):
        writer = threading.Thread(target=place.add, args=(f"during {len(writes)}",))
        writer.start(), writer.join(), writes.append(done)

    back_up(tmp_path / "b", write)
    assert len(place.holds()) == len(writes) + 1 > 8
    restore(tmp_path / "b")
    assert place.holds() == ["before"]
    with place.memory() as library:
        assert library.count("Big") == 17_000


def test_the_change_feed_notices(place, backup):
    with closing(UnitShelf.open()) as shelf:
        seen = feed.moment(shelf)
    restore(backup)
    place.add("another history")
    with closing(UnitShelf.open()) as shelf, pytest.raises(OtherHistory):
        feed.check_history(shelf, seen)


def test_a_token_that_was_revoked_since_stays_revoked(tmp_path):
    kept, gone = (add_token(Token(name))[1] for name in ("kept", "gone"))
    back_up(tmp_path / "b")
    revoke_token("gone")
    restore(tmp_path / "b")
    with Tokens.open() as store:
        assert (store.by_secret(kept).name, store.by_secret(gone)) == ("kept", None)


def rewritten(path, change, **stated):
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    manifest, members = json.loads(members.pop(MANIFEST)), members | change(members)
    manifest["files"] = {name: len(data) for name, data in members.items()}
    with ZipFile(path, "w") as new:
        for name, data in (members | {MANIFEST: json.dumps(manifest | stated)}).items():
            new.writestr(name, data)


def newer_store(members):
    data = members["library.sqlite"]
    return {"library.sqlite": data[:60] + (99).to_bytes(4) + data[64:]}


def overwritten(path, mark, offset, count):
    data = bytearray(path.read_bytes())
    at = data.index(mark) + offset
    data[at : at + count] = b"?" * count
    path.write_bytes(data)


SPOILED = {
    "is damaged": [
        lambda path: overwritten(path, b"library.sqlite", 200, 40),
        lambda path: overwritten(path, b"PK\5\6", 18, 1),  # where the directory is said to start
        lambda path: rewritten(path, lambda _: {}, files={"library.sqlite": 1}),
        lambda path: rewritten(path, lambda _: {}, version="one"),
        lambda path: rewritten(path, lambda _: {"library.sqlite": b"text" * 100}),
        lambda path: rewritten(path, lambda old: {"library.sqlite": old["termbases.sqlite"]}),
        *(
            lambda path, name=name: rewritten(path, lambda _: {name: b"{}"})
            for name in ("../a.json", "dictionaries/../../a.json", "..\\a.json", "a.py")
        ),
        lambda path: rewritten(path, lambda _: {str(path.with_name("a.json")): b"{}"}),
    ],
    "not a Foreword backup": [
        lambda path: path.write_bytes(path.read_bytes()[:-200]),
        lambda path: path.write_bytes(b""),
        lambda path: ZipFile(path, "w").close(),
    ],
    "newer Foreword": [
        lambda path: rewritten(path, lambda _: {}, version=2),
        lambda path: rewritten(path, newer_store),
        lambda path: rewritten(path, lambda _: {"settings.json": b'{"version": 9}'}),
    ],
    "cannot be read": [Path.unlink],
}


def test_a_bad_backup_is_refused_and_nothing_changes(backup, tmp_path):
    sound = backup.read_bytes()
    for message, ways in SPOILED.items():
        for spoil in ways:
            backup.write_bytes(sound)
            spoil(backup)
            before = files(tmp_path)
            with pytest.raises(InputError, match=message):
                restore(backup)
            assert files(tmp_path) == before


def test_a_failure_half_way_puts_everything_back(backup, home, monkeypatch):
    before, rename = files(home), Path.rename

    def failing(source, target):
        if source.name == "termbases.sqlite" and source.parent.name.endswith(".part"):
            raise PermissionError(13, "Permission denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(InputError, match="is as it was"):
        restore(backup)
    assert files(home) == before


def test_nothing_starts_during_a_restore_or_after_half_of_one(backup, home):
    def start(*_):
        with pytest.raises(InputError, match="being restored"), using_library():
            pass

    (home / UNFINISHED).touch()
    with pytest.raises(InputError, match="interrupted"), using_library():
        pass
    restore(backup, start)
    with using_library():
        pass


@pytest.mark.parametrize("user", [using_library, Library.open], ids=["window", "command"])
def test_no_restore_runs_under_a_user(place, backup, user):
    with user(), pytest.raises(InputError, match="in use"):
        restore(backup)
    assert place.holds() == ["before", "since"]


def test_a_backup_replaces_only_a_backup(backup, home, tmp_path):
    back_up(backup)
    (report := tmp_path / "report.docx").write_text("mine")
    for path in (report, tmp_path, home / "new.json", tmp_path / "nowhere" / "b"):
        with pytest.raises(InputError):
            back_up(path)
    assert report.read_text() == "mine"
    with Place(tmp_path / "mistyped").here(), pytest.raises(InputError, match="no library"):
        back_up(backup)


def test_a_live_server_is_backed_up_and_restored_once_it_is_dead(place, tmp_path, home):
    def run(*arguments):
        return subprocess.run([FOREWORD, *arguments], capture_output=True, text=True, cwd=tmp_path)

    secret = add_token(Token("Ann"))[1]
    command = [FOREWORD, "serve", "--engine", "none", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert Client(server.stderr.readline().split()[2], secret).get("/v1/memories").ok
            assert "tokens.sqlite" in json.loads(run("backup", "-o", "b", "--json").stdout)["files"]
            place.add("since")
            refused = run("restore", "b")
            assert (refused.returncode, "Stop its server" in refused.stderr) == (2, True)
        finally:
            server.kill()
    aside = Path(json.loads(run("restore", "b", "--wait", "60", "--json").stdout)["set_aside"])
    assert (place.holds(), Place(aside).holds()) == (["before"], ["before", "since"])
    with closing(sqlite3.connect(home / "library.sqlite")) as restored:
        assert restored.execute("PRAGMA journal_mode").fetchone() == ("wal",)
