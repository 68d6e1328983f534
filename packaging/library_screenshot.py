"""Makes docs/images/library.png, from a small memory on the sample report's subject.

python packaging/library_screenshot.py [FOLDER]
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from screenshots import IMAGES, wait

from assistant.model.memory import Memory
from assistant.workflow import exchange, library
from assistant_ui.library.page import LibraryPage
from assistant_ui.theme.switching import Appearance, Theme

BOLD = '<bpt i="1" x="1" type="bold"/>{}<ept i="1"/>'
UNITS = [
    (
        "Veldoria is a small island economy that depends heavily on trade.",
        "La Veldorie est une petite économie insulaire très tributaire du commerce.",
    ),
    (
        f"Each {BOLD.format('tariff-rate quota')} is opened in January.",
        f"Chaque {BOLD.format('contingent tarifaire')} est ouvert en janvier.",
    ),
    (
        "The average bound rate is 24.5%, while the average applied rate is only 9.8%.",
        "Le taux consolidé moyen est de 24,5 %, contre 9,8 % seulement pour le taux appliqué.",
    ),
    ("Tariffs and quotas", "Droits de douane et contingents"),
    (
        "Small firms still face long delays at the border.",
        "Les petites entreprises subissent encore de longs retards à la frontière.",
    ),
]


def photograph_library(folder: Path, images: Path) -> None:
    """The library that FOREWORD_HOME names must be empty."""
    body = "".join(
        '<tu changedate="20240531T093000Z"><prop type="x-document">trade-report.docx</prop>'
        f'<tuv xml:lang="en"><seg>{source}</seg></tuv><tuv xml:lang="fr"><seg>{target}</seg></tuv>'
        "</tu>"
        for source, target in UNITS
    )
    path = folder / "trade.tmx"
    path.write_text(f'<tmx version="1.4"><header/><body>{body}</body></tmx>', encoding="utf-8")
    for memory in (Memory("Trade reports", priority=1), Memory("Archive", 0, 5, read_only=True)):
        exchange.import_file(path, memory.name)
        library.change_memory(memory.name, memory)
    Theme(QApplication.instance(), Appearance.LIGHT)
    page = LibraryPage()
    page.resize(1180, 540)
    page.show()
    wait(lambda: page.browser.table.current)
    QTest.qWait(200)
    page.grab().save(str(images / "library.png"), quality=0)  # PNG's best compression
    page.close_down()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
        photograph_library(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
