"""A machine-wide settings file, which this process and those that it starts all read."""

import pytest

__all__ = ["preset"]


@pytest.fixture
def preset(tmp_path, monkeypatch):
    path = tmp_path / "machine" / "settings.toml"
    path.parent.mkdir()

    def write(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        monkeypatch.setenv("FOREWORD_SETTINGS", str(path))
        return path

    return write
