import pytest

from assistant.store.library import Library
from cli.conftest import foreword  # noqa: F401


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened
