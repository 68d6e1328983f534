"""Running the programs that a build needs."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

SIGNER = "FOREWORD_SIGN"


def run(*command: object, cwd: Path | None = None, status: int = 0, **variables: str) -> str:
    """Returns what it printed. All goes through pipes, the only streams that Python has in Wine."""
    name, *arguments = map(str, command)
    if not (program := shutil.which(name)):
        sys.exit(f"{name} is not installed. docs/installers.md lists what each build needs.")
    done = subprocess.run(
        [program, *arguments],
        cwd=cwd,
        env=os.environ | variables,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode != status:
        sys.exit(f"{done.stdout}{done.stderr}\n{name} ended with exit code {done.returncode}.")
    return done.stdout


def sign(*paths: Path) -> None:
    """By the organization's own command, if it has named one. Each is signed in place."""
    if signer := shlex.split(os.environ.get(SIGNER, "")):
        for path in paths:
            run(*signer, path)


def check(is_so: object, claim: str, evidence: str = "") -> None:
    if not is_so:
        sys.exit(f"FAILED: {claim}\n{evidence}")
    print(f"ok: {claim}", flush=True)


def fresh(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
