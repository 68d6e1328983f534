"""Restoring the characters that a model cannot write: "c?ur" is "cœur"."""

from itertools import product

import regex

from assistant.language.lemmas import is_known
from assistant.model.text import Replacement, Span
from assistant.mt.embedded.vocabulary import UNKNOWN

# What T5 lacks of each language's alphabet, commonest first.
_MISSING_LETTERS = {"fr": "œëïÀÇÊÔÂÈæÿŒËÏÙÛèéê", "de": "ÄÖëï", "ro": "ȘȚĂÂ"}
_GAPPED_WORD = regex.compile(rf"(?<![\w{UNKNOWN}])\w*+(?:{UNKNOWN}\w*+)++")
_SPLIT_LETTER = regex.compile(rf"(?<=\p{{Ll}}){UNKNOWN} ?{UNKNOWN}(?=\p{{Ll}})")
_STAND_INS = {
    "fr": regex.compile(r"\b(?i:ch?|[bmnsv]|man|dés|ranc|éc)?(oe|O[eE])(?i:u|il)\w*"),
    "ro": regex.compile("([şţŞŢ])"),
}
_PROPER_LETTERS = {"oe": "œ", "Oe": "Œ", "OE": "Œ", "ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"}
_MAX_GAPS = 2


def respellings(
    draft: str, source: str, unwritable: list[Span], language: str | None
) -> list[Replacement]:
    """What to write for each unknown mark of the draft; `unwritable` are those of the source.

    With a language, the letters that T5 lacks of it are looked for in its dictionary.
    """
    originals = _gapped_words(source, unwritable)
    replacements = []
    for word in _GAPPED_WORD.finditer(draft):
        gaps = [word.start() + i for i, letter in enumerate(word[0]) if letter == UNKNOWN]
        opens_sentence = word[0] == UNKNOWN and not any(map(str.isalnum, draft[: word.start()]))
        copied = next((o for o in originals if o[0] == word[0]), None)
        if copied and not (opens_sentence and not source.lstrip('(“"').startswith(copied[1][0])):
            originals.remove(copied)
            fillings = copied[1]
        else:
            guess = _from_dictionary(word[0], language) if language else None
            fillings = guess or _from_source(word[0], source) or [""] * len(gaps)
        replacements += [
            Replacement(Span(at, at + 1), f) for at, f in zip(gaps, fillings, strict=True)
        ]
    return replacements


def split_letters(draft: str) -> list[Replacement]:
    """From badly decoded training text, the model writes the "è" of "Matières" as two unknowns."""
    return [Replacement(Span(*gap.span()), UNKNOWN) for gap in _SPLIT_LETTER.finditer(draft)]


def stand_in_fixes(draft: str, source: str, language: str) -> list[Replacement]:
    """The model also makes do with other letters: "coeur", and a cedilla for Romanian's comma."""
    words = _STAND_INS[language].finditer(draft) if language in _STAND_INS else ()
    return [
        Replacement(Span(*word.span(1)), _PROPER_LETTERS[word[1]])
        for word in words
        if word[0] not in source
    ]


def _from_source(word: str, source: str) -> list[str] | None:
    """A name that the dictionary lacks keeps the source's letters: "Duba?" is "Dubai"."""
    spelled = r"(\w)".join(map(regex.escape, word.split(UNKNOWN)))
    found = regex.search(rf"\b{spelled}\b", source) if word.strip(UNKNOWN) else None
    return list(found.groups()) if found else None


def _gapped_words(source: str, unwritable: list[Span]) -> list[tuple[str, list[str]]]:
    """The source words as the model would copy them, each with what its gaps stand for."""
    gapped, done = "", 0
    for span in unwritable:
        gapped += source[done : span.start] + UNKNOWN
        done = span.end
    fillings = (span.of(source) for span in unwritable)
    return [
        (word, [next(fillings, "") for _ in range(word.count(UNKNOWN))])
        for word in _GAPPED_WORD.findall(gapped + source[done:])
    ]


def _from_dictionary(word: str, language: str) -> list[str] | None:
    first, *rest = word.split(UNKNOWN)
    if len(rest) > _MAX_GAPS:
        return None
    for letters in product(_MISSING_LETTERS.get(language, ""), repeat=len(rest)):
        spelled = first + "".join(letter + part for letter, part in zip(letters, rest, strict=True))
        has_sound_case = spelled.islower() or spelled.istitle() or spelled.isupper()
        if has_sound_case and is_known(spelled.lower(), language):
            return list(letters)
    return None
