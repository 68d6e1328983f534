"""A draft opens and closes as its source does. Models drop last marks, and capitalise clauses."""

from collections.abc import Sequence

import regex

from assistant.language.elision import definite_article
from assistant.language.languages import base_language
from assistant.language.lemmas import is_known
from assistant.language.tagging import tag_words
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span
from assistant.mt.forms import accepted_forms
from assistant.mt.obeying import capitalised, rewritten

_TAIL = regex.compile(r"(?r)[\s\p{P}--[%‰/]]*\Z", regex.VERSION1)
_STOP = regex.compile(r"[.!?…]+|[:;,]")
_PLAIN_STOPS = str.maketrans("。．！？：；，、؟؛،۔।։።", "..!?:;,,?;,....")
_WIDE_STOPS = str.maketrans(".!?:;,", "。！？：；，")
_QUOTE = regex.compile(r'["“”„«»]')


def with_edges_of(source: str, draft: Draft, languages: LanguagePair) -> Draft:
    opening = _article(source, draft, languages) or [_opening(source, draft, languages.target)]
    closing = _closing(source, draft, languages.target)
    return rewritten(draft, [fix for fix in (*opening, closing) if fix])


def _article(source: str, draft: Draft, languages: LanguagePair) -> Sequence[Replacement | None]:
    """A model copies an answer that opens a sentence like a name, without its article."""
    answer = next((p.constraint for p in draft.placements if p.target.start == 0), None)
    if not answer or answer.is_verbatim or not answer.targets[0][0].islower():
        return []
    words = tag_words(source, languages.source)
    inside = [word for word in words if word.span.overlaps(answer.span)]
    has_verb = source.endswith(".") and any(word.tag in ("VERB", "AUX") for word in words)
    if not has_verb or not inside or inside[-1].tag != "NOUN":
        return []
    placed = next(p.target.of(draft.text) for p in draft.placements if p.target.start == 0)
    readings = accepted_forms(answer, languages.target).get(placed[0].lower() + placed[1:], ())
    article = definite_article(placed.lower(), languages.target, readings).capitalize()
    lowered = Replacement(Span(0, 1), placed[0].lower())
    return [Replacement(Span(0, 0), article), lowered] if article else []


def _opening(source: str, draft: Draft, language: str) -> Replacement | None:
    ours, theirs = find_words(draft.text), find_words(source)
    if not ours or not theirs:
        return None
    first, word, original = ours[0], ours[0].of(draft.text), theirs[0].of(source)
    kind = next((p.constraint.kind for p in draft.placements if p.target.overlaps(first)), None)
    if original[0].isupper() and word.islower() and word not in source:
        wanted = capitalised(word)
    elif original.islower() and word.istitle() and not kind and word not in source:
        is_common = is_known(word.lower(), language) and not language.startswith("de")
        wanted = word.lower() if is_common or is_stop_word(word, language) else word
    else:
        return None
    return Replacement(Span(first.start, first.start + 1), wanted[0]) if wanted != word else None


def _closing(source: str, draft: Draft, language: str) -> Replacement | None:
    text = draft.text
    ours, theirs = _tail(text), _tail(source)
    if len(ours) == len(text):
        return None
    stop, has_stop = _STOP.search(theirs), _STOP.search(ours)
    end, mark = Span(len(text), len(text)), stop[0] if stop else ""
    if base_language(language) in ("ja", "zh") and len(mark) == 1:
        mark = mark.translate(_WIDE_STOPS)
    is_settled = any(placed.target.end == len(text) for placed in draft.placements)
    if ours == "." and not is_settled and (not stop or stop[0] in ":;,"):
        return Replacement(Span(end.start - 1, end.end), mark)
    missing = "" if has_stop else mark
    if theirs.endswith(")") and text.count("(") > text.count(")"):
        missing += ")"
    if _QUOTE.search(theirs) and len(_QUOTE.findall(text)) % 2 > len(_QUOTE.findall(source)) % 2:
        missing += '"'
    return Replacement(end, missing) if missing else None


def _tail(text: str) -> str:
    found = _TAIL.search(text)
    return found[0].translate(_PLAIN_STOPS) if found else ""
