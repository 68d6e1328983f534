"""Segments that nobody has really translated."""

from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import HAS_UNSPACED, WORD, Pair
from assistant.language.words import is_stop_word
from assistant.model.finding import Severity
from assistant.model.text import Span

_LEAST_WORDS = 2  # in lower case: names and codes rightly stay as they are
_LEAST_FUNCTION_WORDS = 3


class Empty(Check):
    name, title, severity = "empty", "Empty translations", Severity.SERIOUS
    takes_empty = True
    good = (Example("Yes.", "Oui."),)
    bad = (Example("Yes.", ""), Example("Yes.", " "), Example("It is agreed.", "."))

    def faults(self, pair: Pair) -> Iterator[Fault]:
        is_wordless = pair.source.words[1:] and not any(map(str.isalnum, pair.target.plain))
        if (pair.target.text.is_empty and not pair.source.text.is_empty) or is_wordless:
            yield Fault("There is no translation.")


class Untranslated(Check):
    name, title, severity = "untranslated", "Untranslated text", Severity.SERIOUS
    good = (
        Example("Burkina Faso", "Burkina Faso"),
        Example("Article 3", "Article 3"),
        Example("www.wto.org/english/news", "www.wto.org/english/news"),
        Example("The colour is red.", "The colour is red.", "en-GB en-AU"),
        Example("He sang “It is all in the game”.", "Il a chanté « It is all in the game »."),
    )
    bad = (
        Example("The report is final.", "The report is final."),
        Example("报告已经定稿。", "报告已经定稿。", "zh en"),
        Example(
            "It met, and the report of the panel was adopted.",
            "Il s’est réuni, and the report of the panel was adopted.",
        ),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source, pair.target
        if source.language == target.language:
            return
        if source.words == target.words:
            words = [
                word for word in WORD.findall(source.prose) if word[1:] and not word[0].isupper()
            ]
            is_foreign = HAS_UNSPACED.search(source.prose) and target.language not in ("ja", "zh")
            if len(words) >= _LEAST_WORDS or is_foreign:
                yield Fault("The translation is the same as the source.")
        elif len(shared := source.vocabulary & target.vocabulary) > _LEAST_FUNCTION_WORDS:
            foreign = {
                word
                for word in shared
                if is_stop_word(word, source.language) and not is_stop_word(word, target.language)
            }
            if foreign and (span := _copied(pair, foreign)):
                yield Fault("“{}” is not translated.", (span.of(target.plain),), target=span)


def _copied(pair: Pair, foreign: set[str]) -> Span | None:
    """A stretch of the source's prose. A title is in capitals, quotation marks or brackets."""
    text, source = pair.target.prose, pair.source.prose
    words, first = [Span(*word.span()) for word in WORD.finditer(text)], 0
    while first < len(words):
        start, last = words[first].start, first
        while last < len(words) and text[start : words[last].end] in source:
            last += 1
        run = [word.of(text) for word in words[first:last]]
        is_prose = sum(map(str.islower, run)) > 0.7 * len(run)
        is_cited = any(mark in text[max(0, start - 2) : start] for mark in "«“„\"'‘(（[")
        if sum(word in foreign for word in run) >= _LEAST_FUNCTION_WORDS and is_prose > is_cited:
            return Span(start, words[last - 1].end)
        first = max(last, first + 1)
    return None


class UneditedMatch(Check):
    name, title = "fuzzy match", "Unedited fuzzy matches"
    good = (Example("Duties rose.", "Les droits ont augmenté."),)
    bad = (Example("Duties rose.", "Les droits ont baissé.", facts={"unedited_score": 75}),)

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if pair.unedited_score is not None:
            yield Fault("This is a {}% match that nobody has edited.", (str(pair.unedited_score),))
