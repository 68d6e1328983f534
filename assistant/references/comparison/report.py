"""A comparison to read or print."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from assistant.language.languages import uses_spaces
from assistant.model.comparison import Comparison, Edition, Kind, Pairing
from assistant.model.report import Paragraph, Report, Run, Style, Table
from assistant.references.comparison import marking

_KEY = {
    "Deleted": Style.DELETED,
    "Added": Style.ADDED,
    "Moved away": Style.MOVED_AWAY,
    "Moved here": Style.MOVED,
}


def report(comparison: Comparison, *, is_inline: bool, changes_only: bool) -> Report:
    counts = comparison.counts
    facts = ", ".join(f"{counts[kind]:,} {kind}" for kind in Kind if kind is not Kind.SAME)
    key = [run for name, style in _KEY.items() for run in (Run(name, style), Run("    "))]
    blocks: list[Paragraph | Table] = [
        Paragraph.of(f"Segments: {facts}, {counts[Kind.SAME]:,} unchanged.", Style.MUTED),
        Paragraph(key),
    ]
    writer = _Writer(comparison, changes_only)
    for file, group in groupby(comparison.pairings, key=partial(_file, comparison)):
        own = list(group)
        blocks += [Paragraph.of(file, level=1)] * bool(file)
        blocks += writer.paragraphs(own) if is_inline else [writer.table(own)]
    title = f"Changes from {comparison.old.name} to {comparison.new.name}"
    return Report(title, blocks, is_wide=not is_inline)


def _file(comparison: Comparison, pairing: Pairing) -> str:
    """Empty unless there are several."""
    edition, index = _place(comparison, pairing)
    return edition.file_of(index) if len(comparison.new.files) > 1 else ""


class _Writer:
    def __init__(self, comparison: Comparison, changes_only: bool) -> None:
        self._comparison, self._changes_only = comparison, changes_only
        self._linked: set[str] = set()
        self._numbers: dict[int, int] = {}  # of moves, in the order in which a reader meets them

    def table(self, pairings: Iterable[Pairing]) -> Table:
        comparison = self._comparison
        old, new, translations = comparison.old, comparison.new, comparison.translations
        rows: list[list[Paragraph | str]] = []
        for pairing in pairings:
            if self._changes_only and pairing.kind is Kind.SAME:
                continue
            left, right = marking.side_by_side(comparison, pairing)
            kind = pairing.kind.capitalize() * (pairing.kind not in (Kind.SAME, Kind.MOVED))
            number = "" if pairing.is_gone else f"{pairing.new.start + 1} "
            label = [Run(number, Style.MUTED), Run(kind * (not pairing.is_departure), Style.STRONG)]
            row: list[Paragraph | str] = [
                Paragraph([*label, *self._move(pairing)]),
                Paragraph(left, old.language),
                Paragraph(right, new.language),
            ]
            if translations:
                translation = comparison.translation(pairing)
                row.append(Paragraph.of(translation, language=old.target_language))
            rows.append(row)
        headings = ["Segment", old.name, new.name, *["Earlier translation"] * bool(translations)]
        return Table(headings, rows, [1, 4, 4, 4][: len(headings)])

    def paragraphs(self, pairings: Iterable[Pairing]) -> Iterator[Paragraph]:
        comparison, is_skipping = self._comparison, False
        space = Run(" " * uses_spaces(comparison.new.language or "und"))
        for group in _paragraphs(comparison, pairings):
            if self._changes_only and all(pairing.kind is Kind.SAME for pairing in group):
                yield from [Paragraph.of("[…]", Style.MUTED)] * (not is_skipping)
                is_skipping = True
                continue
            runs: list[Run] = []
            is_skipping = False
            for pairing in group:
                runs += *self._move(pairing), *marking.inline(comparison, pairing), space
            edition, index = _place(comparison, group[0])
            level = 2 * (edition.segments[index].context == "heading")
            yield Paragraph(runs[:-1], edition.language, level)

    def _move(self, pairing: Pairing) -> list[Run]:
        """The first segment at each end of a move leads to the other end."""
        ends = f"from-{pairing.move}", f"to-{pairing.move}"
        here, there = ends if pairing.is_departure else ends[::-1]
        if not pairing.move or here in self._linked:
            return []
        self._linked.add(here)
        arrow = "↑" if there in self._linked else "↓"
        number = self._numbers.setdefault(pairing.move, len(self._numbers) + 1)
        return [
            Run(f"[Move\u00a0{number}\u00a0{arrow}]", Style.MUTED, link=f"#{there}", anchor=here),
            Run(" "),
        ]


def _paragraphs(comparison: Comparison, pairings: Iterable[Pairing]) -> list[list[Pairing]]:
    """Those of the new version, with deleted sentences in the ones that they stood in."""
    groups: list[list[Pairing]] = []
    for pairing in pairings:
        edition, index = _place(comparison, pairing)
        last = groups[-1] if groups else []
        only_lost_its_start = (
            last
            and all(each.is_gone for each in last)
            and not comparison.old.starts_paragraph(last[-1].old.stop)
        )
        if not last or (edition.starts_paragraph(index) and not only_lost_its_start):
            groups.append([])
        groups[-1].append(pairing)
    return groups


def _place(comparison: Comparison, pairing: Pairing) -> tuple[Edition, int]:
    if pairing.is_gone:
        return comparison.old, pairing.old.start
    return comparison.new, pairing.new.start
