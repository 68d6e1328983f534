"""What is known of the current segment. Each kind of help is a section of a pane."""

from dataclasses import replace
from itertools import starmap

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from assistant.model.draft import Constraint
from assistant.model.draft import ConstraintKind as Kind
from assistant.model.text import Text
from assistant.workflow.background import State
from assistant_ui.commands import Commands
from assistant_ui.lifting.pane import ReferencePane
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings.pane import FindingsPane
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import font
from assistant_ui.translate.docks import BESIDE, Docks
from assistant_ui.translate.grid import Grid
from assistant_ui.translate.matches import MatchList
from assistant_ui.translate.note_list import NoteList
from assistant_ui.translate.rows import Row
from assistant_ui.translate.term_list import TermList
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import (
    STRETCH,
    Part,
    caption,
    column,
    frame,
    key_of,
    label,
    refill,
    row,
    scrolling,
)
from assistant_ui.wording import reason_name

_ANSWERS = (Kind.ANSWER, Kind.MEMORY)


class SidePanes(QObject):
    def __init__(self, live: LiveJob, commands: Commands, docks: Docks, grid: Grid) -> None:
        super().__init__(docks)
        self._live, self._commands = live, commands
        self._shown: dict[QObject, object] = {}
        self._take = KeyButton(commands.take_draft, "link", self.tr("Take"))
        policy = self._take.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._take.setSizePolicy(policy)
        self._draft, self._answers, self._risks = (column(gap=6) for _ in range(3))
        self.matches = MatchList(live.job.languages, commands.insert_matches)
        self.terms = TermList(commands)
        memories = KeyButton(commands.memories, "link", self.tr("Memories"))
        self.references = ReferencePane(live, commands)
        self.findings = FindingsPane(live, commands, grid)
        self.notes = NoteList(live)
        tr = self.tr
        heading = row(
            caption(tr("References")), STRETCH, KeyButton(commands.open_reference, "link")
        )
        self._lifted = frame("", column(heading, self.references, gap=6, margins=(0, 0, 0, 6)))
        suggestions = _pane(
            self.notes,
            self._lifted,
            self.matches,
            6,
            row(caption(tr("Engine’s draft")), STRETCH, self._take),
            self._draft,
        )
        docks.add("matches", tr("Matches"), suggestions, BESIDE, 49, memories)
        words = _pane(
            self.terms,
            6,
            caption(tr("Answers here")),
            self._answers,
            6,
            caption(tr("Difficult words")),
            self._risks,
        )
        words.setMinimumHeight(7 * words.fontMetrics().height())  # or a note would squeeze it shut
        docks.add("terms", tr("Terms"), words, BESIDE, 34, KeyButton(commands.add_term, "link"))
        docks.add("findings", tr("Findings"), _pane(self.findings), BESIDE, 17)

    def describe(self, current: Row) -> None:
        found, source = current.marks, current.segment.source.plain
        is_new = found.draft is not None and found.draft != current.segment.target
        self._take.setVisible(is_new and not current.segment.locked)
        self.references.follow(current.segment.number)
        self.findings.follow(current.segment.number)
        is_unreadable = self._live.job.rulebook.quotations.problem
        self._lifted.setVisible(bool(found.passages or found.citations or is_unreadable))
        self.notes.list(current.segment)
        if current.segment.locked:
            found = replace(found, draft=None, risks=())
        no_draft = "" if found.draft else self._why_no_draft(current.segment.number)
        problem = self._live.job.rulebook.terms.problem
        if self._is_new(self.terms, source, found.terms, found.constraints, problem):
            self.terms.list(source, found, problem)
        if self._is_new(self._draft, found.draft, no_draft):
            refill(self._draft, self._draft_card(found.draft) if found.draft else _hint(no_draft))
        answers = [(c.span.of(source), c) for c in found.constraints if c.kind in _ANSWERS]
        key = key_of(self._commands.answer)
        if self._is_new(self._answers, answers, key):
            invitation = self.tr("Select source words and press {} to give their translation.")
            refill(
                self._answers, *[*starmap(self._answer, answers)] or [_hint(invitation.format(key))]
            )
        by_reason: dict[str, dict[str, None]] = {}
        for risk in found.risks:
            by_reason.setdefault(reason_name(risk.reason), {})[risk.span.of(source)] = None
        if self._is_new(self._risks, by_reason):
            self._list_risks(by_reason)

    def _is_new(self, section: QObject, *content: object) -> bool:
        """Making cards is most of the cost of a move, so a section is left alone if it can be."""
        before, self._shown[section] = self._shown.get(section), content
        return content != before

    def _list_risks(self, by_reason: dict[str, dict[str, None]]) -> None:
        risks: list[QWidget] = [
            frame("", column(label(", ".join(words), wrap=True), _hint(reason), gap=0))
            for reason, words in by_reason.items()
        ]
        no_risks = self.tr("None. Words that the engine may get wrong show here.")
        refill(self._risks, *risks or [_hint(no_risks)])

    def _why_no_draft(self, number: int) -> str:
        if self._live.job.segment(number).locked:
            return self.tr("None is needed: the segment is locked.")
        if self._live.job.reuse(number):
            return self.tr("None is needed: the memory has the translation.")
        if self._live.background.state in (State.LOADING, State.DRAFTING, State.IDLE):
            return self.tr("The draft is on its way.")
        return self.tr("With an engine at work, its draft of this segment shows here.")

    def _draft_card(self, draft: Text) -> QWidget:
        passage = Passage(draft, self._live.job.languages.target)
        return frame("card", column(PassageLabel(passage), margins=10))

    def _answer(self, phrase: str, constraint: Constraint) -> QWidget:
        is_settled = constraint.kind is Kind.MEMORY
        words = column(
            _hint(self.tr("{} · settled by the memory").format(phrase) if is_settled else phrase),
            label(constraint.targets[0], face=font(strong=True), wrap=True),
            gap=0,
            margins=(10, 6, 10, 7),
        )
        return frame("card", words)


def _pane(*sections: Part) -> QWidget:
    pane = scrolling(column(*sections, STRETCH, gap=6, margins=(14, 0, 14, 8)))
    pane.setMinimumSize(220, 40)
    return pane


def _hint(text: str) -> QWidget:
    return label(text, "muted", wrap=True)
