"""Where a term may begin and end in a text, and which gaps may be closed."""

import re
from collections.abc import Sequence

from assistant.language.languages import base_language
from assistant.language.scripts import SOUTH_EAST_ASIAN
from assistant.language.term_forms import headword, term_list
from assistant.language.term_pieces import Gap, Kind, Piece
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word

_SPELLED = (Kind.WORD, Kind.NUMBER)
_ELIDED = re.compile(r"[cçdjlmnst]|\w*qu|\w+ll|un", re.IGNORECASE)
_ROMAN = re.compile("[IVX]+")
_SPACE_ENDS_CLAUSE = re.compile(f"[{SOUTH_EAST_ASIAN}]")
_HYPHEN_MAKES_WORDS = ("ca", "es", "fr", "it", "pt")  # "porte-parole"
_LOOSE_MARKS = ("&", "/", "%", "§")  # people put spaces around these, or do not


def is_whole(pieces: Sequence[Piece], start: int, end: int, language: str) -> bool:
    """Whether the pieces from `start` to before `end` are not part of a longer word."""
    if start > 0 and pieces[start].gap is not Gap.SPACE and _goes_back(pieces, start, language):
        return False
    return end == len(pieces) or pieces[end].gap is Gap.SPACE or not _goes_on(pieces, end, language)


def may_close(left: Piece, right: Piece, language: str) -> bool:
    """Whether the two are the same when written as one: "data base", but not "the rapist"."""
    if left.kind is right.kind is Kind.NUMBER or _ROMAN.fullmatch(left.word + right.word):
        return False
    if right.gap is Gap.APOSTROPHE:
        return right.word.lower() == "s"
    if right.gap is Gap.HYPHEN:
        return f"{left.word}-{right.word}".lower() not in term_list("hyphenated", language)
    if left.kind is right.kind is Kind.WORD:
        return not (_is_slight(left.word, language) or _is_slight(right.word, language))
    return True


def same_gap(term: Piece, before: Piece, piece: Piece) -> bool:
    """Whether the gap before a piece of the text will do for that before the term's."""
    if term.gap is piece.gap:
        return True
    if Gap.APOSTROPHE in (term.gap, piece.gap) or before.kind is piece.kind is Kind.NUMBER:
        return False
    if term.gap is not Gap.NONE:
        return True
    if Kind.MARK in (before.kind, piece.kind):  # ".NET" is not in "fell. Net income"
        return before.word in _LOOSE_MARKS or piece.word in _LOOSE_MARKS
    return not _SPACE_ENDS_CLAUSE.match(piece.word)


def _goes_back(pieces: Sequence[Piece], start: int, language: str) -> bool:
    left, first = pieces[start - 1], pieces[start]
    if first.gap is Gap.APOSTROPHE:
        return not _ELIDED.fullmatch(left.word)
    if first.gap is Gap.HYPHEN:
        return _is_compound(left, first, left, language)
    if first.kind is Kind.CHARACTER:
        return False
    if first.kind is Kind.MARK:
        return first.word == "." and left.kind in _SPELLED  # "ASP.NET"
    if left.word == "." and (left.gap is Gap.SPACE or start == 1):  # ".NET"
        return True
    return left.kind in _SPELLED or (start > 1 and _is_address(*pieces[start - 2 : start + 1]))


def _goes_on(pieces: Sequence[Piece], end: int, language: str) -> bool:
    last, right = pieces[end - 1], pieces[end]
    if right.gap is Gap.APOSTROPHE:
        return right.word.lower() == "t" or bool(_ELIDED.fullmatch(last.word) and right.word != "s")
    if right.gap is Gap.HYPHEN:
        return _is_compound(last, right, right, language)
    if last.kind not in _SPELLED:
        return False
    if right.word in ("+", "#"):  # "C++", but not "Ctrl+S"
        return len(last.word) == 1
    return right.kind in _SPELLED or (
        end + 1 < len(pieces) and _is_address(*pieces[end - 1 : end + 2])
    )


def _is_compound(left: Piece, right: Piece, outside: Piece, language: str) -> bool:
    """Whether a hyphen makes one word, as in "non-tariff", or links two, as in "EU-funded"."""
    if Kind.CHARACTER in (left.kind, right.kind):
        return False
    if right.kind is Kind.NUMBER:  # "COVID-19"
        return True
    if left.kind is Kind.NUMBER:  # "30-day"
        return False
    if left.word.lower() in term_list("prefixes", "all"):
        return True
    if headword(f"{left.word}-{right.word}", language):
        return True
    if base_language(language) in _HYPHEN_MAKES_WORDS:  # but "dit-il" and "UE-Chine" are two each
        return right.word.islower() and right.word not in term_list("enclitics", language)
    is_slight = _is_slight(outside.word, language) and not outside.word.isupper()
    return is_slight or len(outside.word) == 1  # "follow-up", "e-commerce"


def _is_address(left: Piece, mark: Piece, right: Piece) -> bool:
    """As in "panel.org" and "panel_id". A capital after a full stop opens a sentence."""
    return (
        mark.gap is right.gap is Gap.NONE
        and left.kind in _SPELLED
        and right.kind in _SPELLED
        and (mark.word in ("_", "@") or (mark.word == "." and _continues(left.word, right.word)))
    )


def _continues(before: str, after: str) -> bool:
    return after.islower() or (before.isupper() and after.isupper())


def _is_slight(word: str, language: str) -> bool:
    return is_stop_word(word, language) or word.lower() in word_set("words.negations", language)
