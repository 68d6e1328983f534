"""The one step between a document and its project: confirming the languages."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from assistant.model.document import LanguagePair
from assistant.workflow import preferences
from assistant.workflow.opening import Preview
from assistant.workflow.sharing.archives import archives
from assistant.workflow.support.organization import is_among, organization
from assistant_ui.engines.wording import rule
from assistant_ui.support.locks import lock_note
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Cautions, Note
from assistant_ui.widgets.parts import caption, column, label, row
from assistant_ui.wording import counted, language_name, pair_name


class LanguagesDialog(Dialog):
    def __init__(
        self, parent: QWidget, preview: Preview, chosen: LanguagePair | None, problem: str
    ) -> None:
        source, target = chosen or preview.likely_languages()
        super().__init__(parent, preview.name, 520)
        choices = preview.choices or preferences.common_languages()
        rules = organization()
        sources, targets = (side * rules.locks_languages for side in (rules.sources, rules.targets))
        self.source = self._picker(self.tr("Source language"), *_within(sources, choices, source))
        self.target = self._picker(self.tr("Target language"), *_within(targets, choices, target))
        lock = lock_note(self.tr("these languages only.") if sources or targets else "")
        self.lines = QCheckBox(self.tr("Each &line is one segment"), self)
        self.lines.setVisible(preview.may_hold_lines)
        self.confidential = QCheckBox(self.tr("&Confidential: its segments stay in this project"))
        self.engine, self._archive = Note("info", glyph="engine"), Note("info", glyph="server")
        self._problem = Note("bad", problem)
        self._start = self.add_accept(self.tr("Start"))
        self.add_cancel()

        if reading := preview.reading:
            size = counted(len(reading.segments), self.tr("{} segment"), self.tr("{} segments"))
            if reading.heading.is_folder:
                one, many = self.tr("{} file, {}"), self.tr("{} files, {}")
                size = counted(len(reading.parts), one, many, size)
            notices = [notice.message for notice in reading.notices]
        else:
            size, notices = self.tr("This table has several languages. Choose two."), []
        pickers = row(
            column(caption(self.tr("From")), self.source, gap=4),
            column(caption(self.tr("Into")), self.target, gap=4),
            gap=12,
        )
        notes = column(self._problem, lock, self.engine, self._archive, Cautions(notices), gap=6)
        self.lay_out(label(size, "muted"), pickers, self.lines, self.confidential, notes)
        self._describe()
        self.confidential.toggled.connect(self._describe)
        for picker in (self.source, self.target):
            picker.currentIndexChanged.connect(lambda _: self._problem.say(""))
            picker.currentIndexChanged.connect(self._describe)
        (self.target if self.source.currentData() else self.source).setFocus()

    def languages(self) -> LanguagePair | None:
        source, target = self.source.currentData(), self.target.currentData()
        return LanguagePair(source, target) if source and target and source != target else None

    def _picker(self, name: str, tags: Sequence[str], current: str | None) -> QComboBox:
        picker = QComboBox(placeholderText=self.tr("Choose…"), maxVisibleItems=14)
        picker.setAccessibleName(name)
        picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for tag in sorted({*tags, *filter(None, [current])}, key=language_name):
            picker.addItem(language_name(tag), tag)
        picker.setCurrentIndex(picker.findData(current) if current else -1)
        return picker

    def _describe(self) -> None:
        languages = self.languages()
        self._start.setEnabled(languages is not None)
        servers = "" if self.confidential.isChecked() else ", ".join(archives())
        sent = self.tr("Unless it is confidential, the text goes to {} to search the archive.")
        self._archive.say(servers and sent.format(servers))
        if languages is None:
            self.engine.say(self.tr("Choose two different languages."))
        elif remote := preferences.remote_of(engine := preferences.default_engine(languages)):
            self.engine.say(f"{self.tr('{} will draft.').format(remote.name)} {rule(remote)}")
        elif model := preferences.find_model(engine):
            text = self.tr("{} will draft, on this computer. No text leaves it.")
            text = self.tr("{} will draft, on this computer.") if servers else text
            text = text.format(model.name)
            if not model.is_installed:
                once = self.tr("The model is downloaded once ({} MB).").format(model.megabytes)
                text += " " + (
                    once if model.megabytes else self.tr("The model is downloaded once.")
                )
            self.engine.say(text)
        else:
            text = self.tr(
                "There is no model for {}, so there will be no questions or drafts. "
                "You can translate in the editor all the same."
            )
            if preferences.models_for(languages):
                text = self.tr("No engine is chosen, so there will be no questions or drafts.")
            self.engine.say(text.format(pair_name(languages)))


def _within(
    allowed: tuple[str, ...], tags: Sequence[str], current: str | None
) -> tuple[Sequence[str], str | None]:
    """With "fr" allowed, so are its variants."""
    if not allowed:
        return tags, current
    kept = [*allowed, *(tag for tag in tags if "-" in tag and is_among(tag, allowed))]
    return kept, current if current and is_among(current, allowed) else None
