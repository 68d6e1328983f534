"""A job from the office to a freelancer who has no model, and back. Run it in an empty folder."""

import io
import json
import os
import socket
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path

from assistant.cli.main import foreword
from assistant.workflow import opening

LINES = (
    "The single window connects eleven agencies.",
    "Traders like the single window.",
    "The bound rate is high.",
    "The report ends here.",
)


def run(command):
    with redirect_stdout(io.TextIOWrapper(output := io.BytesIO())):
        foreword.main([*command.split(), "--json"], standalone_mode=False)
        return [json.loads(line) for line in output.getvalue().splitlines()]


def work_as(name, cache):
    os.environ.update(FOREWORD_HOME=f"{name}-library", XDG_CACHE_HOME=cache)


assert [name for _, name in socket.if_nameindex()] == ["lo"], "there is a network"
os.environ["FOREWORD_PASSPHRASE"] = "seven tall giraffes"
models = os.environ.get("XDG_CACHE_HOME", "")
Path("job.txt").write_text("\n".join(LINES))
Path("memory.tsv").write_text(f"en\tfr\n{LINES[3]}\tFin du rapport.\n")
Path("terms.tsv").write_text("en\tfr\nbound rate\ttaux consolidé\n", encoding="utf-8")
Path("answers.tsv").write_text("source\ttarget\nsingle window\tespace unifié\n", encoding="utf-8")
seen = {}

work_as("office", models)
run("memory import memory.tsv")
run("terms import terms.tsv")
run("package make job.txt --from en --to fr --lines --encrypt -o sent.fwpackage")

work_as("freelancer", str(Path("no-models").absolute()))
(seen["opened"],) = run("package open sent.fwpackage")
seen["questions"] = run("questions sent.foreword")
run("translate sent.foreword --answers answers.tsv -o answered.foreword")
with closing(opening.open_project(Path("answered.foreword"))) as job:
    for segment in list(job.segments):
        job.confirm(segment.number, segment.target)
(seen["returned"],) = run("package return answered.foreword -o back.fwreturn")

work_as("office", models)
seen["imported"] = run("package import job.fr.foreword back.fwreturn --apply")
seen["again"] = run("package import job.fr.foreword back.fwreturn --apply")
foreword.main(["deliver", "job.fr.foreword"], standalone_mode=False)
json.dump(seen, sys.stdout)
