"""Says what an undo or a redo has changed."""

from itertools import islice

from PySide6.QtCore import QObject

from assistant.model.edit import Edit
from assistant_ui.wording import counted, quoted

_NAMED = 3  # phrases, when a sheet is undone


class Account(QObject):
    """An edit is at a `segment`, or else about `phrases`."""

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self.segment = edit.reshaping.at if edit.reshaping else min(edit.touched, default=None)
        self._answers = edit.given + edit.withdrawn
        self._comments = edit.commented + edit.uncommented
        said = (each.source for each in self._answers + self._comments)
        self.phrases = list(dict.fromkeys([*edit.skipped, *edit.unskipped, *said]))

    def told(self, verb: str) -> str:
        edit, tr = self._edit, self.tr
        if edit.reshaping:
            return tr("{}: the split or merge at segment {}").format(verb, self.segment)
        if len(edit.touched) == 1 and not (edit.noted or edit.unnoted):
            return tr("{}: the edit to segment {}").format(verb, self.segment)
        if edit.touched:
            one, many = tr("{1}: changes to {0} segment"), tr("{1}: changes to {0} segments")
            return counted(len(edit.touched), one, many, verb)
        if self._comments or len(self.phrases) > 1:
            what = tr("{}: the answers and comments for {}")
        elif self._answers:
            what = tr("{}: the answer for {}")
        elif edit.takes_back:
            what = tr("{}: taking {} back from the memory")
        else:
            what = tr("{}: skipping {}")
        named = quoted(*islice(self.phrases, _NAMED)) + "…" * (len(self.phrases) > _NAMED)
        return what.format(verb, named)
