"""When capitals tell a term from another word."""

from collections.abc import Sequence

from assistant.language.languages import base_language
from assistant.language.term_forms import headword
from assistant.language.term_pieces import Kind, Piece
from assistant.language.words import is_stop_word
from assistant.model.term import Term

_LONGEST_ACRONYM = 5  # among those that spell a word; "TARIFF" is only typed in capitals


def capitals_agree(own: str, word: str, term: Term, language: str) -> bool:
    """Whether a word of the text has the capitals that the term's own word demands."""
    if all(a == b or a.lower() != b.lower() for a, b in zip(own, word, strict=False)):
        # "IDS" is not the plural of "ID".
        return not (_is_acronym(own) and word.isupper() and len(word) > len(own))
    if term.case_sensitive:
        return False
    if _is_acronym(own) and (term.is_abbreviation or not _is_shouted(term.text, language)):
        if any(map(str.isdigit, term.text)):  # "Covid-19"
            return True
        if word.isupper():  # "MRNA" in a heading
            return not own.endswith("s")
        return word.istitle() and len(own) > 3 and not _is_common(word, language)  # "Nato"
    if own.istitle() and word.islower():
        is_german_noun = base_language(language) == "de" and own == term.text
        return not (is_german_noun or term.part_of_speech == "proper noun" or len(term.text) == 1)
    return True


def is_misread(term: Term, pieces: Sequence[Piece], at: int, language: str) -> bool:
    """Whether a short word in capitals is an acronym and the term not, or the other way round."""
    word = pieces[at].word
    if not (word.isupper() and 1 < len(word) < _LONGEST_ACRONYM and _is_common(word, language)):
        return False
    before, after = _word_at(pieces, at - 1), _word_at(pieces, at + 1)
    beside = [other for other in (before, after) if len(other) > 1]
    if not term.text.isupper():  # "AIDS" among small letters
        return bool(beside) and not any(map(str.isupper, beside))
    if not (is_stop_word(word, language) and beside and all(map(str.isupper, beside))):
        return False
    if any(piece.word.islower() for piece in pieces[max(at - 4, 0) : at + 5]):
        return False
    # "THOSE WHO OBJECT" and "WHO WE ARE", unlike "OF THE WHO" and "WHO GUIDELINES".
    return before not in ("THE", "OF") if before else is_stop_word(after, language)


def _is_acronym(word: str) -> bool:
    return any(map(str.isupper, word[1:]))


def _is_shouted(text: str, language: str) -> bool:
    """Whether it is ordinary words, from a glossary that is typed in capitals."""
    words = text.replace("-", " ").split()
    common = "".join(word for word in words if _is_common(word, language))
    return text.isupper() and len(common) > _LONGEST_ACRONYM


def _is_common(word: str, language: str) -> bool:
    lemma = headword(word.lower(), language) or ""
    is_noun = lemma.istitle() and base_language(language) == "de"
    return lemma.islower() or is_noun or is_stop_word(word, language)


def _word_at(pieces: Sequence[Piece], at: int) -> str:
    return pieces[at].word if 0 <= at < len(pieces) and pieces[at].kind is Kind.WORD else ""
