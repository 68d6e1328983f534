"""A sentence that says the opposite."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Side
from assistant.checks.vocabulary import WORD, listed
from assistant.language.wordlists import word_list, word_set
from assistant.model.text import Span

_LONGEST_PREFIX = 4  # with its star
_SHORTEST_DERIVED = 6  # letters in a word whose prefix negates: "inconnus", but not "image"


class LostNegation(Check):
    """Minor, because a translator may rightly say "rare" for "not common"."""

    name, title = "negation", "Lost negations"
    good = (
        Example("It is not final.", "Il n’est pas définitif."),
        Example("It is not acceptable.", "C’est inacceptable."),
        Example("It is not only late.", "Il est en retard, en plus."),
        Example("It is late, isn't it?", "Il est en retard, hein ?"),
        Example("See No 5.", "Voir le numéro 5."),
        Example("It is not final.", "这不是定稿。", "en zh"),
        Example("It is not final.", "وليس نهائيًا.", "en ar"),
    )
    bad = (
        Example("It is not final.", "Il est définitif."),
        Example("It is not important.", "C’est important."),
        Example("It doesn't apply.", "Es gilt.", "en de"),
        Example("Il n’est pas définitif.", "It is final.", "fr en"),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source, pair.target
        negations = word_set("checks.negations", source.language)
        if source.language != "zh" and negations.isdisjoint(source.vocabulary):
            return
        if source.words == target.words:  # untranslated
            return
        if "?" in source.prose or not word_list("checks.denials", target.language):
            return
        found = (m for m in _negation(source.language).finditer(source.lower) if m["word"])
        if (match := next(found, None)) and not _denies(target, source):
            span = Span(*match.span())
            yield Fault("The negation “{}” seems to be lost.", (span.of(source.plain),), span)


@cache
def _negation(language: str) -> re.Pattern[str]:
    idioms = [idiom.replace("_", " ") for idiom in word_list("checks.not_negations", language)]
    words = [r"\w+n['’]t" if w == "t" else w for w in word_list("checks.negations", language)]
    edge = "" if language == "zh" else r"\b"
    # Not the "No" of "No 5", nor that of "no-fly zone".
    word = rf"(?P<word>{'|'.join(words)}){edge}(?!-|(?<=no)\.?\s?\d)"
    return re.compile(rf"{edge}(?:{'|'.join([*idioms, word])})")


def _denies(side: Side, source: Side) -> bool:
    negations, denials = listed("negations", side.language), listed("denials", side.language)
    if side.language == "zh":
        return any(form in side.prose for form in denials.forms)
    # "Important" and "information" start like "impossible", but so do they in the source.
    cognates = {_start(word) for word in source.vocabulary}

    def denies(word: str, form: str) -> bool:
        is_prefix = form.endswith("*") and len(form) <= _LONGEST_PREFIX
        return not is_prefix or (len(word) >= _SHORTEST_DERIVED and _start(word) not in cognates)

    return any(
        negations.get(word) or any(denies(word, form) for form in denials.get(word))
        for word in WORD.findall(side.lower)
    )


def _start(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word[:4])))
