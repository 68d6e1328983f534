"""The next case of some words: small letters, then capital initials, then capitals."""

import re

from assistant.language.languages import base_language
from assistant.language.words import find_words, is_stop_word
from assistant.model.text import Replacement, Span

_DOTTED_I = ("az", "tr")


def next_case(text: str, span: Span, language: str) -> list[Replacement]:
    """A replacement for each letter that changes, so that the tags among them stay."""
    words = span.of(text)
    has_dotted_i = base_language(language) in _DOTTED_I
    small = words.replace("I", "ı").replace("İ", "i") if has_dotted_i else words
    lower = [character.lower() for character in small]
    for sigma in re.finditer(r"(?<=\w)Σ\b", words):
        lower[sigma.start()] = "ς"
    upper = ["İ" if has_dotted_i and character == "i" else character.upper() for character in words]
    initials = {
        word.start
        for index, word in enumerate(find_words(words))
        if not (index and is_stop_word(word.of(words), language))
    }
    titled = [upper[at] if at in initials else kept for at, kept in enumerate(words)]
    following = {"".join(titled): upper, "".join(upper): lower}
    wanted = following.get(words, titled)
    changes = enumerate(zip(words, wanted, strict=True), span.start)
    return [Replacement(Span(at, at + 1), new) for at, (old, new) in changes if new != old]
