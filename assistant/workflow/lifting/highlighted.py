"""The document with its lifted passages highlighted, each linked to its source in all languages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from assistant.formats.documents import delivered_ending
from assistant.formats.reports import check_ending, write_report
from assistant.language.languages import language_name, uses_spaces
from assistant.language.phrase_search import fold
from assistant.memory.differences import redline
from assistant.model.document import LanguagePair
from assistant.model.lifting import Doubt, Holder, Lifted
from assistant.model.reference import Reference, Row
from assistant.model.report import Paragraph, Report, Run, Style, Table, styled
from assistant.model.segment import Segment
from assistant.model.text import Span
from assistant.store.files import write_file
from assistant.store.references import Archive
from assistant.workflow.job import Job
from assistant.workflow.lifting.lifting import Survey

__all__ = ["check_ending", "write_copy"]

_Marks = defaultdict[int, list[tuple[Span, Run]]]

_AROUND = 1  # rows of context on either side
_REMARKS = {
    Doubt.NEGATED: "Changed, by a negation.",
    Doubt.CHANGED: "Changed.",
    Doubt.SEVERAL: "It has several official translations.",
    Doubt.UNSURE: "Check which words translate it.",
    Doubt.UNTRANSLATED: "It has no aligned translation.",
}


def write_copy(path: Path, job: Job, found: Survey) -> None:
    """As Word or HTML, by the path's ending. Any thread may call it."""
    segments, marks, title = list(job.segments), _marks(found), f"References for {job.name}"
    sources: list[Paragraph | Table] = []
    if found.passages:
        sources.append(Paragraph.of("Sources", level=1))
        with Archive.open() as archive:
            for count, (number, passage) in enumerate(found.passages, 1):
                text = segments[number - 1].source.plain
                sources += _source(archive, count, passage, text, job.languages)
    endings = path.suffix, *(delivered_ending(file.name) for file in job.files)
    if [ending.lower() for ending in endings] == [".docx", ".docx"]:
        from assistant.formats.reports.word_overlay import Overlaid

        by_block: _Marks = defaultdict(list)
        for number, own in marks.items():
            block, start, _ = segments[number - 1].place
            by_block[block] += ((span.shifted(start), look) for span, look in own)
        report = Report(title, [*_list(found), *sources])
        data = Overlaid(job.project.document(0)).write_with(by_block, report)
    else:
        body = Paragraph.of("Text", level=1), *_text(segments, job.languages, marks)
        data = write_report(Report(title, [*_list(found), *body, *sources]), path.suffix)
    write_file(path, data)


def _list(found: Survey) -> Iterator[Paragraph | Table]:
    if not found.contributors:
        yield Paragraph.of("No passage comes from the reference documents.")
        return
    yield Paragraph(
        [
            Run(
                f"{found.share:.0%} of the words are lifted: {found.lifted:,} of {found.words:,}. "
            ),
            Run("Unchanged passages", Style.HIGHLIGHTED),
            Run(" and "),
            Run("those to check", Style.DOUBTFUL),
            Run(" link to their sources."),
        ]
    )
    yield Paragraph.of("Reference documents", level=1)
    rows = [
        (
            Paragraph([Run(reference.name)], anchor=_anchor(reference.name)),
            " · ".join(filter(None, (reference.symbol, reference.title, reference.date))),
            f"{share:.1%}" if share else "cited",
            f"{passages:,}",
            Paragraph(_files(reference)),
        )
        for reference, share, passages, _ in found.contributors
    ]
    yield Table(("Document", "About", "Share", "Passages", "Files"), rows, (9, 11, 5, 6, 6))


def _files(reference: Reference) -> list[Run]:
    runs: list[Run] = []
    for version in reference.versions:
        link = Path(version.path).as_uri() if Path(version.path).is_absolute() else ""
        runs += Run(", "), Run(language_name(version.language), link=link, tip=version.name)
    return runs[1:]


def _marks(found: Survey) -> _Marks:
    marks: _Marks = defaultdict(list)
    for count, (number, passage) in enumerate(found.passages, 1):
        look = Run("", _style(passage), f"#source {count}", passage.document)
        marks[number].append((passage.span, look))
    for number, (span, holder) in found.citations:
        under = (look.style for at, look in marks[number] if at.overlaps(span))
        link = Run("", next(under, Style.STRONG), f"#{_anchor(holder.reference)}", holder.document)
        marks[number] = _laid_over(marks[number], span, link)
    return marks


def _text(
    segments: Sequence[Segment], languages: LanguagePair, marks: _Marks
) -> Iterator[Paragraph]:
    gap = Run(" " * uses_spaces(languages.source))
    for (_, context), own in groupby(segments, lambda s: (s.place.block, s.context)):
        runs = [run for s in own for run in (gap, *styled(s.source.plain, marks[s.number]))]
        yield Paragraph(runs[1:], languages.source, level=2 * (context == "heading"))


def _laid_over(marks: list[tuple[Span, Run]], span: Span, over: Run) -> list[tuple[Span, Run]]:
    kept = [(span, over)]
    for (start, end), look in marks:
        ends = Span(start, min(end, span.start)), Span(max(start, span.end), end)
        kept += [(part, look) for part in ends if part.start < part.end]
    return sorted(kept)


def _source(
    archive: Archive, count: int, passage: Lifted, text: str, languages: LanguagePair
) -> Iterator[Paragraph | Table]:
    name = Run(f"{count}. {passage.document}", link=f"#{_anchor(passage.holders[0].reference)}")
    yield Paragraph([name], level=3, anchor=f"source {count}")
    if passage.doubt:
        yield Paragraph.of(_REMARKS[passage.doubt], Style.STRONG)
    if passage.is_changed:
        yield Paragraph(redline(passage.original, passage.span.of(text)), languages.source)
    quoted = [passage.original, *(official.text for official in passage.officials)]
    holders = dict.fromkeys((passage.holders[0], *(o.holder for o in passage.officials)))
    for holder in holders:
        if holder != passage.holders[0]:
            yield Paragraph.of(f"Also in {holder.document}", Style.MUTED)
        if holder.server:
            officials = [o.text for o in passage.officials if o.holder == holder]
            yield Paragraph.of(f"In the archive of {holder.server}", Style.MUTED)
            cells = [Paragraph.of(words) for words in (passage.original, "\n".join(officials))]
            yield Table([language_name(tag) for tag in languages], [cells])
        elif rows := archive.context(holder.sentence, _AROUND):
            cells = [_cell(rows, tag, holder, quoted, _style(passage)) for tag in rows[0].texts]
            yield Table([language_name(tag) for tag in rows[0].texts], [cells])


def _cell(
    rows: Sequence[Row], language: str, holder: Holder, quoted: Sequence[str], style: Style
) -> Paragraph:
    """The passage's own row stands out from those around it."""
    text, own = "", Span(0, 0)
    for row in rows:
        text += " " * bool(text and uses_spaces(language))
        if any(holder.sentence in ids for ids in row.sentences.values()):
            own = Span(0, len(row.texts[language])).shifted(len(text))
        text += row.texts[language]
    marks = [(own, Run(""))]
    for words in quoted:
        if own.start <= (at := fold(text).find(fold(words), own.start)) < own.end:
            marks = _laid_over(marks, Span(at, at + len(words)), Run("", style))
            break
    return Paragraph(styled(text, marks, Style.MUTED), language)


def _style(passage: Lifted) -> Style:
    return Style.DOUBTFUL if passage.is_changed or passage.is_question else Style.HIGHLIGHTED


def _anchor(reference: str) -> str:
    return f"document {reference}"
