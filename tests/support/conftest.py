import pytest

from cli.conftest import foreword, note  # noqa: F401
from presets import *  # noqa: F403


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    """The doctor would try the user's own."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
