"""Deleting a memory or a termbase, and removing a memory's duplicates. Each asks first."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from assistant.workflow import library
from assistant.workflow.errands import Errand
from assistant_ui.library.activity import Activity
from assistant_ui.library.words import Words
from assistant_ui.widgets.dialogs import Message
from assistant_ui.wording import counted


class Upkeep(QObject):
    def __init__(self, page: QWidget, activity: Activity, words: Words) -> None:
        super().__init__(page)
        self._page, self._activity, self._words = page, activity, words

    def delete(self, name: str, size: int, remove: Callable[[str], object]) -> None:
        def delete() -> None:
            self._activity.run(
                self.tr("Deleting “{}”…").format(name),
                lambda: Errand.calling(remove, name),
                lambda _: self._activity.tell(self.tr("“{}” is deleted.").format(name), "good"),
                self._words.delete_stopped,
            )

        text = counted(size, *self._words.goes_with_it) if size else self.tr("It is empty.")
        heading = self.tr("Delete “{}”?").format(name)
        choice = (self._words.delete, delete)
        Message(self._page, heading, text, choice, is_risky=True).open()

    def find_duplicates(self, name: str) -> None:
        self._activity.run(
            self.tr("Looking for duplicates in “{}”…").format(name),
            lambda: Errand.calling(library.count_duplicates, name),
            lambda count: self._offer_removal(name, count),
            self.tr("The search for duplicates was stopped."),
        )

    def _offer_removal(self, name: str, count: int) -> None:
        if not count:
            self._activity.tell(self.tr("“{}” has no duplicates.").format(name), "good")
            return
        self._activity.say("")
        heading = counted(count, self.tr("Remove {} duplicate?"), self.tr("Remove {} duplicates?"))
        text = self.tr(
            "Of units with the same text and tags in every language, the last one added stays. "
            "The others go for good, with their documents and authors."
        )
        choice = (self.tr("Remove"), lambda: self._remove_duplicates(name))
        Message(self._page, heading, text, choice, is_risky=True).open()

    def _remove_duplicates(self, name: str) -> None:
        one, many = self.tr("{} duplicate removed."), self.tr("{} duplicates removed.")
        self._activity.run(
            self.tr("Removing duplicates from “{}”…").format(name),
            lambda: Errand.calling(library.remove_duplicates, name),
            lambda count: self._activity.tell(counted(count, one, many), "good"),
            self.tr("Removing was stopped. Some duplicates may be left."),
        )
