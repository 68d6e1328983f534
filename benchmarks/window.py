"""Times the real window under Xvfb by the wall clock, with default options and t5-small.

    python benchmarks/synthetic.py 3000000 FOLDER
    python benchmarks/window.py FOLDER

The first run adds terms, reference documents and its files to that library, so give it none that
you work with. It needs Linux, Xvfb, t5-small installed and ../shared/data.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import window_setting

PATIENCE_S = 400
SCENES = {
    "document": ("A Word file of 5,000 words, with an empty library", "debate.docx", "document"),
    "new": ("50,000 new segments", "new.foreword", "launch", "project"),
    "begun": ("50,000 drafted segments, half confirmed", "begun.foreword", "launch", "project"),
}
TARGETS = {  # in milliseconds or megabytes: of the p95 where there are many, or else of the most
    "welcome page": 1500,
    "first question": 5000,
    "next question": 100,
    "opening": 1000,
    "key to paint": 16,
    "completion": 60,
    "moving": 50,
    "filtering": 200,
    "stall": 100,
    "resident": 200,
    "private": 200,
}


def play(scene: str, original: Path, display: str) -> dict[str, list[float]]:
    window_setting.forget_confirmations()
    with tempfile.TemporaryDirectory() as scratch:
        path = shutil.copy(original, scratch)
        shutil.copy(original.with_name("pairs.json"), scratch)
        os.sync()  # or the window's first write would wait for these
        code = "import sys, window_scenes; window_scenes.play(*sys.argv[1:])"
        settings = {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "FOREWORD_HOME": scratch if scene == "document" else str(original.parents[1]),
            "BENCHMARK_STARTED": str(time.time()),
            # As when it is installed, nothing is compiled after the first start.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(original.with_name("bytecode")),
        }
        command = [sys.executable, "-c", code, scene, path]
        here, environment = Path(__file__).parent, os.environ | settings
        said = subprocess.check_output(command, cwd=here, env=environment, timeout=PATIENCE_S)
    return json.loads(said)


def report(name: str, values: list[float]) -> None:
    median, p95, most = np.percentile(values, [50, 95, 100])
    judged = p95 if len(values) >= 20 and not name.startswith("stall") else most
    if name.startswith("moves with"):
        figures = f"{sum(values):8} of {len(values)}"
    elif name.startswith("stall"):
        figures = f"{'':16}{most:8.0f}{sum(value > 100 for value in values):4} over 100"
    elif len(values) > 1:
        figures = f"{median:8.0f}{p95:8.0f}{most:8.0f}{len(values):4} times"
    else:
        figures = f"{most:8.0f}"
    target = next((limit for start, limit in TARGETS.items() if name.startswith(start)), None)
    verdict = f"{target}: {'met' if judged <= target else 'MISSED'}" if target else ""
    print(f"  {name:44}{figures:40}{verdict}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("library", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", choices=SCENES, action="append")
    options = parser.parse_args()
    os.environ["FOREWORD_HOME"] = str(options.library)
    window_setting.prepare(folder := options.library / "window-benchmark")
    screen = shlex.split("Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -noreset")
    print(f"{os.cpu_count()} cores. In ms or MB: the median, p95 and most, and then the target.")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            play("launch", folder / "new.foreword", display)  # fills the caches
            for title, name, *scenes in map(SCENES.get, options.only or SCENES):
                print(f"{title} (load {os.getloadavg()[0]:.1f})")
                for scene in scenes:
                    for figure in play(scene, folder / name, display).items():
                        report(*figure)
        finally:
            xvfb.terminate()


if __name__ == "__main__":
    main()
