"""Public test data, which is kept beside the checkout because some of it may not be shipped."""

from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "shared" / "data"

needs_corpora = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")
