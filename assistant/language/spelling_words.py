"""Which words of a text are misspelt, and what was meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language.frequencies import RARE, frequencies
from assistant.language.spelling import Hunspell, bare
from assistant.language.verbatim import find_addresses
from assistant.language.words import find_words
from assistant.model.text import Span

_AS_LISTED = str.maketrans("’ʼ‐‑", "''--", "\u00ad")
_PART = re.compile("[^-‐‑]+")
_NUMERAL = re.compile("[IVXLC]+(?:e|er|re|es)?|[ivx]+")
_DOUBLE = re.compile(r"(.)(?=\1)")
_LONGEST_ACRONYM = 5
_LONGEST_WORD = 60  # the search for compounds grows too fast beyond it
_MOST_HYPHENS = 3  # likewise
_MOST_SUGGESTIONS = 6


def as_listed(word: str) -> str:
    """With the apostrophe, hyphen and accents that dictionaries are written with."""
    return unicodedata.normalize("NFC", word.translate(_AS_LISTED))


def vocabulary(texts: Iterable[str]) -> set[str]:
    """Their words, and the parts of those that have hyphens."""
    words = {as_listed(word.of(text)) for text in texts for word in find_words(text)}
    return words.union(*map(_PART.findall, words))


def is_among(word: str, words: set[str] | frozenset[str]) -> bool:
    """A listed word may gain capitals, but not lose them."""
    if word.isupper():
        return any(word == listed.upper() for listed in words)
    return word in words or word[0].lower() + word[1:] in words


def find_misspelt(text: str, is_word: Callable[[str], bool]) -> Iterator[Span]:
    def is_right(span: Span) -> bool:
        word = as_listed(span.of(text))
        if _is_exempt(word):
            return True
        if len(word) > _LONGEST_WORD or word.count("-") > _MOST_HYPHENS:
            return False
        return is_word(word) or (text.startswith(".", span.end) and is_word(word + "."))

    addresses = list(find_addresses(text))
    for word in find_words(text):
        if not (is_right(word) or any(map(word.overlaps, addresses))):
            for part in _PART.finditer(text, *word):
                # "Donne-m’en" has an elision in the middle.
                pieces = (piece.shifted(part.start()) for piece in find_words(part[0]))
                yield from (piece for piece in pieces if not is_right(piece))


def _is_exempt(word: str) -> bool:
    """Single letters, elisions such as "l'" and "'s", codes, acronyms and Roman numerals."""
    return (
        len(word) < 2
        or "'" in (word[0], word[-1])
        or any(map(str.isdigit, word))
        or (word.isupper() and len(word) <= _LONGEST_ACRONYM)
        or bool(_NUMERAL.fullmatch(word))
    )


def suggest(word: str, dictionaries: Sequence[Hunspell], own: set[str], base: str) -> list[str]:
    """The likeliest first. Hunspell's own search takes spylls up to a minute in French."""
    word, common = as_listed(word), frequencies(base)
    if len(word) > _LONGEST_WORD:
        return []
    slips = {meant for each in dictionaries for meant in each.usual_slips(word.lower())}
    near = own.union(slips, _one_key_away(word), *(each.forms_near(word) for each in dictionaries))
    near.update(m for m, *_ in process.extract(word.lower(), list(common), scorer=OSA.distance))
    stripped, reach = bare(word), 2 + len(word) // 8

    def cost(meant: str) -> float:
        letters = OSA.distance(stripped, bare(meant))
        accents = OSA.distance(word.lower(), meant.lower()) - letters
        rarest = min(common.get(part.lower(), RARE) for part in meant.split())
        is_usual = meant in slips or _DOUBLE.sub("", bare(meant)) == _DOUBLE.sub("", stripped)
        return (
            (min(letters, 0.7) if is_usual else letters)
            + 0.2 * abs(accents)
            + 0.3 * (bare(meant[0]) != stripped[0])
            + 0.4 * (meant[0].isupper() and word[0].islower())
            + 0.7 * (" " in meant)
            # A letter is more often dropped, doubled or swapped than a new one put in.
            - 0.25 * (set(stripped) <= set(bare(meant)))
            - 0.12 * (5 if meant in own else rarest)
        )

    def is_offered(meant: str) -> bool:
        parts = meant.split()
        return meant in own or any(all(map(each.may_suggest, parts)) for each in dictionaries)

    close = (m for m in near if m.strip() and abs(len(m) - len(word)) <= reach + 1)
    close = (m for m in close if m in slips or OSA.distance(stripped, bare(m)) <= reach)
    found: dict[str, float] = {}
    for price, meant in sorted((cost(meant), meant) for meant in close):
        if len(found) == _MOST_SUGGESTIONS or price > min(found.values(), default=price) + 1.3:
            break
        cased = _cased_like(word, meant)
        if cased != word and cased.lower() not in found and is_offered(meant):
            found.setdefault(cased, price)
    return list(found)


def _one_key_away(word: str) -> Iterator[str]:
    """These reach compounds, which no list has, and two words run together."""
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield from (
            head + tail[1:],
            head + tail[0] + tail,
            head[:-1] + tail[0] + head[-1] + tail[1:],
        )
        if len(tail) > 1:
            yield f"{head} {tail}" if len(head) > 1 else f"{head}'{tail}"


def _cased_like(word: str, meant: str) -> str:
    if word.isupper():
        return meant.upper()
    return meant[0].upper() + meant[1:] if word[0].isupper() else meant
