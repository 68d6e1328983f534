"""An earlier translation, for a source whose words or tags may have changed."""

from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property

from assistant.memory.differences import differences
from assistant.memory.lexicons import WordAligner
from assistant.model.document import LanguagePair
from assistant.model.segment import Note
from assistant.model.text import Text
from assistant.mt.tags import carry_tags
from assistant.store.library import Library

AUTHOR = "New version"  # of the notes that say what changed
_MOST_LISTED = 6


class Retagger(ExitStack):
    """The library is opened only if tags have to be placed afresh."""

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages = languages

    def fitted(self, target: Text, old: Text, new: Text) -> tuple[Text, bool]:
        """With the new source's tags, and whether the machine had to place them."""
        if old == new:
            return target, False
        if not new.tags:
            return Text(target.plain), False
        is_reworded = old.plain.split() != new.plain.split()
        if _outline(old, is_reworded) == _outline(new, is_reworded):
            labels = {tag.id: tag.label for tag in new.tags}
            tags = (replace(tag, label=labels.get(tag.id, tag.label)) for tag in target.tags)
            return Text(target.plain, tuple(tags)), False
        (aligned,) = self._aligner.align([(new.plain, target.plain)])
        return carry_tags(new, aligned, self._languages), True

    @cached_property
    def _aligner(self) -> WordAligner:
        return WordAligner(self.enter_context(Library.open()), self._languages)


def change_note(old: str, new: str) -> Note:
    """In words, so that it reads wherever notes go: the window, XLIFF, a reviser's table."""
    changes = []
    for gone, come in differences(old, new):
        before, after = gone.of(old), come.of(new)
        changes.append(
            f"“{before}” became “{after}”"
            if before and after
            else f"“{before or after}” was {'added' if after else 'deleted'}"
        )
    if not changes:
        return Note("The source’s formatting or layout changed. Check the translation.", AUTHOR)
    listed = f": {'; '.join(changes)}" * (len(changes) <= _MOST_LISTED)
    return Note(f"The source changed{listed}. It read: “{old}”", AUTHOR)


def _outline(text: Text, is_reworded: bool) -> list[object]:
    """In the same words, tags are told by where they stand; in others, by what they are."""
    return [
        (tag.id, tag.kind, tag.label if is_reworded else "".join(text.plain[: tag.offset].split()))
        for tag in text.tags
    ]
