"""The Library's page on which engines are measured."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget, QWidget

from assistant.model.document import LanguagePair
from assistant.model.evaluation import Evaluation, Kind, System, Trial
from assistant.workflow import opening
from assistant.workflow.delivery import free_path
from assistant.workflow.errands import Errand
from assistant.workflow.evaluating import evaluating
from assistant.workflow.evaluating.evaluating import Offer
from assistant.workflow.evaluating.export import write_evaluation
from assistant_ui.commands import Commands
from assistant_ui.deliver.outputs import Output
from assistant_ui.evaluation.results import Results
from assistant_ui.evaluation.systems import SystemList
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.activity import Activity
from assistant_ui.library.shelf import menu_button
from assistant_ui.theme.fonts import font
from assistant_ui.welcome.languages import LanguagesDialog
from assistant_ui.widgets.dialogs import Message, choose_path
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, column, frame, row, scrolling
from assistant_ui.wording import counted, pair_name

_SIDE_WIDTH = 320


class _Languages(LanguagesDialog):
    def _describe(self) -> None:
        """No project is begun, so there is no engine to tell of."""
        self._start.setEnabled(self.languages() is not None)
        self.lines.hide()


class EvaluationPage(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        tr = self.tr
        self._trial: Trial | None = None
        self._folder = Path.home()
        self._unasked: dict[str, str] = {}  # the hosts of outside engines, for this test set
        self.activity, self.systems, self.results = Activity(), SystemList(), Results()
        self._work, self._written = Latest(self), Output(self.activity)
        self._name, self._facts = Line(face=font(1.15, strong=True)), Line(tone="muted")
        self._plain = QCheckBox(tr("Ignore typography"))
        self._plain.setToolTip(tr("Curly quotes and no-break spaces count as plain ones."))
        choose = action(self, tr("Choose a test set…"), self._choose_set, "Ctrl+I")
        self._run = action(self, tr("Measure"), self.measure, "Ctrl+R")
        more, exports = QMenu(self), QMenu(self)
        more.addAction(tr("Add another engine’s output…"), self._add_output)
        more.addAction(tr("Give the post-edits of this one…"), self._add_postedit)
        more.addAction(tr("Test the others against this one"), self.systems.make_first)
        exports.addAction(tr("The figures and segments (.xlsx)"), partial(self.export, "xlsx"))
        exports.addAction(tr("The chart (.svg)"), partial(self.export, "svg"))

        self._left = frame(
            "",
            column(
                column(self._name, self._facts, gap=2),
                action_button(choose),
                column(6, caption(tr("What to measure")), self.systems, gap=4),
                self._plain,
                row(action_button(self._run, "primary"), menu_button(tr("More"), more)),
            ),
        )
        self._left.setFixedWidth(_SIDE_WIDTH)
        self._left.hide()
        self._empty, self._faces = Empty(), QStackedWidget()
        self._first = button(choose.text(), choose.trigger, "primary")
        self._empty.offer(self._first)
        self._empty.say(
            "engine",
            tr("Which engine suits your texts?"),
            tr(
                "Choose a table, a bilingual file or a project that holds your own translations. "
                "Engines translate its sources with no memory, and are measured side by side."
            ),
        )
        top = row(STRETCH, menu_button(tr("Export"), exports))
        self._faces.addWidget(self._empty)
        self._faces.addWidget(frame("", column(scrolling(column(self.results)), top, margins=14)))
        card = frame("card", column(self._faces))
        right = column(self.activity, self._written, card, gap=10)
        right.setStretchFactor(card, 1)
        self.setLayout(row(self._left, right, gap=14, margins=14))
        self.setAccessibleName(tr("Evaluation"))
        self._work.failed.connect(self.activity.fail)
        for signal in (self.activity.started, self.activity.ended, self.systems.itemChanged):
            signal.connect(self._enable)
        self._enable()

    def close_down(self) -> None:
        self.activity.cancel()
        self._work.close()

    def open_set(self, path: Path) -> None:
        self.activity.cancel()
        self.activity.say("")
        self._folder = path.parent
        if opening.is_project(path):
            self._offer(Trial(path, None, None))
        else:
            self._work.run(partial(opening.preview, path), partial(self._ask_languages, path))

    def measure(self) -> None:
        chosen = self.systems.ticked
        engines = (s.name for s in chosen if s.kind in (Kind.ENGINE, Kind.WITH_TERMS))
        if outside := next(filter(self._unasked.__contains__, engines), None):
            self._ask_about(outside)
        elif self._trial:
            trial = replace(self._trial, systems=chosen, ignores_typography=self._plain.isChecked())
            self._written.say("")
            self.activity.run(
                self.tr("Translating and measuring…"),
                lambda: Errand(evaluating.evaluate_in_worker, trial),
                self._present,
                self.tr("Nothing was measured."),
            )

    def export(self, ending: str) -> None:
        if found := self.results.evaluation:
            path = self._folder / f"{Path(found.name).stem}.evaluation.{ending}"
            path = free_path(path) if path.exists() else path
            told = self.tr("Wrote “{}”.").format(path.name)
            write = partial(write_evaluation, found, path)
            self._work.run(write, lambda _: self._written.tell_of(path, told))

    def _ask_about(self, engine: str) -> None:
        def agree() -> None:
            del self._unasked[engine]
            self.measure()

        heading = self.tr("Send the test set to {}?").format(engine)
        text = self.tr("Its sources, and perhaps its terms, go to {}, outside the organization.")
        said = heading, text.format(self._unasked[engine])
        Message(self, *said, (self.tr("Send"), agree), is_risky=True).open()

    def _ask_languages(self, path: Path, seen: opening.Preview) -> None:
        def start() -> None:
            self._offer(Trial(path, *(dialog.languages() or LanguagePair("", ""))))

        dialog = _Languages(self, seen, None, "")
        dialog.accepted.connect(start)
        dialog.open()

    def _offer(self, trial: Trial) -> None:
        self._work.run(partial(evaluating.offer, trial), partial(self._take_up, trial))

    def _take_up(self, trial: Trial, offer: Offer) -> None:
        self._trial, self.results.evaluation = trial, None
        self._unasked = dict(offer.outside)
        self._name.setText(offer.name)
        one, many = self.tr("{} segment, {}"), self.tr("{} segments, {}")
        self._facts.setText(counted(offer.segments, one, many, pair_name(offer.languages)))
        self.systems.offer(offer.systems, offer.downloads)
        detail = self.tr("Tick what to measure. Under More you can add other engines’ output.")
        self._empty.say("engine", self.tr("Nothing is measured yet"), detail)
        self._faces.setCurrentIndex(0)
        self._left.show()
        self.systems.setFocus()
        self._first.hide()
        self._enable()

    def _present(self, evaluation: Evaluation) -> None:
        self.activity.say("")
        self._faces.setCurrentIndex(1)
        self.results.present(evaluation)

    def _enable(self) -> None:
        self._run.setEnabled(bool(self.systems.ticked) and not self.activity.is_busy)

    def _choose_set(self) -> None:
        self._choose(self.tr("Choose a test set"), self.open_set)

    def _add_output(self) -> None:
        heading = self.tr("Choose a bilingual file, or text with a line for each segment")
        self._choose(heading, lambda path: self.systems.add(System(Kind.FILE, str(path))))

    def _add_postedit(self) -> None:
        if self.systems.systems:
            heading = self.tr("Choose that system’s output as a person corrected it")
            self._choose(heading, lambda path: self.systems.give_postedit(str(path)))

    def _choose(self, heading: str, then: Callable[[Path], object]) -> None:
        choose_path(
            self.window(), heading, then, start=self._folder, kinds=self.tr("All files (*)")
        )
