"""Fixtures and helpers for every test that needs a project."""

import multiprocessing
import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs
import pytest

from assistant.workflow import opening

__all__ = ["documents_folder", "letter", "open_job", "project", "public_folder"]

DUTIES = ("The duty rose.", "A duty is a tax.", "No duty was paid.", "Nothing else changed.")
_NOBODY = 65534


def stored(path):
    """Each segment's target and status, as another process would find them."""
    with closing(opening.borrow(path, None, None)) as job:
        return state(job)


def state(job):
    return [(s.target and s.target.plain, s.status) for s in job.segments]


def kill_worker():
    (worker,) = multiprocessing.active_children()
    worker.kill()
    worker.join()


@contextmanager
def read_only(folder):
    """For a `public_folder`. Permissions do not bind root, so it steps down meanwhile."""
    is_root = os.geteuid() == 0
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path in modes:
        path.chmod(0o555)
    if is_root:
        os.seteuid(_NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path, mode in modes.items():
            path.chmod(mode)


@pytest.fixture
def public_folder(monkeypatch):
    """Unlike `tmp_path`, any user can reach it. The library and the documents folder are in it."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch)).chmod(0o777)
        monkeypatch.setenv("FOREWORD_HOME", str(folder / "library"))
        monkeypatch.setattr(platformdirs, "user_documents_path", lambda: folder / "Documents")
        yield folder


@pytest.fixture
def open_job():
    """Opens projects for work, and closes them after the test."""
    jobs = []

    def open_(path):
        jobs.append(opening.open_project(path))
        return jobs[-1]

    yield open_
    for job in jobs:
        job.close()


@pytest.fixture(autouse=True)
def documents_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path / "Documents")
    return tmp_path / "Documents"


@pytest.fixture
def project(tmp_path):
    """Makes a project that was never opened, from lines of text or from a document."""

    def make(*lines, document=None, engine="none", target="fr"):
        if document is None:
            document = tmp_path / "notes.txt"
            document.write_text("\n".join(lines), encoding="utf-8")
        job = opening.start_project(opening.read(document, "en", target, lines=bool(lines)))
        job.draft_with(engine, job.typography)
        job.close()
        return job.path

    return make


@pytest.fixture
def letter(tmp_path):
    """A Word file whose first sentence has bold words, and which holds hidden text."""
    import docx

    document = docx.Document()
    paragraph = document.add_paragraph("The ")
    paragraph.add_run("import duty").bold = True
    paragraph.add_run(" rose in the spring.")
    document.add_paragraph("It fell again.").add_run(" Not for the client.").font.hidden = True
    document.save(tmp_path / "letter.docx")
    return tmp_path / "letter.docx"
