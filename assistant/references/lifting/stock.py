"""Telling a quotation from words that any two writers might share.

Words that fill a pair of quotation marks are never a stock phrase, and neither is a long passage,
however many documents have quoted it.
"""

from assistant.language.languages import uses_spaces
from assistant.model.text import Span
from assistant.references.lifting.changes import Compared
from assistant.references.lifting.leads import Lead, Searched

_LEAST = 8  # words in a passage
_BEYOND_CHANCE = 12
_BEYOND_STOCK = 18
_CHARACTERS_A_WORD = 1.75  # in a script without spaces
_STOCK_RATE = 1e-6  # of the archive's words: a phrase that is so common is anybody's
_LEAST_STOCK = 4  # occurrences, however small the archive
_FORMULA = 2  # times as common must a whole sentence be


class Stock:
    def __init__(self, archive_words: int, language: str) -> None:
        self._unit = 1 if uses_spaces(language) else _CHARACTERS_A_WORD
        self._common = max(_LEAST_STOCK, _STOCK_RATE * archive_words)
        self.least = round(_LEAST * self._unit)

    def may_count(self, searched: Searched, lead: Lead) -> bool:
        """False for a stock phrase that can be told without reading its source."""
        if self._is_long(lead) or lead.commonness < _FORMULA * self._common:
            return True
        words = Span(searched.words[lead.words[0]].start, searched.words[lead.words[-1]].end)
        return any(quoted.contains(words) for quoted in searched.quoted)

    def counts(self, lead: Lead, compared: Compared) -> bool:
        if compared.is_marked or self._is_long(lead):
            return True
        if compared.is_whole:
            return lead.commonness < _FORMULA * self._common
        is_unbroken = any(block.size >= self.least for block in lead.run.blocks)
        return is_unbroken and lead.commonness < self._common

    def is_quotation(self, lead: Lead, compared: Compared) -> bool:
        is_long = lead.size >= _BEYOND_CHANCE * self._unit
        return compared.is_marked or compared.is_whole or is_long

    def _is_long(self, lead: Lead) -> bool:
        return lead.run.size >= _BEYOND_STOCK * self._unit
