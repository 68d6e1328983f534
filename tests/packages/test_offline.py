import json
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from assistant.model.question import Answer
from assistant.mt.catalogue import all_models, own_model
from assistant.mt.installing import install_model
from assistant.workflow import batch
from marians import TOY, use_cache
from packages.parties import LINES, all_bytes, opened, send

WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net"]


def test_the_whole_job_with_no_network_and_no_model(model, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*WITHOUT_NETWORK, "true"]).returncode:
        pytest.skip("this system does not permit a network namespace")
    command = [*WITHOUT_NETWORK, sys.executable, Path(__file__).with_name("whole_job.py")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["opened"]["engine"] == "packaged"
    assert next(q for q in seen["questions"] if q["source"] == "single window")["candidates"]
    first, second, third, last = (tmp_path / "job.fr.txt").read_text("utf-8").splitlines()
    assert first.startswith("L’espace unifié ")
    assert "l’espace unifié" in second
    assert "taux consolidé" in third
    assert last == "Fin du rapport."
    counts = [(line["band"], line["confirmed"]) for line in seen["returned"]["statement"]]
    assert counts == [("100", 4), ("new", 16)]
    assert [record["change"] for record in seen["imported"]] == [*["changed"] * 4, "answer"]
    assert seen["again"] == []
    kept = all_bytes(tmp_path / "freelancer-library")
    assert not any(word in kept for word in (b"Traders", b"espace", b"consolid", b"rapport"))


def test_the_packaged_model_drafts_for_its_project_alone(model, project, tmp_path, monkeypatch):
    (package,) = send(project(LINES[3], engine=model.name), with_model=True)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    with opened(package) as job:
        assert job.engine.startswith("t5-small+")
        assert job.is_drafted(1)
        job.answer(Answer("single window", "portail"))
        batch.draft(job, lambda *_: None)
        assert "portail" in job.segment(1).target.plain
    assert not any(other.is_installed for other in all_models())


def test_a_marian_model_travels_too(project, tmp_path, monkeypatch):
    use_cache(monkeypatch, tmp_path / "office")
    install_model(own_model("ours", ["en"], ["fr"]), TOY, lambda *_: None)
    (package,) = send(project(LINES[3], engine="ours"), with_model=True)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    with opened(package) as job:
        job.answer(Answer("single window", "portail"))
        batch.draft(job, lambda *_: None)
        assert job.engine.startswith("ours+")
        assert "portail" in job.segment(1).target.plain
