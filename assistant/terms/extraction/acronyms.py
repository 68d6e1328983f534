"""Acronyms that a text defines, as in "body mass index (BMI)"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from assistant.language.words import find_words, is_stop_word
from assistant.model.text import Span

_BRACKETED = re.compile(r"(?<=\w)\s?[(\[][‘“\"«]?([^\W\d_][\w-]{1,9})[’”\"»]?[)\],;]")
_REACH = 120  # characters before it


def is_acronym(word: str) -> bool:
    return len(word) > 1 and 2 * sum(map(str.isupper, word)) > len(word)


def acronym_at(text: str, offset: int) -> str | None:
    match = _BRACKETED.match(text, offset)
    return match[1] if match and is_acronym(match[1]) else None


def definitions(text: str, language: str) -> Iterator[tuple[str, list[Span]]]:
    """Each with the words of its full form: the fewest that spell it."""
    for match in _BRACKETED.finditer(text):
        if not is_acronym(match[1]):
            continue
        start = max(match.start() - _REACH, 0)
        words = [word.shifted(start) for word in find_words(text[start : match.start()])]
        letters = "".join(filter(str.isalpha, _bare(match[1].removesuffix("s"))))
        for count in range(1, min(2 * len(letters), len(words)) + 1):
            spans = words[-count:]
            if re.search(r"[()\[\].;:]", text[spans[0].start : match.start()]):
                break
            written = [span.of(text) for span in spans]
            if not is_acronym(written[0]) and _spell(written, letters, language):
                yield match[1], spans
                break


def _spell(words: Sequence[str], letters: str, language: str) -> bool:
    """Whether the letters come in order, with the initial of each content word among them."""
    if is_stop_word(words[0], language) or is_stop_word(words[-1], language):
        return False
    initials = [_bare(word)[:1] for word in words if not is_stop_word(word, language)]
    return (
        letters[:1] == initials[0]
        and _is_among(initials, letters)
        and _is_among(letters, _bare("".join(words)))
        and 2 * len(initials) + 1 >= len(letters)
    )


def _is_among(some: Sequence[str], letters: str) -> bool:
    rest = iter(letters)
    return all(letter in rest for letter in some)


def _bare(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if c.isalnum())
