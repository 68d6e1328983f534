"""Errors planted in a French translation. Nothing here comes from the checks or their parsers."""

import random
import re
from dataclasses import replace

from assistant.model.text import Text

_MONTH = "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
_MONTHS = _MONTH.split("|")
_SYMBOLS = (
    "WT/DS{}/AB/R",
    "A/RES/70/{}",
    "S/2019/{}",
    "G/SPS/N/CHN/{}/Add.1",
    "COM(2019) {}",
    "A/HRC/43/L.{}/Rev.1",
    "TD/B/C.I/{}",
    "E/CN.4/2005/{}",
)

_COUNTRIES = "Allemagne Australie Autriche Canada Chine Espagne Grèce Inde Iran Italie Japon Russie"
_UNITS = ("jours semaines mois ans", "mg kg km cm ml mètres", "dollars euros")

Planted = tuple[Text, Text] | None  # source and target; None where there is nothing to spoil


def number(source: Text, target: Text, chance: random.Random) -> Planted:
    """Any run of digits, changed or dropped, or a million made a billion."""
    if not (found := list(re.finditer(r"\d+|\bmilli(?:on|ard)(?=s?\b)", target.plain))):
        return None
    match = chance.choice(found)
    swapped = {"million": "milliard", "milliard": "million"}.get(match[0])
    wrong = swapped or ("" if chance.random() < 0.2 else _mistyped(match[0], chance))
    is_fraction = re.search(r"\d[.,]$", target.plain[: match.start()])
    if not swapped and (
        wrong.rstrip("0") == match[0].rstrip("0") if is_fraction else wrong == "00"
    ):
        return None  # 2,50 is 2,5
    return source, _with(target, *match.span(), wrong)


def date(source: Text, target: Text, chance: random.Random) -> Planted:
    """Another month, or another day or year beside one."""
    pattern = rf"(?:(\d+)(?:er)?\s)?\b({_MONTH})\b(?:\s(\d{{4}}))?"
    if not (found := list(re.finditer(pattern, target.plain))):
        return None
    match = chance.choice(found)
    part = chance.choice([group for group in (1, 2, 3) if match[group]])
    others = _MONTHS if part == 2 else map(str, range(1, 29) if part == 1 else range(1990, 2030))
    wrong = chance.choice([other for other in others if other != match[part]])
    return source, _with(target, *match.span(part), wrong)


def symbol(source: Text, target: Text, chance: random.Random) -> Planted:
    """The sets cite few documents, so a symbol is first added to both sides if there is none."""
    if not (match := re.search(r"\b\d+/\d+/[A-Z]{2,3}\b|\b[A-Z]+\(\d{4}\)\s?\d+", target.plain)):
        added = chance.choice(_SYMBOLS).format(chance.randint(10, 999))
        source, target = (_cited(text, added) for text in (source, target))
        match = re.search(re.escape(added), target.plain)
    part = chance.choice(list(re.finditer(r"\d+|(?<=/)[A-Z]+(?=/)", match[0])))
    start, end = match.start() + part.start(), match.start() + part.end()
    if chance.random() < 0.15:
        return source, _with(target, *match.span(), "")
    wrong = _mistyped(part[0], chance) if part[0].isdigit() else "X" + part[0][1:]
    return source, _with(target, start, end, wrong)


def tag(source: Text, target: Text, chance: random.Random) -> Planted:
    """One dropped or doubled, or the two ends of a pair exchanged."""
    if not (tags := list(target.tags)):
        return None
    index, way = chance.randrange(len(tags)), chance.randrange(3)
    ends = [at for at, other in enumerate(tags) if other.id == tags[index].id]
    if way == 0 and len(ends) == 2:
        a, b = (tags[at] for at in ends)
        tags[ends[0]], tags[ends[1]] = replace(a, kind=b.kind), replace(b, kind=a.kind)
    else:
        tags[index : index + 1] = [tags[index]] * 2 * (way == 1)
    return source, Text(target.plain, tuple(tags))


def term(glossary: dict[str, str], source: Text, target: Text, chance: random.Random) -> Planted:
    """Where both sides have an entry word for word, another entry's translation."""
    found = [
        matches[0]
        for english, french in glossary.items()
        if english in source.plain and re.search(rf"\b{re.escape(english)}\b", source.plain)
        if len(matches := list(re.finditer(rf"(?i)\b{re.escape(french)}\b", target.plain))) == 1
    ]
    if not found:
        return None
    match = chance.choice(found)
    others = [french for french in glossary.values() if match[0].lower() not in french.lower()]
    return source, _with(target, *match.span(), chance.choice(others))


def clause(source: Text, target: Text, chance: random.Random) -> Planted:
    """Five words or more between commas or the like, with five or more left."""
    pieces = re.finditer(r"(?:^|[,;:]\s)(?:(?![,;:]\s).)+?(?=[,;:]\s|\W*$)", target.plain)
    size = len(target.plain.split())
    found = [piece for piece in pieces if 5 <= len(re.findall(r"\S*\w\S*", piece[0])) <= size - 5]
    if not found:
        return None
    start, end = chance.choice(found).span()
    return source, _with(target, start, end if start else end + 2, "")


def negation(source: Text, target: Text, chance: random.Random) -> Planted:
    match = re.search(r"\bn(?:e |['’])((?:\S+ ){1,2})pas ", target.plain)
    is_negative = re.search(r"not\b|n['’]t\b", source.plain)
    return (source, _with(target, *match.span(), match[1])) if match and is_negative else None


def country(source: Text, target: Text, chance: random.Random) -> Planted:
    return _exchanged(_COUNTRIES, r"\b({})\b", source, target, chance)


def unit(source: Text, target: Text, chance: random.Random) -> Planted:
    return _exchanged(chance.choice(_UNITS), r"\d\s({})\b", source, target, chance)


def _exchanged(
    words: str, pattern: str, source: Text, target: Text, chance: random.Random
) -> Planted:
    if not (match := re.search(pattern.format(words.replace(" ", "|")), target.plain)):
        return None
    wrong = chance.choice([word for word in words.split() if word != match[1]])
    return source, _with(target, *match.span(1), wrong)


def _mistyped(digits: str, chance: random.Random) -> str:
    at = chance.randrange(len(digits))
    other = chance.choice([digit for digit in "0123456789" if digit != digits[at]])
    ways = (
        digits[:at] + other + digits[at + 1 :],
        digits[:at] + digits[at : at + 2][::-1] + digits[at + 2 :],
        digits + "0",
    )
    return chance.choice([way for way in ways if way != digits])


def _cited(text: Text, added: str) -> Text:
    end = len(text.plain.rstrip("."))
    return _with(text, end, end, f" ({added})")


def _with(text: Text, start: int, end: int, new: str) -> Text:
    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset, end) - (end - start) + len(new)

    tags = tuple(replace(each, offset=moved(each.offset)) for each in text.tags)
    return Text(text.plain[:start] + new + text.plain[end:], tags)
