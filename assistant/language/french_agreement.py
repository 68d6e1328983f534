"""The words that agree with a French noun: its determiner, adjectives, verb and attribute.

Where a word could as well belong to another noun, or be a verb, it is left alone.
"""

import re
from collections.abc import Iterator, Sequence

from assistant.language.dictionary import look_up
from assistant.language.elision import elided
from assistant.language.french_nouns import adjective_forms, genders, is_plural, listed_genders
from assistant.language.neighbours import Word, words_after, words_before
from assistant.language.plurals import FRENCH
from assistant.language.readings import Reading, cell
from assistant.language.verbs import conjugations
from assistant.language.wordlists import word_rows, word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Replacement, Span

_ELIDED = {"l'": "le", "de l'": "du", "à l'": "au", "cet": "ce"}
_BEFORE_VOWEL = {"nouveau": "nouvel", "beau": "bel", "vieux": "vieil"}
_COMPLEMENTS = ("de", "d'", "du", "des", "de la", "de l'", "à", "au", "aux", "à la", "à l'", "en")
_FOR_DETERMINERS = ("de", "d'", "chaque", "plusieurs", "quelques", "certains", "certaines")
_ALL = frozenset(range(4))
_NEAR = 4  # words


def fits(before: str, form: str, readings: Sequence[Reading]) -> bool:
    lead, _ = _lead(before, len(before))
    return any(all(cell(r) in _cells(word.text, form) for word in lead) for r in readings)


def fixes(text: str, phrase: Span, readings: Sequence[Reading]) -> Iterator[Replacement]:
    form = phrase.of(text)
    lead, earlier = _lead(text, phrase.start)
    wanted = max(map(cell, readings), key=lambda c: sum(c in _cells(w.text, form) for w in lead))
    # Unless its determiner has settled them, a noun may have either gender or number.
    fitting = {c for c in map(cell, readings) if all(c in _cells(w.text, form) for w in lead)}
    possible = fitting or {wanted}
    following, changed = form, list[Replacement]()
    for word in lead:
        new = word.text
        if wanted not in _cells(word.text, following) or changed:
            new = _in_cell(word.text, wanted, following, earlier)
        if new != word.text:
            changed.append(_replaced(text, word, new))
        following = new
    yield from reversed(changed)
    rivals = _rivals(form, lead, earlier)
    is_subject = bool(lead) and _opens_clause(text, lead[-1], earlier)
    yield from _following(text, words_after(text, phrase.end), possible, rivals, is_subject)


def _lead(text: str, end: int) -> tuple[list[Word], list[Word]]:
    """The adjectives and determiner before a noun, and the words before those. Nearest first."""
    words, lead = words_before(text, end), []
    while words and (forms := _adjective(words[0].text)):
        if forms[0] not in word_set("words.before_nouns", "fr"):
            break
        lead.append(words.pop(0))
    if not words or not _determiners(words[0].text):
        # With no determiner before them, they may be another noun's.
        nearest = [word.text for word in (*lead[-1:], *words[:1])]
        return (lead if any(map(_opens_phrase, nearest)) else []), words
    determiner = words.pop(0)
    if words and determiner.text in ("la", "l'") and words[0].text in ("de", "à"):
        first = words.pop(0)
        span = Span(first.span.start, determiner.span.end)
        determiner = Word(span, f"{first.text} {determiner.text}")
    lead.append(determiner)
    if words and words[0].text in ("tout", "toute", "tous", "toutes") and determiner.text[0] == "l":
        lead.append(words.pop(0))
    return lead, words


def _opens_phrase(word: str) -> bool:
    return word in _FOR_DETERMINERS or word in word_set("numbers.cardinals", "fr")


def _adjective(word: str) -> tuple[str, ...]:
    return adjective_forms(next((k for k, v in _BEFORE_VOWEL.items() if v == word), word))


def _determiners(word: str) -> list[tuple[str, ...]]:
    return [r for r in word_rows("agreement.determiners", "fr") if _ELIDED.get(word, word) in r]


def _cells(word: str, following: str) -> set[int]:
    if word.endswith("'") or (word in ("son", "mon", "ton") and elided("sa ", following) != "sa "):
        return {0, 1}
    if word in ("cet", *_BEFORE_VOWEL.values()):
        return {0}
    rows = _determiners(word) or [_adjective(word)]
    return {index for forms in rows for index, form in enumerate(forms) if form == word}


