"""The offer of the sentence encoder, until it is installed."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from assistant.workflow.downloads import install, sentence_encoder
from assistant.workflow.transfers import with_progress
from assistant_ui.library.activity import Activity
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, column


class EncoderNote(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.activity = Activity()
        offer = self.tr(
            "The sentence encoder aligns free translations better, and far more slowly. "
            "It is a download of {} MB, and runs on this computer."
        )
        self._offer = Note(
            "info",
            offer.format(sentence_encoder().megabytes),
            button(self.tr("Download"), self._install),
            button(self.tr("Install from a folder…"), self._choose_folder),
        )
        self.setLayout(column(self._offer, self.activity))
        self.activity.started.connect(self._offer.hide)
        self.activity.ended.connect(self._offer_if_absent)
        self._offer_if_absent()

    def close_down(self) -> None:
        self.activity.cancel()

    def _offer_if_absent(self) -> None:
        self._offer.setVisible(not sentence_encoder().is_installed)

    def _choose_folder(self) -> None:
        choose_path(self, self.tr("The folder that holds the model"), self._install)

    def _install(self, folder: Path | None = None) -> None:
        installed = self.tr("The sentence encoder is installed. New alignments will use it.")
        self.activity.run(
            self.tr("Getting the sentence encoder…"),
            lambda: with_progress(install, sentence_encoder(), folder),
            lambda _: self.activity.tell(installed, "good"),
            self.tr("The sentence encoder is not installed."),
        )
