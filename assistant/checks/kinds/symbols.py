"""The symbols of documents and the numbers of legal acts."""

import re
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.kinds.addresses import copying_faults
from assistant.checks.pair import Pair, Side, blanked
from assistant.language.symbols import find_symbols, symbol_key
from assistant.model.finding import Severity
from assistant.model.text import Span


class Symbols(Check):
    name, title, severity = "symbol", "Document symbols", Severity.SERIOUS
    good = (
        Example("See WT/DS58/AB/R.", "Voir le document WT/DS58/AB/R."),
        Example("Directive 95/46/EC", "La directive 95/46/CE"),
        Example("Regulation (EU) 2016/679", "第2016/679号条例", "en zh"),
        Example("COM(2019) 640", "COM (2019)0640"),
    )
    bad = (
        Example("See WT/DS58/AB/R.", "Voir WT/DS85/AB/R.", fixed="Voir WT/DS58/AB/R."),
        Example("See WT/DS58/AB/R.", "Voir WT/DS58/R."),
        Example("See A/70/1.", "Voir A/70/1/Add.1."),
        Example("See A/RES/70/1.", "Voir la résolution."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        ours, theirs = _symbols(pair.source), _symbols(pair.target)
        if ours or theirs:
            missing, extra = _lone(ours, theirs, pair.target), _lone(theirs, ours, pair.source)
            for fault in copying_faults(pair, missing, extra):
                # An act's symbol ends in the name of a treaty, which is translated.
                is_act = fault.source and re.match(r"\d.*[A-Z]", fault.source.of(pair.source.plain))
                yield fault._replace(fix=()) if is_act else fault


def _symbols(side: Side) -> dict[str, Span]:
    return {symbol_key(span.of(side.plain)): span for span in find_symbols(side.prose)}


def _lone(symbols: dict[str, Span], others: dict[str, Span], other: Side) -> list[Span]:
    """The other side may write one in a way that does not look like a symbol."""
    if not (lone := [key for key in symbols if key not in others]):
        return []
    rest = f"/{symbol_key('.' + blanked(other.prose, sorted(others.values())))}/"
    return [symbols[key] for key in lone if f"/{key}/" not in rest]
