"""How a sentence ends, and each language's own marks."""

import re
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.language.scripts import HAN
from assistant.language.typography import typography_fixes
from assistant.model.finding import Severity
from assistant.model.text import Replacement, Span

_STOPS = ".。．।۔։።។"
_QUESTIONS = "?？؟;՞"  # with the Greek one, which looks like a semicolon
_ENDS = _STOPS + _QUESTIONS + "!！…"
_CLOSERS = " \u00a0\u202f\"'“”‘’«»)]）」』\u200e\u200f"
_FULL_STOP = {
    "zh": "。",
    "ja": "。",
    "hi": "।",
    "ur": "۔",
    "hy": "։",
    "am": "።",
    "th": "",
    "lo": "",
}
_WIDE = dict(zip(",;:?!", "，；：？！", strict=True))
_ARABIC = dict(zip(",;?", "،؛؟", strict=True))
# Latin marks after the script's own letters, and what belongs in their place.
_OWN_MARKS = {
    "zh": (re.compile(rf"(?<=[{HAN}])([,;:?!]) ?(?=[{HAN}]|$)"), _WIDE),
    **dict.fromkeys(("ar", "fa", "ur"), (re.compile("(?<=[\u0621-\u06d3])([,;?])"), _ARABIC)),
}
_HIGH_MARK = re.compile(r"[;:!?](?!\S)")


class Ending(Check):
    name, title = "ending", "Final punctuation"
    good = (
        Example("It is agreed.", "C’est d’accord !"),
        Example('He said "yes."', "Il a dit « oui »."),
        Example("Made in the U.S.", "Fabriqué aux États-Unis"),
        Example("It is agreed.", "已经商定。", "en zh"),
        Example("It is agreed.", "यह तय है।", "en hi"),
        Example("Is it agreed?", "هل تم الاتفاق؟", "en ar"),
    )
    bad = (
        Example("It is agreed.", "C’est d’accord", fixed="C’est d’accord."),
        Example("It is agreed.", "已经商定", "en zh", fixed="已经商定。"),
        Example("Is it agreed?", "C’est d’accord."),
        Example("It is agreed.", "C’est d’accord..", fixed="C’est d’accord."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source.plain.rstrip(_CLOSERS), pair.target.plain.rstrip(_CLOSERS)
        stop = _FULL_STOP.get(pair.target.language, ".")
        if not (source and target and stop) or source[-1] not in _ENDS:
            return
        last = Span(len(target) - 1, len(target))
        if is_unfinished(pair):
            is_plain = source[-1] in _STOPS and target == pair.target.plain
            fix = [Replacement(Span(last.end, last.end), stop)] * is_plain
            yield Fault("The final punctuation is missing.", target=last, fix=fix)
        elif source[-1] in "?？؟" and target[-1] in _STOPS and not set(target) & set(_QUESTIONS):
            if pair.target.language != "ja":  # which asks with a particle
                yield Fault("The source is a question, and the translation is not.", target=last)
        elif target.endswith("..") and not target.endswith("...") and source[-2:] != "..":
            yield Fault("There are two full stops.", target=last, fix=[Replacement(last, "")])


def is_unfinished(pair: Pair) -> bool:
    """Whether the source ends a sentence, and the translation just stops."""
    source, target = pair.source.plain.rstrip(_CLOSERS), pair.target.plain.rstrip(_CLOSERS)
    if not source or source[-1] not in _ENDS or target[-1:] in (*_ENDS, ":", ";"):
        return False
    return not re.search(r"(?:\.\w|\b(?:etc|Inc|Ltd|Co|al))\.$", source[-6:])


class Punctuation(Check):
    name, title = "punctuation", "Each language’s punctuation"
    good = (
        Example("Why? At 10:30.", "Pourquoi ? À 10:30."),
        Example("Why?", "Pourquoi?", "en fr-CA"),
        Example("Why?", "¿Por qué?", "en es"),
        Example("Yes, 1,250.", "是的，1,250。", "en zh"),
    )
    bad = (
        Example("Why?", "Pourquoi?", fixed="Pourquoi\u00a0?"),
        Example("Why?", "Warum ?", "en de", fixed="Warum?"),
        Example("Why?", "Por qué?", "en es"),
        Example("Yes, now.", "是的,现在。", "en zh", fixed="是的，现在。"),
        Example("Why?", "لماذا?", "en ar", fixed="لماذا؟"),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        text, language = pair.target.prose, pair.target.language
        if language in _OWN_MARKS:
            pattern, own = _OWN_MARKS[language]
            if fix := [Replacement(Span(*m.span()), own[m[1]]) for m in pattern.finditer(text)]:
                marks = fix[0].text, fix[0].span.of(text).strip()
                yield Fault("This language writes “{}” for “{}”.", marks, None, fix[0].span, fix)
        if language == "es":
            for closing, opening in ("?¿", "!¡"):
                if (at := text.find(closing)) >= 0 and opening not in text:
                    yield Fault("The opening “{}” is missing.", (opening,), target=Span(at, at + 1))
        for match in _HIGH_MARK.finditer(text):
            yield from self._spacing(pair, match[0], match.start())

    def _spacing(self, pair: Pair, mark: str, at: int) -> Iterator[Fault]:
        wanted = pair.typography.colon_space if mark == ":" else pair.typography.mark_space
        before, span = pair.target.prose[at - 1 : at], Span(at, at + 1)
        if wanted and before.isalpha() and not pair.habits.closes_up_marks:
            fix = [Replacement(Span(at, at), wanted)]
            yield Fault("A no-break space belongs before “{}”.", (mark,), None, span, fix)
        elif not wanted and before == " " and f" {mark}" not in pair.source.prose:
            fix = [Replacement(Span(at - 1, at), "")]
            yield Fault("No space belongs before “{}”.", (mark,), None, span, fix)


class HouseTypography(Check):
    """Off unless chosen: many good translations have straight apostrophes throughout."""

    name, title, severity = "typography", "The project’s quotes and no-break spaces", Severity.OFF
    good = (Example('The "deal"', "L’«\u00a0accord\u00a0»"),)
    bad = (Example('The "deal"', 'L\'"accord"', fixed="L’«\u00a0accord\u00a0»"),)

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if fix := typography_fixes(pair.target.plain, pair.typography):
            first = Span(fix[0].span.start, max(fix[0].span.end, fix[0].span.start + 1))
            yield Fault("Quotes or spaces differ from the project’s.", target=first, fix=fix)
