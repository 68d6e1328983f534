import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

FOREWORD = Path(sys.executable).with_name("foreword")


@pytest.fixture
def foreword(tmp_path):
    """Runs the installed command in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, **environment):
        done = subprocess.run(
            [FOREWORD, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        if "--json" in arguments:
            done.records = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "note é.txt"
    path.write_text("The panel met in May. The panels agreed.\n", encoding="utf-8")
    return path
