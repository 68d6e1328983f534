"""What a file's name and first lines say of a document: language, symbol, title and date."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from assistant.formats.documents import split_name
from assistant.language.languages import base_language, find_language, language_name
from assistant.language.symbols import find_symbols
from assistant.model.reference import NewVersion

_OPENING = 30  # sentences
_LONGEST_TITLE, _LONGEST_DATE_LINE = 200, 60
# A language tag with its region, or a word, also within reportFR or TPR235F.
_TOKEN = re.compile(
    r"(?<![^\W\d_])[a-z]{2}[-_](?:[A-Z]{2}|Han[st])(?![^\W_])|\d+|[A-Z]+(?![^\W\d_])|[^\W\d_][^\W\d_A-Z]*"
)
_LETTERS = {"en": "e", "fr": "f", "es": "s", "ru": "r", "ar": "a", "zh": "c", "de": "d"}
_OTHER_MARKS = {"es": ("sp", "esp"), "zh": ("ch", "cn", "chs"), "ja": ("jp",), "fr": ("fre",)}


class Facts(NamedTuple):
    symbol: str
    title: str
    date: str


def named_language(path: PurePath) -> str | None:
    """As in report_pl.docx, PL report.docx or Polish/report.docx."""
    tokens = _TOKEN.findall(split_name(path.name)[0])
    words = (*tokens[-1:], path.parent.name, *tokens[:1])
    return next(filter(None, (find_language(word) for word in words if len(word) > 1)), None)


def bare_name(path: PurePath, language: str) -> list[str]:
    """Its folders and stem, without what marks their language."""
    parts = (*path.parent.parts, split_name(path.name)[0])
    return [" ".join(_unmarked(part, language)).casefold() for part in parts]


def facts_of(text: NewVersion, language: str) -> Facts:
    contexts = [context for _, context in text.layout] or [""] * len(text.sentences)
    lines = [*zip(text.sentences, contexts, strict=True)]
    opening = [*text.sentences[:_OPENING]]
    headers = [line for line, context in lines if context == "header"]
    symbol = _symbol([*opening[:12], *headers[:6]]) or _symbol_in_name(text.name, language)
    headings = [line for line, context in lines[:_OPENING] if context == "heading"]
    worded = [line for line in opening if len(line) > 15 and not _date(line, language)]
    titles = [line for line in (*headings, *worded) if line != symbol and not _is_label(line)]
    title = next(iter(titles), opening[0])
    when = next(filter(None, (_date(line, language) for line in (*opening, *headers[:6]))), "")
    return Facts(symbol, " ".join(title.split())[:_LONGEST_TITLE], when)


def _is_label(line: str) -> bool:
    return sum(span.end - span.start for span in find_symbols(line)) * 2 > len(line)


def _unmarked(part: str, language: str) -> list[str]:
    tokens: list[str] = _TOKEN.findall(unicodedata.normalize("NFC", part))
    base = base_language(language)
    marked = [at for at, token in enumerate(tokens) if _marks(token, base)]
    edges = (0, len(tokens) - 1) if tokens else ()
    marked = marked or [at for at in edges if tokens[at].casefold() == _LETTERS.get(base)]
    return [token for at, token in enumerate(tokens) if at not in marked[-1:]]


@cache
def _marks(token: str, base: str) -> bool:
    if token.isdigit() or len(token) < 2:
        return False
    if token.casefold() in (base, language_name(base).casefold(), *_OTHER_MARKS.get(base, ())):
        return True
    return base_language(find_language(token) or "") == base


def _symbol(lines: Sequence[str]) -> str:
    """A document's own symbol stands by itself, or in the title of an act; others are cited."""
    for at, line in enumerate(lines):
        for span in find_symbols(line)[:1]:
            words_before, after = line[: span.start].split(), line[span.end :]
            is_label = not words_before or (len(words_before) == 1 and ":" in words_before[0])
            stands_alone = is_label and (len(after.split()) < 3 or not after[1:2].islower())
            is_prose = line.rstrip().endswith(".") and len(line.split()) > 3
            names_act = at < 3 and line[span.start].isdigit() and len(words_before) < 6
            if (stands_alone or names_act) and not is_prose:
                return span.of(line)
    return ""


def _symbol_in_name(name: str, language: str) -> str:
    """A file's name cannot hold slashes: WT_DS267_AB_R.docx."""
    if find_symbols(name) == [(0, len(name))]:
        return name
    parts = re.split(r"[-_ ]", split_name(name)[0])
    symbol = "/".join(parts if _unmarked(parts[-1], language) or len(parts[-1]) < 2 else parts[:-1])
    is_short = symbol.count("/") >= 2 and len(parts[0]) <= 4
    return symbol if is_short and find_symbols(symbol) == [(0, len(symbol))] else ""


def _date(line: str, language: str) -> str:
    """Only one whose month is in words, or whose year comes first: 01/02/2024 could be two days."""
    if len(line) > _LONGEST_DATE_LINE or (line.endswith(".") and len(line.split()) > 5):
        return ""
    months = _months(base_language(language))
    with suppress(ValueError):
        if found := re.search(r"(?<!\d)(\d{4}) ?[-年] ?(\d\d?) ?[-月] ?(\d\d?)(?!\d)", line):
            return date(*map(int, found.groups())).isoformat()
        named = [months[word] for word in re.findall(r"\w+", line.casefold()) if word in months]
        day, year = re.search(r"(?<!\d)\d\d?(?!\d)", line), re.search(r"\b(19|20)\d\d\b", line)
        if named and day and year:
            return date(int(year[0]), named[0], int(day[0])).isoformat()
    return ""


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale, localedata

    if not localedata.exists(language):
        return {}
    names = Locale(language).months["format"]["wide"]
    return {name.casefold(): number for number, name in names.items()}
