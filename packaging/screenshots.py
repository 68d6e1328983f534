"""Makes the images in docs/images, by doing the sample job with the real engine.

    python packaging/screenshots.py [FOLDER]

It needs t5-small installed, and no display. QT_SCALE_FACTOR=2 gives them at 200%.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from assistant.model.document import LanguagePair
from assistant.model.feedback import Feedback
from assistant.model.memory import Unit, Variant
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import preferences, termbases
from assistant.workflow.background import State
from assistant.workflow.feedback.feedback import receive
from assistant_resources import SAMPLE
from assistant_ui.theme.switching import Appearance
from assistant_ui.welcome.languages import LanguagesDialog
from assistant_ui.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PATIENCE_S = 120
ANSWERS = {
    "bound rate": "taux consolidé",
    "duty drawback": "ristourne de droits",
    "single window": "guichet unique",
    "bonded warehouse": "entrepôt sous douane",
    "fill rate": "taux d’utilisation",
}
TERMS = [
    Entry(
        (
            Term("en", "safeguard measure"),
            Term("fr", "mesure de sauvegarde"),
            Term("fr", "sauvegarde", TermStatus.ADMITTED),
            Term("fr", "mesure de protection", TermStatus.FORBIDDEN),
        ),
        domain="Trade remedies",
        definition="A temporary limit on imports whose rise harms an industry.",
    ),
    Entry((Term("en", "anti-dumping duty"), Term("fr", "droit antidumping"))),
    Entry((Term("en", "Veldoria"), Term("fr", "Veldorie", gender="feminine"))),
]
LAST_YEAR = {
    "Tariffs and quotas": "Droits de douane et contingents",
    "Its exports of goods rose by 2.1% last year, led by seafood, timber and electrical parts.": (
        "Ses exportations de marchandises ont progressé de 2,1\u00a0% l’an dernier, "
        "tirées par les produits de la mer, le bois et les composants électriques."
    ),
    "Veldoria has set a bound rate for every industrial product.": (
        "La Veldorie a fixé un taux consolidé pour chaque produit industriel."
    ),
    "The average bound rate is 26.0%, while the average applied rate is only 11.2%.": (
        "Le taux consolidé moyen est de 26,0\u00a0%, alors que le taux appliqué moyen "
        "n’est que de 11,2\u00a0%."
    ),
    "A single window will open in March.": "Un guichet unique ouvrira en mars.",
    "No bound rate was changed.": "Aucun taux consolidé n’a été modifié.",
}
CORRECTIONS = {
    "entreprises": "sociétés",
    "réclament": "demandent",
    "présentent": "déposent",
    "courtier": "commissionnaire",
}
FEEDBACK = [
    Feedback(LanguagePair("en", "fr"), source, shown, 2, comment, shown.replace(*change))
    for source, shown, change, comment in (
        (
            "The customs duty rate was raised by the government in May.",
            "Le taux du devoir de douane a été relevé par le gouvernement en mai.",
            ("devoir", "droit"),
            "Un devoir, c’est à l’école.",
        ),
        (
            "The company opened a production plant in the north of the country.",
            "La société a ouvert une plante de production dans le nord du pays.",
            ("plante", "usine"),
            "",
        ),
    )
]


def corrected(draft: str) -> str:
    return " ".join(CORRECTIONS.get(word, word) for word in draft.split(" "))


def wait(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while True:
        QApplication.processEvents()
        time.sleep(0.02)
        if condition():
            return
        if time.monotonic() > deadline:
            sys.exit("The window did not get there. Is t5-small installed?")


def remember_last_year(document: Path) -> None:
    pairs = (map(Variant, ("en", "fr"), map(Text, pair)) for pair in LAST_YEAR.items())
    with Library.open() as library:
        library.add("Reviews", (Unit(tuple(pair), f"earlier-{document.name}") for pair in pairs))


def photograph(document: Path, images: Path) -> None:
    def save(name: str) -> None:
        QTest.qWait(200)
        window.grab().save(str(images / f"{name}.png"), quality=0)  # PNG's best compression

    def wait_for_engine() -> None:
        QTest.qWait(50)
        wait(lambda: workspace.live.background.state is State.IDLE)

    remember_last_year(document)
    preferences.remember_target_language("fr")
    window = Window()
    window.theme.choose(Appearance.LIGHT)
    window.resize(1366, 740)
    window.show()
    commands = window.commands

    window.opener.open(document)
    wait(lambda: isinstance(QApplication.activeModalWidget(), LanguagesDialog))
    QApplication.activeModalWidget().accept()
    wait(lambda: window.workspace)
    window.activateWindow()
    workspace = window.workspace
    wait_for_engine()

    questions = workspace.questions
    asked = workspace.live.background.questions
    remembered = next(question for question in asked if question.source == "single window")
    known = [q for q in asked if q.source.lower() in ANSWERS and q is not remembered]
    for question in known[:2]:
        questions.ranking.chosen.emit(question)
        questions.card.field.setText(ANSWERS[question.source.lower()])
        commands.accept.trigger()
    wait_for_engine()
    questions.ranking.chosen.emit(remembered)
    wait(lambda: questions.card.memory.hits)
    save("questions")

    commands.translate.trigger()
    workspace.jump_to(6)
    for _ in range(4):
        commands.confirm.trigger()
    workspace.translate.concordance.search("bound rate")
    wait(lambda: workspace.translate.side.matches.offers)
    wait(lambda: not workspace.translate.concordance.is_busy)
    save("translate")
    termbases.add_entries("Trade", TERMS)
    drafts = (s for s in workspace.job.segments if not s.is_kept and not s.context)
    workspace.jump_to(next(s.number for s in drafts if "safeguard measure" in s.source.plain))
    workspace.translate.grid.show_what_follows()
    wait(lambda: workspace.translate.side.terms.translations)
    wait_for_engine()
    save("terms")
    commands.prepare.trigger()
    wait(lambda: workspace.prepare.difficulty.forecast)
    save("prepare")
    workspace.prepare.tabs.setCurrentIndex(1)
    save("profile")

    commands.translate.trigger()
    for segment in workspace.job.segments:
        draft = segment.target.plain if segment.target and not segment.is_kept else ""
        if (final := corrected(draft)) != draft and not segment.source.tags:
            workspace.jump_to(segment.number)
            workspace.translate.grid.editor.selectAll()
            workspace.translate.grid.editor.insert(Text(final))
            commands.confirm.trigger()
    wait_for_engine()
    workspace.jump_to(next(s.number for s in workspace.job.segments if "140" in s.source.plain))
    commands.phrases.trigger()
    save("phrases")
    commands.phrases.trigger()
    commands.library.trigger()
    library = window.library
    tabs = [library.tabs.tabText(at) for at in range(library.tabs.count())]
    library.tabs.setCurrentIndex(tabs.index("Learned"))
    wait(lambda: library.learned.view.list.chosen)
    save("learned")
    receive(FEEDBACK, "portal.csv")
    library.tabs.setCurrentIndex(tabs.index("Feedback"))
    wait(lambda: library.feedback.view)
    save("feedback")

    window.theme.choose(Appearance.DARK)
    commands.deliver.trigger()
    save("deliver-dark")
    window.close()


def main() -> None:
    images = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    images.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # that platform's chatter
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
        (folder := Path(scratch, "Trade reports")).mkdir()
        photograph(Path(shutil.copy(SAMPLE, folder)), images)
    application.quit()


if __name__ == "__main__":
    main()
