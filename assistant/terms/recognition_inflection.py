"""Whether a word is a form of a term's word, and not another word that looks like one."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from assistant.language.languages import base_language
from assistant.language.tagging import tag_words
from assistant.language.term_forms import headword, is_english_plural, readings, term_list
from assistant.language.term_pieces import Gap, Piece, levelled, split_pieces, unaccented
from assistant.language.verbs import may_be_verb
from assistant.language.words import is_stop_word
from assistant.model.term import Sense

_WITHOUT_CASES = {"ca", "en", "es", "fr", "gl", "it", "nl", "pt"}
_CONTEXT = 3  # pieces on each side that the tagger is shown


class Form(IntEnum):
    SAME = 0
    INFLECTED = 1
    SIBLING = 2  # the term's word is itself inflected: an adjective that agrees, or a plural


@lru_cache(maxsize=50_000)
def form_of(own: str, word: str, alone: bool, language: str) -> Form | None:
    """How a word of the text stands to the term's own. `alone`: the term has no other word."""
    forms = readings(word, language)
    mine = levelled(own)
    if alone and base_language(language) == "de" and _is_noun_beside_other(word, own):
        return None
    if mine in forms:
        return Form.SAME if mine == forms[0] else Form.INFLECTED
    if (found := _apart_from_accents(own, word, forms)) is not None:
        return found
    if mine in term_list("other_words", language) or is_stop_word(own, language):
        return None
    lemma = levelled(headword(own, language) or own)
    if lemma not in forms:
        return None
    if base_language(language) == "en":  # "developing" is not "developed"
        is_kin = not alone and lemma == forms[0] and is_english_plural(mine, lemma)
    elif alone:  # "данные" in "данных", but not in its singular
        is_kin = base_language(language) not in _WITHOUT_CASES and lemma != forms[0]
        is_kin = is_kin and forms[0].startswith(mine[: max(len(mine) - 2, 3)])
    else:
        is_kin = True
    return Form.SIBLING if is_kin else None


def english_tags(own: str, word: str, sense: Sense) -> tuple[str, ...] | None:
    """The parts of speech that make a form the term's, or None if any does.

    "meeting" is "meet" only as a verb, and "stated" is never the noun "state".
    """
    own, is_name, word = own.lower(), word.istitle(), word.lower()
    part = sense.term.part_of_speech
    if is_english_plural(word, own):
        return () if part in ("adjective", "adverb") else None
    if word.endswith(("er", "est")):
        is_regular = word.startswith(own[:-1])  # "better" is translated apart from "good"
        return ("ADJ",) if is_regular and part in ("", "adjective") else ()
    if not _may_be_verb(sense):
        return ()
    return None if word.endswith("ed") and not is_name else ("VERB", "AUX")


def _is_noun_beside_other(word: str, own: str) -> bool:
    """In German, "Angriff" is no form of "angreifen", nor "Recht" of "recht"."""
    is_noun = word.istitle() and (headword(word, "de") or "").istitle()
    return is_noun and own.islower() and headword(own, "de") == own


def _apart_from_accents(own: str, word: str, forms: Sequence[str]) -> Form | None:
    """A capital may lack its accent: "Etats" is a form of "État"."""
    if (own.isascii() and word.isascii()) or (own.islower() and word.islower()):
        return None
    accented = len(own) if own.isupper() or word.isupper() else 1
    mine, *others = (
        unaccented(form[:accented]) + form[accented:] for form in (levelled(own), *forms)
    )
    return None if mine not in others else Form.SAME if mine == others[0] else Form.INFLECTED


def _may_be_verb(sense: Sense) -> bool:
    """Where the entry does not say, its translations tell."""
    if stated := {term.part_of_speech for term in (sense.term, *sense.targets)} - {""}:
        return any("verb" in part.split() for part in stated)
    return any(not t.gender and _may_be_infinitive(t.text, t.language) for t in sense.targets)


@lru_cache(maxsize=10_000)
def _may_be_infinitive(phrase: str, language: str) -> bool:
    words = [piece.word for piece in split_pieces(phrase)] or [phrase]
    if base_language(language) != "fr":
        return any(may_be_verb(word, language) for word in words)
    first = next((word for word in words if word not in ("se", "s", "y")), "").lower()
    # `may_be_verb` knows only the regular ones. "voir", unlike "livre", has no plural.
    return first.endswith(("er", "ir", "re")) and (
        not headword(first + "s", language) or may_be_verb(first, language)
    )


def english_tag(pieces: Sequence[Piece], at: int) -> str:
    text, offset = "", 0
    for piece in pieces[max(at - _CONTEXT, 0) : at + _CONTEXT + 1]:
        text += {Gap.SPACE: " ", Gap.HYPHEN: " ", Gap.APOSTROPHE: "'"}.get(piece.gap, "")
        offset = len(text) if piece is pieces[at] else offset
        text += piece.word.lower() if piece.word.isupper() and piece.word != "I" else piece.word
    return next((word.tag for word in tag_words(text, "en") if word.span.end > offset), "")
