"""Splitting a paragraph into sentences.

Every sentence mark is a candidate, judged by the few characters on either side of it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from assistant.language.languages import base_language
from assistant.language.wordlists import word_set
from assistant.model.text import Span

_WIDE_MARKS = "。！？｡"  # no space follows these
_MARKS = ".!?…‼⁇⁈⁉؟۔।॥։።។။" + _WIDE_MARKS
_NOTE = r"[⁰¹²³⁴-⁹*†‡]++|\s?\[\d{1,3}(?:[,–-]\s?\d{1,3}){0,9}\]"
_CANDIDATE = re.compile(
    rf"""
    (?P<mark>[{_MARKS}]++(?:[ \u00a0][.!?](?!\w))*+)
    (?P<closers>(?:[)\]”’」』）】》\u200e\u200f]|["'»›“‘«‹](?!\w)|\s[»›”](?!\w))*+)
    (?: (?:{_NOTE})++
      | (?<=[.)”"]) (?: \(\d{{1,3}}\) | (?P<digits>\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,9}}) ) (?=\s) )?
    | (?P<blank_line>\n[^\S\n]*+\n|\u2029)
    """,
    re.VERBOSE,
)
_NEXT_WORD = re.compile(
    r"""(?P<openers>[\s"'“‘„‚«‹»(\[¿¡—–•\u200e\u200f-]{0,12})(?P<word>\S{0,40})"""
)
_LOOSE_QUOTE = re.compile(r'\s"\s')
_LETTERS = re.compile(r"[^\W\d_]+['’]?")
_ASIDE = re.compile(r"\([^()]{1,200}\)|（[^（）]{1,200}）")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")  # U.S, a.m, J.-P
_ENUMERATOR = re.compile(r"\W{0,3}(?:\d{1,3}(?:\.\d{1,3})*|[IVXL]{1,6}|[ivxl]{1,6}|[^\W\d_])")
_IDENTIFIER = re.compile(r"[IVXLC]+\b|[A-Z]\b(?!\s)|\S*[\d/]")
_WORD_EDGE = re.compile(r"""[\s(\[“„«"'’‘/—–]""")
_REACH = 40  # how far back the word before a full stop is looked for

_DOTTED_ORDINALS = {"cs", "da", "de", "et", "fi", "hr", "hu", "lv", "nb", "no", "sk", "sl", "tr"}


def split_sentences(text: str, language: str) -> list[Span]:
    """The sentences of a paragraph, without the white space around them."""
    return spans_between(text, sentence_breaks(text, language))


def spans_between(text: str, breaks: Iterable[int]) -> list[Span]:
    spans = []
    for start, end in pairwise([0, *breaks, len(text)]):
        sentence = text[start:end].lstrip()
        if sentence:
            start = end - len(sentence)
            spans.append(Span(start, start + len(sentence.rstrip())))
    return spans


def sentence_breaks(text: str, language: str) -> Iterator[int]:
    last = next((i for i in reversed(range(len(text))) if text[i].isalnum()), 0)
    asides = _ASIDE.finditer(text)
    aside = next(asides, None)
    start = quotes = 0
    first = _next_alphanumeric(text, start)
    for candidate in _CANDIDATE.finditer(text):
        end = candidate.end()
        if end > last:  # only punctuation is left
            return
        if first >= candidate.start():
            continue
        while aside and aside.end() <= end:
            aside = next(asides, None)
        if aside and first < aside.start() < end:
            continue
        if candidate["blank_line"] or _ends_sentence(text, candidate, start, language):
            quotes += text.count('"', start, end)
            if quotes % 2 and _LOOSE_QUOTE.match(text, end):  # " Stop. " He left.
                quotes, end = quotes + 1, end + 2
            yield end
            start, first = end, _next_alphanumeric(text, end)


def _next_alphanumeric(text: str, start: int) -> int:
    return next((i for i in range(start, len(text)) if text[i].isalnum()), len(text))


def _ends_sentence(text: str, candidate: re.Match[str], start: int, language: str) -> bool:
    mark, end = candidate["mark"], candidate.end()
    if mark[-1] in _WIDE_MARKS:
        # 「…。」と言った: the quotation is part of a longer sentence.
        return not (candidate["closers"] and text[end] in "とっ，、")
    if not text[end].isspace():
        return mark[-1] in "!?" and _is_ideograph(text[end])
    following = _NEXT_WORD.match(text, end)
    assert following
    word = following["word"]
    if word and not _may_start_sentence(word):
        return False
    before = text[max(start, candidate.start() - _REACH) : candidate.start()]
    if before.endswith(("(", "[")):  # [...] and (?)
        return False
    if mark.replace(" ", "") in ("...", "…"):
        return word[:1].isalpha() and word.partition("’")[0].partition("'")[0] != "I"
    if mark != "." or (candidate["closers"] and _is_starter(word, language)):
        return True
    if candidate["digits"] and not candidate["closers"]:
        return _is_note_number(before, word, language)
    if candidate.start() - start < _REACH and _ENUMERATOR.fullmatch(before.lstrip()):
        return False
    return _is_full_stop(before, following, language)


def _may_start_sentence(word: str) -> bool:
    if word[0].islower():
        # mRNA, iPhone, p53
        return word[:1].isascii() and any(c.isupper() or c.isdigit() for c in word[1:2])
    return word[0] not in ",;:.)]%=&" + _MARKS


def _is_ideograph(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def _is_note_number(before: str, word: str, language: str) -> bool:
    """Whether digits glued to a full stop are a note ("agreed.12 The"), not as in "3.12 The"."""
    token = _WORD_EDGE.split(before)[-1]
    if token.endswith((")", "”", "%")) or re.fullmatch(r"(?:19|20)\d\d", token):
        return _is_starter(word, language)
    abbreviations = ("leading", "before_number", "ambiguous")
    return (
        len(token) > 2
        and token.isalpha()
        and not token.isupper()
        and word[:1].isalpha()
        and not any(_is_listed(token, kind, language) for kind in abbreviations)
    )


def _is_full_stop(before: str, following: re.Match[str], language: str) -> bool:
    """Whether a dot before a capital or a digit ends the sentence, not only an abbreviation."""
    token = _WORD_EDGE.split(before)[-1]
    previous = ["", *before.removesuffix(token).split()][-1]
    word = following["word"]
    is_letter = len(token) == 1 and token.isupper()
    if is_letter and (previous.lower() in word_set("sentences.labels", language)):
        return True
    if _is_listed(token, "leading", language) and not (is_letter and previous[-1:].isdigit()):
        return False
    if _is_listed(token, "before_number", language) and _IDENTIFIER.match(word):
        return False
    if token.isdecimal():
        is_ordinal = len(token) <= 3 and base_language(language) in _DOTTED_ORDINALS
        is_item = len(token) <= 2 and previous.endswith((":", ";"))
        if is_ordinal:
            is_reference = previous.rstrip(".").lower() in word_set("numbers.references", language)
            return (is_reference and word[:1].isalpha()) or _is_starter(word, language)
        return not is_item
    if previous[-1:].isdigit() and token.islower() and _is_listed(token, "ambiguous", language):
        return word.istitle()  # "в 2019 г." is a year, "г. Москва" a town
    if is_letter or _DOTTED.fullmatch(token) or _is_listed(token, "ambiguous", language):
        return _is_starter(word, language)
    if token == "etc":
        return not word[:1].isdigit() and "(" not in following["openers"]
    return True


def _is_listed(token: str, kind: str, language: str) -> bool:
    """An entry in lower case also stands for its capitalised form; "Ms" does not match "ms"."""
    entries = word_set(f"sentences.{kind}", language)
    if len(token) == 1:
        return token in entries
    forms = (token, token[:1].lower() + token[1:], token.lower() if kind == "before_number" else "")
    return any(form in entries for form in forms)


def _is_starter(word: str, language: str) -> bool:
    """Whether a word is capitalised only because it starts a sentence."""
    letters = _LETTERS.match(word)
    if not letters or not word[0].isupper() or (letters.end() == 1 and word[1:2] in (".", "-")):
        return False
    found = letters[0].replace("’", "'")
    if len(found.rstrip("'")) > 1 and found.isupper():  # WHO, US, IT
        return False
    return not _starters(language).isdisjoint((found.lower(), found.lower().rstrip("'")))


@cache
def _starters(language: str) -> frozenset[str]:
    lists = ("words.determiners", "words.function_words", "sentences.starters")
    return frozenset().union(*(word_set(name, language) for name in lists))
