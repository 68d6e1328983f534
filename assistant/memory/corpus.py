"""Finding the pairs that would harm an engine's training."""

from collections.abc import Sequence
from hashlib import blake2b
from unicodedata import normalize

from assistant.alignment.sentences.glossary import Affinities
from assistant.alignment.sentences.pairs import mismatched
from assistant.language.detection import detect_language
from assistant.language.languages import base_language, uses_spaces
from assistant.model.corpus import Cleaning, Flaw
from assistant.model.document import LanguagePair

Pair = tuple[str, str]

_CHARACTERS_A_WORD = 2  # where no spaces part them
_LEAST_TO_DETECT = 5  # words that are not names


def fingerprint(text: str) -> int:
    """The same for texts that differ only in case, spaces or punctuation."""
    letters = "".join(filter(str.isalnum, normalize("NFKC", text).casefold())) or text
    return int.from_bytes(blake2b(letters.encode(errors="replace"), digest_size=8).digest())


class Inspector:
    """Takes a memory's pairs a batch at a time. Each batch teaches what translates what in it."""

    def __init__(
        self, cleaning: Cleaning, languages: LanguagePair, known: Affinities | None
    ) -> None:
        self._flaws, self._max_words, self._known = cleaning.flaws, cleaning.max_words, known
        self._languages = [base_language(language) for language in languages]
        self._spaced = [side for side in (0, 1) if uses_spaces(languages[side])]
        self._seen: set[int] = set()

    def flaws(self, pairs: Sequence[Pair]) -> list[Flaw | None]:
        found = [self._plain_flaw(pair) for pair in pairs]
        if Flaw.WRONG_LANGUAGE in self._flaws:
            for side in (0, 1):
                for row in self._foreign([pair[side] for pair in pairs], side, found):
                    found[row] = Flaw.WRONG_LANGUAGE
        if Flaw.MISALIGNED in self._flaws:
            # Pairs that are only too long still teach.
            rows = [row for row, flaw in enumerate(found) if flaw in (None, Flaw.LONG)]
            for index in mismatched([pairs[row] for row in rows], self._known):
                found[rows[index]] = found[rows[index]] or Flaw.MISALIGNED
        return found

    def _plain_flaw(self, pair: Pair) -> Flaw | None:
        source, target = pair
        if not (source and target):  # whatever is asked: there is no pair to keep
            return Flaw.UNTRANSLATED
        if Flaw.UNTRANSLATED in self._flaws and source.casefold() == target.casefold():
            return Flaw.UNTRANSLATED
        if Flaw.CAPITALS in self._flaws and any(map(_is_in_capitals, pair)):
            return Flaw.CAPITALS
        if Flaw.LONG in self._flaws and self._words(pair) > self._max_words:
            return Flaw.LONG
        if Flaw.DUPLICATE in self._flaws:
            key = hash((normalize("NFC", source), normalize("NFC", target)))
            if key in self._seen:
                return Flaw.DUPLICATE
            self._seen.add(key)
        return None

    def _words(self, pair: Pair) -> int:
        spaced = [pair[side].count(" ") + 1 for side in self._spaced]
        return max(spaced or [len(text) // _CHARACTERS_A_WORD for text in pair])

    def _foreign(self, texts: list[str], side: int, found: list[Flaw | None]) -> list[int]:
        own, other = self._languages[side], self._languages[1 - side]
        detected = {
            row: detect_language(prose)
            for row, text in enumerate(texts)
            if not found[row] and (prose := _prose(text))
        }
        # A language that cannot be detected passes for its neighbours, as Catalan for Spanish.
        named = list(filter(None, detected.values()))
        is_detectable = 2 * named.count(own) > len(named)
        return [
            row
            for row, language in detected.items()
            if language not in (None, own) and (is_detectable or language == other)
        ]


def _is_in_capitals(text: str) -> bool:
    """Not a Chinese sentence with an acronym, which `isupper` takes for one."""
    if not text.isupper():
        return False
    letters = list(filter(str.isalpha, text))
    return len(letters) > 1 and all(map(str.isupper, letters))


def _prose(text: str) -> str:
    """Without names and titles, which may be in any language; nothing, if little is left."""
    if not text.isascii() and not _is_latin(text):
        return "".join(c for c in text if not c.isascii() or c == " ")
    first, *others = text.split()
    words = [first, *(word for word in others if word.islower())]
    return " ".join(words) if len(words) >= _LEAST_TO_DETECT else ""


def _is_latin(text: str) -> bool:
    return sum(c > "\u036f" and c.isalpha() for c in text) < _LEAST_TO_DETECT
