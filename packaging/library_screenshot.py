"""Makes the Library's images in docs/images, from a small memory and termbase on trade.

python packaging/library_screenshot.py [FOLDER]
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from screenshots import IMAGES, wait

from assistant.model.memory import Memory
from assistant.model.term import Termbase
from assistant.workflow import exchange, library, term_exchange, termbases
from assistant_ui.library.page import LibraryPage
from assistant_ui.termbases.columns_dialog import ColumnsDialog
from assistant_ui.termbases.page import TermbasesPage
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
GLOSSARY = """Trade glossary
English,Français,À éviter,Domain,Definition,Do not translate
bound rate,taux consolidé (m.),taux lié,Tariffs,The highest duty that a member may charge.,
tariff-rate quota; TRQ (abbr.),contingent tarifaire (m.),quota tarifaire,Tariffs,\
A quantity that enters at a lower duty.,
duty drawback,ristourne de droits (f.); drawback (admis),,Customs,\
A refund of duties on inputs that are exported again.,
single window,guichet unique (m.),fenêtre unique,Customs,One place to lodge all documents.,
bonded warehouse,entrepôt sous douane (m.),,Customs,,
safeguard (v.),sauvegarder (v.),,Remedies,,
TradeNet,,,Customs,Veldoria's single window.,yes
"""


def save(widget: QWidget, path: Path) -> None:
    QTest.qWait(200)
    widget.grab().save(str(path), quality=0)  # PNG's best compression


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
    page = LibraryPage()
    page.resize(1180, 540)
    page.show()
    wait(lambda: page.browser.table.current)
    save(page, images / "library.png")
    page.close_down()


def photograph_termbases(folder: Path, images: Path) -> None:
    (path := folder / "trade-glossary.csv").write_text(GLOSSARY, encoding="utf-8")
    for termbase in (Termbase("Trade", priority=1), Termbase("House style", read_only=True)):
        term_exchange.import_file(path, termbase.name)
        termbases.change_termbase(termbase.name, termbase)
    page = TermbasesPage()
    page.resize(1280, 610)
    page.show()
    wait(lambda: page.browser.table.current)
    save(page, images / "termbases.png")
    page.browser.edit.trigger()
    save(editor := QApplication.activeModalWidget(), images / "entry.png")
    editor.reject()
    (columns := ColumnsDialog(page, path, term_exchange.preview(path))).open()
    save(columns, images / "columns.png")
    page.close_down()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    theme = Theme(application, Appearance.LIGHT)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
        for photograph in (photograph_library, photograph_termbases):
            photograph(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
