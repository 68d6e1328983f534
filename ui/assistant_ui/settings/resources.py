"""Chooses the memories and termbases of a project, by hand or from a profile."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.profile import Profile
from assistant.workflow import preferences, profiles
from assistant.workflow.job import Change
from assistant.workflow.library import all_memories
from assistant.workflow.termbases import all_termbases
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.parts import (
    STRETCH,
    button,
    caption,
    column,
    label,
    literal,
    row,
    scrolling,
    titled,
)

_IN_VIEW = 5


class Choice(QWidget):
    """All of the library's memories or termbases, or some."""

    def __init__(self, heading: str, names: Sequence[str]) -> None:
        super().__init__()
        self.everything = QCheckBox(self.tr("All, also those added later"))
        self.everything.setAccessibleDescription(heading)
        self.boxes = {name: QCheckBox(literal(name)) for name in names}
        listed = scrolling(column(*self.boxes.values(), STRETCH, gap=4, margins=(24, 0, 0, 0)))
        listed.setFixedHeight(min(len(names), _IN_VIEW) * (self.everything.sizeHint().height() + 4))
        self.everything.toggled.connect(listed.setDisabled)
        self.setLayout(column(caption(heading), self.everything, listed, STRETCH, gap=4))

    def choose(self, names: Sequence[str] | None) -> None:
        self.everything.setChecked(names is None)
        for name, box in self.boxes.items():
            box.setChecked(names is None or name in names)

    def chosen(self) -> tuple[str, ...] | None:
        ticked = tuple(name for name, box in self.boxes.items() if box.isChecked())
        return None if self.everything.isChecked() else ticked


class ResourceSettings(QWidget):
    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live, memories = live, all_memories()
        self._profiles = preferences.profiles()
        self.profile = QComboBox()
        self.profile.addItems([self.tr("This project’s own settings"), *self._profiles])
        self._delete = button(self.tr("Delete"), self._delete_profile, "link")
        self._delete.setAutoDefault(False)
        self.memories = Choice(self.tr("Look for matches in"), [m.name for m in memories])
        self.termbases = Choice(self.tr("Take terms from"), [t.name for t in all_termbases()])
        self.writes = QComboBox()
        writable = [memory.name for memory in memories if not memory.read_only]
        self.writes.addItem(self.tr("No memory"), None)
        for name in (
            writable if DEFAULT_MEMORY in self.memories.boxes else [DEFAULT_MEMORY, *writable]
        ):
            self.writes.addItem(name, name)
        self.confidential = QCheckBox(self.tr("Confidential: its segments stay in this project"))
        self.forbids_mt = QCheckBox(self.tr("No machine translation: its drafts are deleted"))
        self.author = QLineEdit(preferences.user_name())
        self.save_as = QLineEdit(placeholderText=self.tr("A client or section (optional)"))

        choice = row(self.profile, self._delete)
        choice.setStretchFactor(self.profile, 1)
        self.profile.setAccessibleName(self.tr("Profile"))
        page = column(
            column(caption(self.tr("Profile")), choice, gap=4),
            row(self.memories, self.termbases, gap=12),
            row(
                titled(self.tr("Store confirmed segments in"), self.writes),
                titled(self.tr("Under the name"), self.author),
                gap=12,
            ),
            column(self.confidential, self.forbids_mt, gap=4),
            titled(self.tr("Save as a profile"), self.save_as),
            label(self.tr("A profile also holds the engine and the typography."), "muted"),
            STRETCH,
            gap=12,
        )
        self.setLayout(page)
        self.setFocusProxy(self.profile)
        self.confidential.toggled.connect(self.writes.setDisabled)
        self._fill()
        self.profile.currentIndexChanged.connect(self._fill)

    def apply(self) -> None:
        self._live.do(self._apply)

    def _chosen(self) -> Profile | None:
        return self._profiles[self.profile.currentText()] if self.profile.currentIndex() else None

    def _fill(self) -> None:
        chosen = self._chosen()
        sharing = chosen.sharing if chosen else self._live.job.sharing
        self._delete.setEnabled(chosen is not None)
        self.memories.choose(sharing.memories)
        self.termbases.choose(sharing.termbases)
        if sharing.write_memory and self.writes.findData(sharing.write_memory) < 0:
            self.writes.addItem(sharing.write_memory, sharing.write_memory)
        self.writes.setCurrentIndex(max(self.writes.findData(sharing.write_memory), 0))
        # Trying a profile must not lift a project's confidentiality unnoticed.
        self.confidential.setChecked(sharing.confidential or self._live.job.sharing.confidential)
        self.forbids_mt.setChecked(sharing.forbids_mt or self._live.job.sharing.forbids_mt)
        given = self._live.job.assignment  # its sender's word holds
        self.confidential.setEnabled(not self._live.job.is_on_loan)
        self.forbids_mt.setEnabled(not (given and given.forbids_mt))

    def _delete_profile(self) -> None:
        if self._live.do(lambda: preferences.save_profile(self.profile.currentText(), None)):
            self.profile.removeItem(self.profile.currentIndex())
            self.profile.setCurrentIndex(0)

    def _apply(self) -> Change:
        job, background = self._live.job, self._live.background
        chosen = self._chosen()
        sharing = replace(
            chosen.sharing if chosen else job.sharing,
            memories=self.memories.chosen(),
            write_memory=self.writes.currentData(),
            confidential=self.confidential.isChecked(),
            forbids_mt=self.forbids_mt.isChecked(),
            termbases=self.termbases.chosen(),
        )
        if self.author.text() != preferences.user_name():
            preferences.remember_user_name(self.author.text())
        change = background.share(sharing)
        if chosen:
            background.draft_with(*profiles.drafting_under(chosen, job))
        if self.save_as.text().strip():
            preferences.save_profile(self.save_as.text(), profiles.of_job(job, sharing))
        return change
