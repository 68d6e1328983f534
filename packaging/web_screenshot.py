"""Makes docs/images/web.png, from the sample, t5-small and a real Chromium.

python packaging/web_screenshot.py
"""

import os
import sys
import tempfile
from pathlib import Path

from assistant_resources import SAMPLE

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))


def main() -> None:
    from browsers import Browser
    from servers import Server

    with Server(engine="t5-small") as server, Browser() as browser:
        browser.visit(server.url, size=(1100, 768))
        browser.sign_in(server.client(name="Amélie Roux").secret)
        browser.choose("Into", "French")
        browser.all("#file")[0].send_keys(str(SAMPLE))
        browser.control("Continue").click()
        browser.sees("A few questions first")
        browser.control("Your answer", browser.all(".question")[0]).send_keys("taux consolidé")
        browser.save_screenshot(ROOT / "docs" / "images" / "web.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        main()
