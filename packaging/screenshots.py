"""Makes every image in docs/images, by doing the sample job with the real engine.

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

import screenshot_texts as texts
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from assistant.model.memory import Memory, Unit, Variant
from assistant.model.term import Termbase
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import exchange, library, preferences, term_exchange, termbases
from assistant.workflow.background import State
from assistant.workflow.feedback.feedback import receive
from assistant_resources import SAMPLE
from assistant_ui.options import options
from assistant_ui.termbases.columns_dialog import ColumnsDialog
from assistant_ui.theme.switching import Appearance
from assistant_ui.welcome.languages import LanguagesDialog
from assistant_ui.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PATIENCE_S = 120
SETTLING_S = 1


def wait(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while True:
        QApplication.processEvents()
        time.sleep(0.02)
        if condition():
            return
        if time.monotonic() > deadline:
            sys.exit("The window did not get there. Is t5-small installed?")


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    wait(lambda: time.monotonic() > end)


def turn_to(tabs: QTabBar, name: str) -> None:
    tabs.setCurrentIndex([tabs.tabText(at) for at in range(tabs.count())].index(name))


class Photographer:
    def __init__(self, images: Path, language: str = "en") -> None:
        self.images = images
        options().load()
        options().choose(language=language, appearance=Appearance.LIGHT.value)
        self.window = Window()
        self.window.resize(1366, 740)
        self.window.show()
        self.commands = self.window.commands

    @property
    def workspace(self):
        return self.window.workspace

    def save(self, name: str, widget: QWidget | None = None) -> None:
        pause(SETTLING_S)
        picture = (widget or self.window).grab()
        picture.save(str(self.images / f"{name}.png"), quality=0)  # PNG's best compression

    def wait_for_engine(self) -> None:
        pause(0.1)
        wait(lambda: self.workspace.live.background.state is State.IDLE)

    def open(self, path: Path) -> None:
        self.window.opener.open(path)
        wait(
            lambda: self.workspace or isinstance(QApplication.activeModalWidget(), LanguagesDialog)
        )
        if not self.workspace:
            QApplication.activeModalWidget().accept()
            wait(lambda: self.workspace)
        self.window.activateWindow()
        self.wait_for_engine()

    def retype(self, number: int, final: str) -> None:
        self.workspace.jump_to(number)
        self.workspace.translate.grid.editor.selectAll()
        self.workspace.translate.grid.editor.insert(Text(final))
        self.commands.confirm.trigger()

    def questions(self) -> None:
        page, asked = self.workspace.questions, self.workspace.live.background.questions
        remembered = next(question for question in asked if question.source == "single window")
        known = [q for q in asked if q.source.lower() in texts.ANSWERS and q is not remembered]
        for question in known[:2]:
            page.ranking.chosen.emit(question)
            page.card.field.setText(texts.ANSWERS[question.source.lower()])
            self.commands.accept.trigger()
        self.wait_for_engine()
        page.ranking.chosen.emit(remembered)
        wait(lambda: page.card.memory.hits)
        self.save("questions")

    def translate(self) -> None:
        workspace, page = self.workspace, self.workspace.translate
        workspace.jump_to(6)
        for _ in range(4):
            self.commands.confirm.trigger()
        page.concordance.search("bound rate")
        wait(lambda: page.side.matches.offers and not page.concordance.is_busy)
        self.save("translate")
        termbases.add_entries("Trade", texts.TERMS)
        drafts = (s for s in workspace.job.segments if not s.is_kept and not s.context)
        workspace.jump_to(next(s.number for s in drafts if "safeguard measure" in s.source.plain))
        page.grid.show_what_follows()
        wait(lambda: page.side.terms.translations)
        self.wait_for_engine()
        self.save("terms")

    def prepare(self) -> None:
        self.commands.prepare.trigger()
        wait(lambda: self.workspace.prepare.difficulty.forecast)
        self.save("prepare")
        self.workspace.prepare.tabs.setCurrentIndex(1)
        self.save("profile")

    def learning(self) -> None:
        workspace = self.workspace
        for segment in workspace.job.segments:
            draft = segment.target.plain if segment.target and not segment.is_kept else ""
            final = " ".join(texts.CORRECTIONS.get(word, word) for word in draft.split(" "))
            if final != draft and not segment.source.tags:
                self.retype(segment.number, final)
        self.wait_for_engine()
        workspace.jump_to(next(s.number for s in workspace.job.segments if "140" in s.source.plain))
        self.commands.phrases.trigger()
        self.save("phrases")
        self.commands.phrases.trigger()
        self.commands.library.trigger()
        view = self.window.library
        turn_to(view.tabs, "Learned")
        wait(lambda: view.learned.view.list.chosen)
        self.save("learned")
        receive(texts.FEEDBACK, "portal.csv")
        turn_to(view.tabs, "Feedback")
        wait(lambda: view.feedback.view)
        self.save("feedback")

    def review(self) -> None:
        job = self.workspace.job
        right = {number: job.segment(number).target.plain for number, _, _ in texts.SLIPS}
        for number, *slip in texts.SLIPS:
            self.retype(number, right[number].replace(*slip, 1))
        self.commands.review.trigger()
        page = self.workspace.review
        self.wait_for_engine()
        wait(lambda: page.tab.shown and not page.tab.ledger.work.is_busy)
        self.save("review")
        self.commands.revise.trigger()
        for number, final in right.items():
            self.retype(number, final)
        self.commands.review.trigger()
        turn_to(page.tabs, "Changes")
        self.wait_for_engine()
        wait(lambda: page.tab.items)
        self.save("changes")
        self.commands.revise.trigger()

    def deliver(self) -> None:
        self.window.theme.choose(Appearance.DARK)
        self.commands.deliver.trigger()
        self.save("deliver-dark")

    def french(self) -> None:
        self.workspace.jump_to(10)
        self.workspace.translate.concordance.search("bound rate")
        wait(lambda: not self.workspace.translate.concordance.is_busy)
        self.workspace.translate.grid.show_what_follows()
        self.wait_for_engine()
        self.save("french")

    def library(self, glossary: Path) -> None:
        self.commands.library.trigger()
        view = self.window.library
        wait(lambda: view.page.browser.table.current)
        self.save("library")
        turn_to(view.tabs, "Termbases")
        wait(lambda: view.termbases.browser.table.current)
        self.save("termbases")
        view.termbases.browser.edit.trigger()
        self.save("entry", editor := QApplication.activeModalWidget())
        editor.reject()
        (columns := ColumnsDialog(view, glossary, term_exchange.preview(glossary))).open()
        self.save("columns", columns)
        columns.reject()


def photograph_job(folder: Path, images: Path) -> None:
    (folder := folder / "Trade reports").mkdir()
    document = Path(shutil.copy(SAMPLE, folder))
    pairs = (map(Variant, ("en", "fr"), map(Text, pair)) for pair in texts.LAST_YEAR.items())
    with Library.open() as store:
        store.add("Reviews", (Unit(tuple(pair), f"earlier-{document.name}") for pair in pairs))
    preferences.remember_target_language("fr")
    english = Photographer(images)
    english.open(document)
    english.questions()
    english.translate()
    english.prepare()
    english.learning()
    english.review()
    english.deliver()
    project = english.workspace.job.path
    english.window.close()
    french = Photographer(images, "fr")
    french.open(project)
    french.french()
    french.window.close()


def photograph_library(folder: Path, images: Path) -> None:
    body = "".join(
        '<tu changedate="20240531T093000Z"><prop type="x-document">trade-report.docx</prop>'
        f'<tuv xml:lang="en"><seg>{source}</seg></tuv><tuv xml:lang="fr"><seg>{target}</seg></tuv>'
        "</tu>"
        for source, target in texts.UNITS
    )
    path = folder / "trade.tmx"
    path.write_text(f'<tmx version="1.4"><header/><body>{body}</body></tmx>', encoding="utf-8")
    for memory in (Memory("Trade reports", priority=1), Memory("Archive", 0, 5, read_only=True)):
        exchange.import_file(path, memory.name)
        library.change_memory(memory.name, memory)
    (path := folder / "trade-glossary.csv").write_text(texts.GLOSSARY, encoding="utf-8")
    for termbase in (Termbase("Trade", priority=1), Termbase("House style", read_only=True)):
        term_exchange.import_file(path, termbase.name)
        termbases.change_termbase(termbase.name, termbase)
    photographer = Photographer(images)
    photographer.library(path)
    photographer.window.close()


def main() -> None:
    images = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    images.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # that platform's chatter
    application = QApplication([])
    for photograph in (photograph_job, photograph_library):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
            photograph(Path(scratch), images)
    application.quit()


if __name__ == "__main__":
    main()
