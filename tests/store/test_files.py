import json
import threading

import pytest

from assistant.model.errors import InputError
from assistant.model.typography import Typography
from assistant.store.files import replacing, write_file
from assistant.store.settings import Settings, load_settings, save_settings


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_file(path := tmp_path / "report.txt", b"old")
    with pytest.raises(InputError, match=r"report.txt cannot be written"), replacing(path) as part:
        part.write_bytes(b"half")
        raise OSError(28, "No space left on device")
    assert [(p, p.read_bytes()) for p in tmp_path.iterdir()] == [(path, b"old")]


def test_a_file_that_is_being_read_is_replaced_once_the_reader_is_done(tmp_path):
    """Only Windows has to wait."""
    write_file(path := tmp_path / "settings.json", b"old")
    (reader := threading.Timer(0.1, path.open("rb").close)).start()
    write_file(path, b"new")
    reader.join()
    assert path.read_bytes() == b"new"


def test_settings_start_empty_and_come_back(home):
    assert load_settings() == Settings()
    assert not home.exists()
    save_settings(
        chosen := Settings("fr", "t5-base", ["é.foreword"], {"fr": Typography(("«", "»"))})
    )
    assert load_settings() == chosen


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"version": 99}, "newer Foreword"),
        ([], "damaged"),
        ({"version": 1, "recent_projects": [5]}, "damaged"),
        ({"version": 1, "typography": {"fr": {"colour": "red"}}}, "damaged"),
    ],
)
def test_unusable_settings_are_named(home, content, message):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"settings.json .*{message}"):
        load_settings()
