"""Against a real llama.cpp. Name any chat model's GGUF file in FOREWORD_TEST_GGUF to run it."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import replace

import pytest

from assistant.language.typography import default_typography
from assistant.model.draft import Constraint
from assistant.model.remote import Away, Clearance, Refused, RemoteEngine
from assistant.model.text import Span
from assistant.mt.engine import Request
from assistant.workflow.engines import registry
from assistant.workflow.engines.opening import drafter_for
from units import EN_FR

MODEL = os.environ.get("FOREWORD_TEST_GGUF")
pytestmark = pytest.mark.skipif(
    not (MODEL and shutil.which("llama-server")), reason="needs llama-server and a model"
)


@pytest.fixture
def llama():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    engine = RemoteEngine("llama", "openai", f"http://127.0.0.1:{port}", inside=True)
    engine = registry.save(engine, is_new=True, key="test")
    options = f"--offline --host 127.0.0.1 --port {port} -c 1024 -np 1 -t 1 --api-key test"
    with subprocess.Popen(["llama-server", "-m", MODEL, *options.split()]) as server:
        try:
            while server.poll() is None:
                with suppress(Away):
                    registry.check(engine)
                    break
                time.sleep(0.2)
            yield engine
        finally:
            server.terminate()


def test_answers_are_met_and_a_segment_beyond_its_context_is_flagged(llama):
    with pytest.raises(Refused, match="401"):
        registry.check(replace(llama, name="keyless"))
    drafter = drafter_for("llama", EN_FR, default_typography("fr"), Clearance())
    answer = Constraint(Span(4, 8), ("droit de douane",))
    short, long = drafter.draft([Request("The duty rose.", (answer,)), Request("word " * 1500)])
    assert "droit de douane" in short.text.lower() and long.omitted
