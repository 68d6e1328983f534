"""Times the real window under Xvfb, with default options and t5-small.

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

PATIENCE_S = 900
SCENES = {
    "document": ("A Word file of 5,000 words, with an empty library", "debate.docx", "document"),
    "new": ("50,000 new segments", "new.foreword", "launch", "project"),
    "begun": ("50,000 drafted segments, half confirmed", "begun.foreword", "launch", "project"),
}
TARGETS = {  # times are in ms by the wall clock: the p95 where there are many, or else the most
    "welcome page": 1500,
    "first question": 5000,
    "next question": 100,
    "opening": 1000,
    "key to paint": 16,
    "completion": 60,
    "moving": 50,
    "filtering": 200,
    "stall": 100,
    "resident MB when it opens": 200,
}


def play(scene: str, original: Path, display: str) -> list[dict]:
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


def report(name: str, times: list[list[float]]) -> None:
    walls, cpus = np.percentile(times, [50, 95, 100], axis=0).T
    is_stall = name.startswith("stall")
    shown = slice(2 if is_stall or len(times) == 1 else 0, None)
    figures = ("".join(f"{ms:7.0f}" for ms in each[shown]).rjust(21) for each in (walls, cpus))
    count = "" if is_stall or len(times) == 1 else len(times)
    judged = walls[1] if len(times) >= 20 and not is_stall else walls[2]
    tell(name, f"{' |'.join(figures)}{count:6}", judged)


def tell(name: str, figures: str, judged: float) -> None:
    target = next((limit for start, limit in TARGETS.items() if name.startswith(start)), None)
    verdict = f"{target}: {'met' if judged <= target else 'MISSED'}" if target else ""
    print(f"  {name:40}{figures:52}{verdict}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("library", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", choices=SCENES, action="append")
    options = parser.parse_args()
    os.environ["FOREWORD_HOME"] = str(options.library)
    window_setting.prepare(folder := options.library / "window-benchmark")
    screen = shlex.split("Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -noreset")
    print(f"{os.cpu_count()} cores. Median, p95 and most, in ms; then how often, and the target.")
    print(f"{'wall clock':>63} |{'CPU, window thread':>21}")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            play("launch", folder / "new.foreword", display)  # fills the caches
            for title, name, *scenes in map(SCENES.get, options.only or SCENES):
                print(f"{title} (load {os.getloadavg()[0]:.1f})")
                for scene in scenes:
                    times, amounts = play(scene, folder / name, display)
                    for figure in times.items():
                        report(*figure)
                    for what, amount in amounts.items():
                        tell(what, f"{amount:21.0f}", amount)
        finally:
            xvfb.terminate()


if __name__ == "__main__":
    main()
