"""What the concordancer says of its results, and in the place of any."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject

from assistant.model.concordance import Query, Results
from assistant.model.document import LanguagePair
from assistant.workflow.concordance import Stock
from assistant_ui.sharing.hits import RemoteHits
from assistant_ui.wording import counted, figure, language_word


class Wording(QObject):
    def __init__(
        self, parent: QObject, servers: Callable[[], Sequence[str]], *, inserts: bool
    ) -> None:
        super().__init__(parent)
        self._servers, self._inserts = servers, inserts

    def invitation(self, stock: Stock, languages: LanguagePair) -> str:
        if not stock.units and self._servers():
            return self.tr("Type a phrase, or a word’s beginning and *, to search the archive.")
        if not stock.units:
            return self.tr(
                "The memories hold nothing in {} and {} yet.\n"
                "Confirm segments, or import a memory in the Library, to search them here."
            ).format(*map(language_word, languages))
        units = counted(stock.units, self.tr("{} unit"), self.tr("{} units"))
        asking = self.tr("Type a phrase, or a word’s beginning and *, to search {}.").format(units)
        if self._servers():
            asking += " " + self.tr("The archive is searched too.")
        keys = self.tr("Enter opens a hit in its document.")
        if self._inserts:
            keys += " " + self.tr("Shift+Enter inserts its translation.")
        return f"{asking}\n{keys}"

    def nothing(self, query: Query, stock: Stock, is_filtered: bool) -> str:
        if not stock.units and not self._servers():
            return self.invitation(stock, query.languages)
        if is_filtered:
            advice = self.tr("Try fewer filters.")
        elif query.inflected:
            advice = self.tr("Try fewer words, or the other language.")
        else:
            advice = self.tr("Try All forms, fewer words, or the other language.")
        none = self.tr("No unit has this phrase in {}.")
        return f"{none.format(language_word(query.languages.source))}\n{advice}"

    def noting(self, text: str, joint: str, remote: RemoteHits) -> str:
        """With a word on the archive, if its hits are lacking."""
        if remote.is_missed:
            return text + joint + self.tr("The server’s archive could not be searched.")
        return text + joint + self.tr("Searching the archive…") if remote.is_busy else text

    def count(self, results: Results, learned: int | None) -> str:
        """`learned`: the percentage, while the aligner is learning."""
        total = counted(results.total, self.tr("{} hit"), self.tr("{} hits"))
        if results.is_capped:
            total = self.tr("over {}").format(total)
        if learned is not None:
            return self.tr("Learning translations, {}% · {}").format(learned, total)
        if results.is_complete:
            return total
        return self.tr("in the newest {} of {}").format(figure(len(results.hits)), total)
