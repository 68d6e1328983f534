"""A delivered file, or folder, that a reviser has corrected in its own format."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path, PurePosixPath

from assistant.formats.documents import BILINGUAL, CATALOGUES, delivered_ending
from assistant.formats.review_table.remarks import read_remarks
from assistant.model.document import Document, File, NoticeKind
from assistant.model.errors import InputError
from assistant.model.revision import ReturnedRow, Revision, Stamp
from assistant.model.segment import Note, Segment
from assistant.model.text import Text
from assistant.references.comparison.listing import pair
from assistant.workflow.delivery import delivered_names
from assistant.workflow.gathering import gather
from assistant.workflow.job import Job
from assistant.workflow.reading import Part, read
from assistant.workflow.reading_back.alignment import Alignment, as_written
from assistant.workflow.reading_back.history import as_delivered
from assistant.workflow.reading_back.text import is_same, joined
from assistant.workflow.revision.merging import Merger, listing
from assistant.workflow.updating.updating import is_read_by_lines

_LEAST_SHARE = 0.5  # of a file's text, found in the project
_WITH_SOURCES = (*BILINGUAL, *CATALOGUES, ".csv", ".tsv", ".gz", ".xlsx")


def read_back(job: Job, path: Path) -> Revision:
    reader, warnings = _Reader(job), []
    if path.is_dir():
        found = gather([path])
        for file in found.documents:
            try:
                reader.take(file, found.name_of(file))
            except InputError as error:
                warnings.append(f"Left out: {error}")
        if not reader.rows:
            raise reader.stranger(path.name)
    else:
        reader.take(path, path.name)

    rows = sorted(reader.rows.items())
    targets = {number: row.target for number, row in rows if isinstance(row.target, Text)}
    delivered = as_delivered(job, targets)
    merger, amendments, since = Merger(job, delivered), [], []
    for number, row in rows:
        segment, sent = job.segment(number), delivered.get(number)
        is_outdated = sent and not is_same(sent.target.plain, as_written(segment).plain)
        if sent and is_outdated and is_same(sent.target.plain, targets[number].plain):
            since.append(number)
            row = row._replace(target=sent.target)
        amendments.append(merger.amendment(segment, [row]))
    lists = {
        "Not in the file, and left as they are": sorted({*reader.missing, *merger.emptied}),
        "Changed here since the file was delivered, and left as they are": since,
    }
    warnings += *reader.warnings, *listing(lists)
    return Revision(path.name, tuple(filter(None, amendments)), tuple(warnings))


class _Reader:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._free = dict(zip(delivered_names(job), job.files, strict=True))
        self.rows: dict[int, ReturnedRow] = {}
        self.missing: list[int] = []
        self.warnings: list[str] = []

    def stranger(self, name: str) -> InputError:
        return InputError(
            f"{name} does not hold the segments of {self._job.name}. Choose the translation, "
            "the table or the XLIFF file that came from this project."
        )

    def take(self, path: Path, name: str) -> None:
        if path.suffix.lower() == ".pdf":
            raise InputError(f"{name} is a PDF, whose text is not exact. Ask for the document.")
        (document, sentences), is_bilingual = self._read(path)
        if any(document.data == original.data for original in self._job.project.documents()):
            raise InputError(f"{name} is the original, not its translation.")
        if any(Stamp.found_in(sentence.source.plain) for sentence in sentences):
            raise InputError(f"{name} was a table for revision. Save it as one, in Word (.docx).")
        if not (sentences and self._free):
            raise self.stranger(name)
        own = self._likeliest(name, sentences, is_bilingual)
        segments = self._segments(self._free[own])
        if is_bilingual:
            rows = list(_by_source(segments, sentences))
            if len(rows) < _LEAST_SHARE * len(sentences):
                raise self.stranger(name)
        else:
            alignment = Alignment(segments, sentences, self._job.languages.target)
            if alignment.share < _LEAST_SHARE:
                raise self.stranger(name)
            rows = list(alignment.rows(self._remarks(document, sentences)))
        self.rows.update((row.number, row) for row in rows if row.number)
        given = {row.number for row in rows if row.target or is_bilingual}
        self.missing += (segment.number for segment in segments if segment.number not in given)
        del self._free[own]

    def _read(self, path: Path) -> tuple[Part, bool]:
        """And whether it has both languages."""
        source, target = self._job.languages
        if path.name.lower().endswith(_WITH_SOURCES):
            (part,) = read(path, source, target).parts
            if path.suffix.lower() != ".xlsx" or any(segment.target for segment in part.segments):
                return part, True
        return read(path, target, lines=is_read_by_lines(self._job)).parts[0], False

    def _segments(self, file: File) -> list[Segment]:
        return self._job.segments[file.numbers.start - 1 : file.numbers.stop - 1]

    def _likeliest(self, name: str, sentences: Sequence[Segment], is_bilingual: bool) -> str:
        """Revisers rename files, so its words count for more than its name."""
        if name in self._free:
            return name
        words = {word for sentence in sentences for word in sentence.source.plain.split()}

        def fit(own: str) -> tuple[float, bool]:
            texts = (
                s.source if is_bilingual else as_written(s) for s in self._segments(self._free[own])
            )
            known = {word for text in texts for word in text.plain.split()}
            return len(words & known) / len(words | known), PurePosixPath(own).name == name

        return max(self._free, key=fit)

    def _remarks(
        self, document: Document, sentences: Sequence[Segment]
    ) -> Mapping[int, list[Note]]:
        """By index of sentence."""
        remarks: dict[int, list[Note]] = defaultdict(list)
        kinds = {notice.kind for notice in document.notices}
        if not _is_word(document):
            if NoticeKind.COMMENTS in kinds:
                self.warnings.append(f"The comments in {document.name} are not read. Look there.")
        elif kinds & {NoticeKind.COMMENTS, NoticeKind.TRACKED_CHANGES}:
            for sentence, note in _placed(document, sentences):
                remarks[sentence] += [note] * (note not in self._authors_comments)
        return remarks

    @cached_property
    def _authors_comments(self) -> set[Note]:
        """Those that the originals came with."""
        return {
            note
            for document in self._job.project.documents()
            if _is_word(document) and document.notices
            for paragraph in read_remarks(document.name, document.data)
            for _, note in paragraph.remarks
            if note.text
        }


def _is_word(document: Document) -> bool:
    return delivered_ending(document.name).lower() == ".docx"


def _placed(document: Document, sentences: Sequence[Segment]) -> Iterator[tuple[int, Note]]:
    """What is said of a paragraph that is no more goes to the sentence before it."""
    paragraphs = read_remarks(document.name, document.data)
    blocks = [list(group) for _, group in groupby(sentences, key=lambda s: s.place.block)]
    block = blocks[0][:1]
    for pairing in pair([p.text for p in paragraphs], [joined(own).plain for own in blocks]):
        if not pairing.is_departure:
            block = blocks[pairing.new.start] if pairing.new else block[-1:]
            for offset, note in (each for i in pairing.old for each in paragraphs[i].remarks):
                if note.text or pairing.new:
                    yield (
                        next((s for s in block if offset < s.place.end), block[-1]).number - 1,
                        note,
                    )


def _by_source(segments: Sequence[Segment], units: Sequence[Segment]) -> Iterator[ReturnedRow]:
    for pairing in pair(*([each.source.plain for each in side] for side in (segments, units))):
        if len(pairing.old) == len(pairing.new) == 1 and not pairing.is_departure:
            segment, unit = segments[pairing.old.start], units[pairing.new.start]
            if is_same(segment.source.plain, unit.source.plain):
                target = unit.target or ""
                yield ReturnedRow(unit.number, segment.number, "", target, unit.notes)
