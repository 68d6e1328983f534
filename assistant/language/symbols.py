"""The symbols by which organizations cite their documents: WT/DS267/AB/R, COM(2019) 640."""

import re
import unicodedata

from assistant.model.text import Span

_PART = r"[A-Z0-9][A-Za-z0-9]*+(?:[.\-‑–][A-Z0-9][A-Za-z0-9]*+)*+(?:\([A-Z0-9][A-Z0-9\-]*+\))?+"
_SYMBOL = re.compile(
    rf"""
    (?<![A-Za-z0-9/@=.\-])
    (?:
        (?P<series> [A-Z][A-Z0-9]*+ (?:[.\-][A-Z0-9]++)*+ (?:\([A-Z0-9\-]++\))?+ (?:/{_PART})++
            (?:\ \((?:19|20)\d\d\)(?<=RES/\d{{4}}\ \(....\)))? )            # S/RES/1325 (2000)
        | (?:COM|SEC|SWD|JOIN|C)\s?\((?:19|20)\d\d\)\s?\d{{1,5}}
        | \d{{1,4}}/\d{{1,4}}/(?:E[CGU]|EEC|EWG|CEE?|UE|CFSP|PESC|GASP|JHA|JAI|Euratom)
        | (?P<act> (?:19[5-9]\d|20\d\d)/\d{{1,4}} | \d{{1,4}}/(?:19[5-9]\d|20\d\d) )
    )
    (?![A-Za-z0-9/])
    """,
    re.VERBOSE,
)
# Without one of these before it, 2016/679 might be a date, a ratio or two years.
_ACT = re.compile(
    r"(?:\((?:E[CGU]|EEC|EWG|CEE?|UE|ЕС)(?:, Euratom)?\)|R[eè]gu?[el]\w+|Directiv[ea]"
    r"|D[eé]cisi[oó]n|Verordnung|Richtlinie)\s*(?:n\.?\s?[o°ºr]\.?\s*)?$",
    re.IGNORECASE,
)
_TREATY = re.compile(r"/(?:E[CGU]|EEC|EWG|CEE?|UE|CFSP|PESC|GASP|JHA|JAI|EURATOM)$")


def find_symbols(text: str) -> list[Span]:
    if "/" not in text and "(" not in text:
        return []
    return [Span(*match.span()) for match in _SYMBOL.finditer(text) if _is_symbol(match)]


def symbol_key(symbol: str) -> str:
    """The same for every spelling and language: 95/46/EC and 95/46/CE, Add.1 and ADD 1."""
    key = unicodedata.normalize("NFKC", symbol).upper()
    if key[:1].isdigit():
        key = _TREATY.sub("", key)
    key = re.sub(r"(?<=RES/\d{4}) ?\(\d{4}\)", "", key)
    return "/".join(part.lstrip("0") or "0" for part in re.findall(r"\d+|[^\W\d_]+", key))


def _is_symbol(match: re.Match[str]) -> bool:
    if match["act"]:
        return bool(_ACT.search(match.string[max(match.start() - 30, 0) : match.start()]))
    series = match["series"]
    if not series:
        return True
    is_quantity = re.fullmatch(r"[A-Z]+/10+[a-z]*", series)  # EUR/100kg
    return any(map(str.isdigit, series)) and not is_quantity and not _is_pair(series)


def _is_pair(series: str) -> bool:
    """Two names side by side, as in H1N1/H5N1, CD4/CD8 or COVID-19/SARS, and not a number."""
    first, *rest = series.split("/")
    return len(rest) == 1 and not rest[0][0].isdigit() and (not first.isalpha() or len(first) > 3)
