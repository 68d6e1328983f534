"""Preparing a memory for training an engine: which pairs to drop, and where the others go."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from assistant.model.corpus import MAX_WORDS, Cleaning, Flaw, Split, Tally
from assistant.workflow import corpus
from assistant.workflow.library import Holding
from assistant.workflow.transfers import with_progress
from assistant_ui.library.activity import Activity
from assistant_ui.library.fields import picker, titled
from assistant_ui.library.settings_dialog import Number
from assistant_ui.widgets.dialogs import Dialog, choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, caption, column, frame, label, row
from assistant_ui.wording import figure, language_name

_COUNT, _MEMORY, _FILES = range(3)
_NUMBER = r"[0-9]{0,7}"


class CorpusDialog(Dialog):
    def __init__(self, page: QWidget, held: Holding, activity: Activity) -> None:
        tr, name = self.tr, held.memory.name
        super().__init__(page, tr("Prepare “{}” for training an engine").format(name), 600)
        self._name, self._activity = name, activity
        languages = [(language_name(tag), tag) for tag in held.languages]
        self.source, self.target = picker(tr("From"), languages), picker(tr("To"), languages)
        self.target.setCurrentIndex(min(1, len(languages) - 1))
        self._names = {
            Flaw.UNTRANSLATED: tr("Untranslated"),
            Flaw.CAPITALS: tr("All in capitals"),
            Flaw.LONG: tr("Too long"),
            Flaw.DUPLICATE: tr("Duplicate"),
            Flaw.WRONG_LANGUAGE: tr("In the wrong language"),
            Flaw.MISALIGNED: tr("Misaligned"),
        }
        self.flaws, boxes = (
            {flaw: QCheckBox(text) for flaw, text in self._names.items()},
            QGridLayout(),
        )
        for at, box in enumerate(self.flaws.values()):
            box.setChecked(True)
            boxes.addWidget(box, *divmod(at, 2))
        self.max_words = Number(tr("Most words in a sentence"), MAX_WORDS, r"[1-9][0-9]{0,3}")
        self.max_words.setFixedWidth(70)
        self.flaws[Flaw.LONG].toggled.connect(self.max_words.setEnabled)
        outcomes = tr("Only count them"), tr("Copy to a new memory"), tr("Write training files")
        self.outcome = picker(tr("The pairs that are kept"), zip(outcomes, range(3), strict=True))
        self.into = QLineEdit(tr("{} (clean)").format(name))
        self.into.setAccessibleName(tr("Name of the new memory"))
        self.tune = Number(tr("Pairs for tuning"), Split().tune, _NUMBER)
        self.test = Number(tr("Pairs for testing"), Split().test, _NUMBER)
        self.seed = Number(tr("Seed of the draw"), Split().seed, _NUMBER)
        self.tokenise, self.lowercase = (
            QCheckBox(tr("Tokenise for Moses")),
            QCheckBox(tr("Lower case")),
        )
        secret = tr("This memory is confidential, and the files will hold its text.")
        files = column(
            row(*map(titled, (self.tune, self.test, self.seed)), gap=12),
            row(self.tokenise, self.lowercase, STRETCH, gap=18),
            Note("caution", secret if held.memory.confidential else ""),
            gap=12,
        )
        self._details = {_MEMORY: titled(self.into), _FILES: frame("", files)}
        self._problem = Note("bad")
        self.add_accept(tr("Start"))
        self.add_cancel()
        self.lay_out(
            label(tr("The memory itself stays as it is."), "muted", wrap=True),
            row(titled(self.source), titled(self.target), gap=12),
            column(caption(tr("Pairs to drop")), boxes, gap=6),
            row(label(self.max_words.accessibleName()), self.max_words, STRETCH),
            titled(self.outcome),
            *self._details.values(),
            self._problem,
        )
        self.outcome.currentIndexChanged.connect(self._show_details)
        self._show_details(_COUNT)

    def accept(self) -> None:
        languages = self.source.currentData(), self.target.currentData()
        if languages[0] == languages[1]:
            self._problem.say(self.tr("Choose two different languages."))
            return
        flaws = frozenset(flaw for flaw, box in self.flaws.items() if box.isChecked())
        cleaning = Cleaning(self._name, *languages, flaws, self.max_words.value or MAX_WORDS)
        outcome, name = self.outcome.currentData(), self.into.text().strip()
        if outcome == _FILES:
            heading = self.tr("The folder for the training files")
            choose_path(self, heading, lambda folder: self._split(cleaning, folder))
        elif outcome == _MEMORY:
            self._run(self.tr("They are in “{}”.").format(name), corpus.clean, cleaning, name)
        else:
            self._run("", corpus.clean, cleaning)

    def _split(self, cleaning: Cleaning, folder: Path) -> None:
        if corpus.holds_split(folder):
            self._problem.say(
                self.tr("{} has training files already. Choose another folder.").format(folder)
            )
            return
        numbers = self.tune.value, self.test.value, self.seed.value
        how = Split(*numbers, self.tokenise.isChecked(), self.lowercase.isChecked())
        self._run(self.tr("They are in {}.").format(folder), corpus.split, cleaning, how, folder)

    def _run(self, where: str, work: Callable[..., Tally], *arguments: object) -> None:
        # The dialog is gone by the time the work ends, so the report is worded now.
        activity, names = self._activity, self._names
        kept, dropped = self.tr("Pairs kept: {} of {}."), self.tr("{}: {}")

        def report(tally: Tally) -> None:
            counts = (dropped.format(names[flaw], figure(tally.dropped[flaw])) for flaw in Flaw)
            total = kept.format(figure(tally.kept), figure(tally.pairs))
            activity.tell(f"{total} {where}\n{' · '.join(counts)}", "good")

        activity.run(
            self.tr("Going through “{}”…").format(self._name),
            lambda: with_progress(work, *arguments),
            report,
            self.tr("The preparation was stopped, and its result may be incomplete."),
        )
        super().accept()

    def _show_details(self, outcome: int) -> None:
        for kind, details in self._details.items():
            details.setVisible(kind == outcome)
