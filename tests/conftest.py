import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test downloads another model, nor drafts with one that its user has installed.
os.environ["FOREWORD_MODELS"] = "t5-small,t5-base"

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty library, so that no test sees or changes the user's."""
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "library"))
    return tmp_path / "library"


@pytest.fixture(scope="session")
def model():
    """The real t5-small, downloaded on the first run."""
    from assistant.mt.catalogue import find_model
    from assistant.mt.installing import install_model

    found = find_model("t5-small")
    if not found.is_installed:
        install_model(found, None, lambda done, total: None)
    return found
