"""Opening a passage where it stands in its reference document."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from assistant.model.document import LanguagePair
from assistant.model.lifting import Holder, Lifted
from assistant.model.package import IN_PACKAGE
from assistant_ui.widgets.dialogs import Message


def open_source(
    parent: QWidget, languages: LanguagePair, holder: Holder, passage: Lifted | None = None
) -> None:
    if holder.server == IN_PACKAGE:
        texts = (passage.original, *(o.text for o in passage.officials)) if passage else ()
        only = QCoreApplication.translate("Opening", "Only this passage came with the project.")
        Message(parent, holder.document, "\n\n".join((*texts, only))).open()
        return
    if holder.server:
        from assistant_ui.sharing.hits import open_passage

        open_passage(parent, holder, languages)
        return
    from assistant_ui.references.reader import open_reference

    words = [passage.original, *(o.text for o in passage.officials)] if passage else []
    open_reference(parent, holder.sentence, words=words, languages=languages)
