"""A pairing's text, with what changed marked. The window and the reports show the same runs."""

from assistant.memory.differences import differences, redline
from assistant.model.comparison import Comparison, Kind, Pairing
from assistant.model.report import Run, Style, styled


def side_by_side(comparison: Comparison, pairing: Pairing) -> tuple[list[Run], list[Run]]:
    old, new = comparison.old.text(pairing.old), comparison.new.text(pairing.new)
    if pairing.kind is Kind.EDITED and not pairing.is_departure:
        found = differences(old, new)
        rest = Style.MOVED if pairing.move else Style.PLAIN
        return (
            styled(old, ((span, Run("", Style.DELETED)) for span, _ in found)),
            styled(new, ((span, Run("", Style.ADDED)) for _, span in found), rest),
        )
    if pairing.kind is Kind.SAME:
        return [Run(old)], [Run(new)]
    runs = inline(comparison, pairing)
    return (runs, []) if pairing.is_gone else ([], runs)


def inline(comparison: Comparison, pairing: Pairing) -> list[Run]:
    old, new = comparison.old.text(pairing.old), comparison.new.text(pairing.new)
    if pairing.is_gone:
        return [Run(old, Style.MOVED_AWAY if pairing.move else Style.DELETED)]
    style = Style.MOVED if pairing.move else Style.PLAIN if pairing.old else Style.ADDED
    return redline(old, new, style) if pairing.kind is Kind.EDITED else [Run(new, style)]
