"""One country in the place of another."""

import re
from collections.abc import Iterator
from functools import cache

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Side, blanked
from assistant.model.finding import Severity
from assistant.model.text import Span

_NOT_COUNTRIES = ("EU", "EZ", "UN", "QO", "ZZ", "XA", "XB")

_STEM = 4  # letters that a country shares with its people: Chine, chinois
_UNCASED = ("ar", "fa", "he", "ja", "ko", "zh")
# Names that CLDR lacks, where one would otherwise pass for another country's.
_OTHER_NAMES = {
    "en": "US>U.S./US/USA/America GB>UK/Britain/England CZ>Czech_Republic TR>Turkey NL>Holland "
    "MM>Burma/Myanmar CI>Ivory_Coast CV>Cabo_Verde CD>Congo CG>Congo MK>Macedonia HK>Hong_Kong "
    "KR>Republic_of_Korea KP>Democratic_People’s_Republic_of_Korea CG>Republic_of_the_Congo "
    "CD>Democratic_Republic_of_the_Congo VN>Viet_Nam",
    "fr": "GB>Grande-Bretagne/Angleterre US>Amérique/Etats-Unis/USA CZ>République_tchèque "
    "BY>Bélarus/Belarus MD>Moldova MM>Birmanie/Myanmar CV>Cabo_Verde CD>Congo CG>Congo "
    "MK>Macédoine HK>Hong_Kong NG>Nigéria VN>Viet_Nam KR>République_de_Corée "
    "KP>République_populaire_démocratique_de_Corée CG>République_du_Congo "
    "CD>République_démocratique_du_Congo",
}


class Countries(Check):
    """A country that is merely absent has mostly become an adjective or a pronoun."""

    name, title, severity = "country", "Country names", Severity.SERIOUS
    good = (
        Example("Austria objected.", "L’Autriche s’y est opposée."),
        Example("China’s offer to the French.", "L’offre chinoise à la France."),
        Example("The Republic of Korea agreed.", "La Corée du Sud a accepté."),
        Example("In Nigeria and Niger.", "В Нигерии и Нигере.", "en ru"),
        Example("In Austria.", "在奥地利。", "en zh"),
    )
    bad = (
        Example("Austria objected.", "L’Australie s’y est opposée."),
        Example("Niger objected.", "Le Nigeria s’y est opposé."),
        Example("Niger objected.", "Le Nigéria s’y est opposé."),
        Example("The Republic of Korea.", "La République populaire démocratique de Corée."),
        Example("The Democratic Republic of the Congo.", "La République du Congo."),
        Example("In Slovakia.", "В Словении.", "en ru"),
        Example("In Austria.", "在澳大利亚。", "en zh"),
        Example("In Austria.", "في أستراليا.", "en ar"),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source, pair.target
        if not (ours := _countries(source)):
            return
        theirs = _countries(target)
        lost, found = _lone(ours, theirs, target), _lone(theirs, ours, source)
        # "U.S." is mostly an adjective, and then nothing like the country's name.
        lost = [span for span in lost if not span.of(source.plain).isupper()]
        for one, other in zip(lost, found, strict=False):
            names = other.of(target.plain), one.of(source.plain)
            yield Fault("Has “{}” where the source has “{}”.", names, one, other)


def _countries(side: Side) -> dict[Span, set[str]]:
    pattern, codes = _names(side.language)
    return {
        Span(*match.span()): codes[match[1].replace("'", "’")]
        for match in pattern.finditer(side.prose)
    }


def _lone(ours: dict[Span, set[str]], theirs: dict[Span, set[str]], other: Side) -> list[Span]:
    named = set[str]().union(*theirs.values())
    lone = {min(codes): span for span, codes in ours.items() if not codes & named}
    rest = blanked(other.lower, list(theirs)) if lone else ""
    names = _names(other.language)[1].items()
    return [
        span
        for code, span in lone.items()
        if not any(
            name[:_STEM].lower() in rest for name, codes in names if code in codes and name[2:]
        )
    ]


@cache
def _names(language: str) -> tuple[re.Pattern[str], dict[str, set[str]]]:
    from babel import Locale, localedata

    territories = Locale(language).territories.items() if localedata.exists(language) else ()
    listed = [(code, name) for code, name in territories if code.isalpha()]
    for code, _, names in (e.partition(">") for e in _OTHER_NAMES.get(language, "").split()):
        listed += [(code, name.replace("_", " ")) for name in names.split("/")]
    codes: dict[str, set[str]] = {}
    for code, name in listed:
        if code not in _NOT_COUNTRIES:
            stem = name.rstrip("аяь") if language == "ru" else name
            codes.setdefault(stem, set()).add(code)
    # Longest first, and by first letter, which spares the search most of them.
    ordered = sorted(codes, key=len, reverse=True)
    initials = re.escape("".join({name[0] for name in ordered}))
    names = "|".join(re.escape(name).replace("’", "['’]") for name in ordered)
    ending = "(?:[аяьеиыую]|[оеё][йм])?" * (language == "ru") + r"(?!\w)" * (
        language not in _UNCASED
    )
    return re.compile(f"(?=[{initials}])({names}){ending}" if codes else "(?!)()"), codes
