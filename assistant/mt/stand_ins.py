"""Engines that need no model, for trying a file's round trip."""

from collections.abc import Sequence

import regex

from assistant.model.draft import Draft, Link
from assistant.model.text import Span
from assistant.mt.engine import Abilities, Request

_WORD_OR_MARK = regex.compile(r"\w+|\S")


class LetterForLetter:
    abilities = Abilities(translates=False)

    def __init__(self, letters: str = "", replacements: str = "") -> None:
        self._table = str.maketrans(letters, replacements)

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        return [[self._draft(request.text)] for request in requests]

    def _draft(self, text: str) -> Draft:
        spans = (Span(*match.span()) for match in _WORD_OR_MARK.finditer(text))
        return Draft(text.translate(self._table), tuple(Link(span, span, 1.0) for span in spans))


STAND_INS = {"copy": LetterForLetter(), "pseudo": LetterForLetter("aeiouAEIOU", "áéíóúÁÉÍÓÚ")}