def _in_cell(word: str, wanted: int, following: str, earlier: Sequence[Word]) -> str:
    rows = _determiners(word) or [_adjective(word)]
    is_complement = bool(earlier) and bool(listed_genders(earlier[0].text))  # "des" is "de les"
    new = rows[-1 if is_complement else 0][wanted]
    if new in _BEFORE_VOWEL and elided("le ", following) != "le ":
        return _BEFORE_VOWEL[new]
    return elided(f"{new} ", following).rstrip()


def _replaced(text: str, word: Word, new: str) -> Replacement:
    """With the space after it, which an apostrophe takes."""
    span, written = word.recased(text, new)
    end = span.end + text[span.end :].startswith(" ")
    return Replacement(Span(span.start, end), written if new.endswith("'") else f"{written} ")


def _rivals(form: str, lead: Sequence[Word], earlier: Sequence[Word]) -> set[int]:
    """The cells of other nouns, to which an adjective after the phrase may belong."""
    words = re.split(r"[\s'’]+", form.lower())
    nouns = words[FRENCH.agreeing_length(form.split()) :]
    linking = [word.text for word in (*lead[-1:], *earlier[:1])]
    if any(word in ("et", "ou") for word in linking):
        return set(_ALL)
    if any(word in _COMPLEMENTS for word in linking):
        nouns += [word.text for word in earlier[:_NEAR]]
    return {
        cell(Reading(gender, plural))
        for noun in nouns
        if noun and not is_stop_word(noun, "fr") and (listed_genders(noun) or not _adjective(noun))
        for gender in genders(noun)
        for plural in ({is_plural(noun), noun.endswith(("s", "x"))})
    }


def _opens_clause(text: str, first: Word, earlier: Sequence[Word]) -> bool:
    if first.text in _COMPLEMENTS and first.text != "des":
        return False
    if earlier:
        return earlier[0].text in word_set("agreement.clause_openers", "fr")
    return not text[: first.span.start].rstrip().endswith((",", "(", ")"))


def _following(
    text: str, words: Sequence[Word], possible: set[int], rivals: set[int], is_subject: bool
) -> Iterator[Replacement]:
    wanted, is_attribute, has_verb = min(possible), False, False
    linking, auxiliaries = (
        word_rows(f"agreement.{n}", "fr") for n in ("linking_verbs", "auxiliaries")
    )
    for word in words:
        verb = next((pair for pair in (*linking, *auxiliaries) if word.text in pair), None)
        if word.text in word_set("words.adverbs", "fr") or _is_adverb(word.text):
            continue
        if is_subject and word.text in ("ne", "n'", "se", "s'"):
            rivals = set(_ALL) if word.text[0] == "s" else rivals
        elif has_verb and word.text in ("été", "être"):
            is_attribute = True
        elif is_subject and not has_verb and verb:
            if word.text == verb[1] and max(possible) < 2:
                return  # it has more subjects than this
            if word.text == verb[0] and wanted >= 2:
                yield word.recased(text, verb[1])
            has_verb, is_attribute = True, verb in linking
            rivals = rivals if rivals == _ALL else set()
        elif has_verb and not is_attribute:
            return
        elif (forms := adjective_forms(word.text)) and _is_surely_adjective(word.text, has_verb):
            if not _cells(word.text, "") & (possible | rivals):
                yield word.recased(text, forms[wanted])
        else:
            if is_subject and not has_verb and wanted >= 2 and (plural := _plural_verb(word.text)):
                yield word.recased(text, plural)
            return


def _is_adverb(word: str) -> bool:
    return word.endswith("ment") and len(word) > 7 and not listed_genders(word)


def _is_surely_adjective(word: str, after_verb: bool) -> bool:
    if is_stop_word(word, "fr"):
        return False
    has_infinitive = word.endswith(("it", "int")) or look_up(re.sub("e(?:nt)?$", "er", word), "fr")
    may_be_verb = has_infinitive and word.endswith(("it", "int", "e", "ent")) and word[-2:] != "ée"
    may_be_noun = listed_genders(word) and not re.search(FRENCH.adjective, word)
    return after_verb or not (may_be_verb or may_be_noun)


def _plural_verb(word: str) -> str:
    """Of a verb in the third person singular that can be nothing else."""
    forms = () if listed_genders(word) or is_stop_word(word, "fr") else conjugations(word, "fr")
    plural = re.sub("ra$", "ront", re.sub("ait$", "aient", re.sub("(?<!é)e$", "ent", word)))
    return plural if plural != word and plural in forms and forms[0] != word else ""
