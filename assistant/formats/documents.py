"""Reading a user's file into segments, and writing it again in translation."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from assistant.formats import segmenting
from assistant.formats.blocks import Bilingual, Block, Format
from assistant.formats.encoding import is_utf_8
from assistant.formats.splitter import Splitter
from assistant.language.languages import detect_language
from assistant.model.document import Document, Notice
from assistant.model.errors import InputError
from assistant.model.segment import Place, Segment
from assistant.model.text import Span

CONVERTED = (".pdf", ".doc", ".rtf")  # to Word documents, on reading
CATALOGUES = (".po", ".pot")
BILINGUAL = (".xlf", ".xliff", ".sdlxliff", ".sdlppx", ".sdlrpx", ".mqxliff", ".mqxlz", ".mxliff")
EXTENSIONS = (
    ".docx",
    ".txt",
    ".csv",
    ".tsv",
    ".xlsx",
    ".csv.gz",
    ".tsv.gz",
    ".pptx",
    ".odt",
    *(".html", ".htm", ".xhtml", ".md", ".markdown"),
    *CATALOGUES,
    *BILINGUAL,
    *CONVERTED,
)

_TEXT_FILES = (".txt", ".csv", ".tsv", ".html", ".htm", ".xhtml", ".md", ".markdown")
_TWINS = {".xliff": ".xlf", ".htm": ".html", ".markdown": ".md"}
_DETECTION_BLOCKS = 200


@dataclass(frozen=True, slots=True)
class Written:
    data: bytes
    repaired: tuple[int, ...] = ()  # segments whose tags had to be put back or mended


def split_name(name: str) -> tuple[str, str]:
    """A file name and its ending, as they are spelled: "a.b.tsv.gz" gives "a.b" and ".tsv.gz"."""
    suffixes = PurePath(name).suffixes
    ending = "".join(suffixes[-2:] if name.lower().endswith(".gz") else suffixes[-1:])
    return name.removesuffix(ending), ending


def delivered_ending(name: str) -> str:
    """The ending of a file's translation: its own, unless it is converted or a package."""
    ending = split_name(name)[1]
    if ending.lower() == ".sdlppx":
        return ".sdlrpx"
    return ".docx" if ending.lower() in CONVERTED else {".pot": ".po"}.get(ending.lower(), ending)


def is_same_format(ending: str, other: str) -> bool:
    one, two = (_TWINS.get(each.lower(), each.lower()) for each in (ending, other))
    return one == two


def read_document(
    name: str,
    data: bytes,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    lines: bool = False,
    splitter: Callable[[str], Callable[[str], list[Span]]] = Splitter,
) -> tuple[Document, list[Segment]]:
    of_conversion: Sequence[Notice] = ()
    if split_name(name)[1].lower() in CONVERTED:
        from assistant.formats.conversion import to_word

        data, of_conversion = to_word(name, data)
    document = Document(name, data, source_language, target_language, lines)
    file = open_document(document)
    source_language, target_language = file.languages
    source_language = source_language or detect_language(_sample(file.blocks))
    settled = Document(name, data, source_language, target_language, lines)
    if (
        settled != document
        and not name.lower().endswith(BILINGUAL)
        and depends_on_languages(settled)
    ):
        file = open_document(settled)  # as export will
    sentences = splitter(source_language or "und")

    segments: list[Segment] = []
    is_bilingual = isinstance(file, Bilingual)
    for index, block in enumerate(file.blocks):
        if is_bilingual:
            parts = [(Span(0, len(block.text.plain)), block.text)]
        else:
            parts = segmenting.split(block, sentences)
        for span, source in parts:
            segments.append(block.segment(len(segments) + 1, source, Place(index, *span)))
    notices = (*of_conversion, *file.notices)
    return Document(name, data, source_language, target_language, lines, notices), segments


def depends_on_languages(document: Document) -> bool:
    """Whether it must be read again when a language changes: for a code page, plurals or parts."""
    ending = split_name(document.name)[1].lower().removesuffix(".gz")
    return ending in (*CATALOGUES, *BILINGUAL) or (
        ending in _TEXT_FILES and not is_utf_8(document.name, document.data)
    )


def is_same_document(one: Document, other: Document) -> bool:
    """Whether they are one file, read in the same languages and the same way."""
    from assistant.formats.conversion import fingerprint

    first, second = (
        replace(each, data=fingerprint(each.data), notices=()) for each in (one, other)
    )
    return first == second


def write_document(document: Document, segments: Sequence[Segment]) -> Written:
    """The document in its own format. What has no translation stays as it was in the source."""
    file = open_document(document)
    if isinstance(file, Bilingual):
        groups = _by_block(document, file.blocks, segments)
        data, mended = file.write_segments({index: group[0] for index, group in groups.items()})
        return Written(data, tuple(sorted(mended)))
    targets = {index: block.target for index, block in enumerate(file.blocks) if block.target}
    repaired = []
    for index, members in _by_block(document, file.blocks, segments).items():
        targets.pop(index, None)
        if any(segment.target and not segment.target.is_empty for segment in members):
            targets[index], numbers = segmenting.join(file.blocks[index], members)
            repaired += numbers
    return Written(file.write(targets), tuple(sorted(repaired)))


def blocks_to_recut(document: Document) -> Sequence[Block] | None:
    """None for a bilingual file, whose segments must go back as they came."""
    file = open_document(document)
    return None if isinstance(file, Bilingual) else file.blocks


def open_document(document: Document) -> Format | Bilingual:
    # Imported here so that a command loads only the libraries that its file needs.
    match delivered_ending(document.name).lower():
        case ".docx":
            from assistant.formats.word.document import WordDocument

            return WordDocument(document)
        case ".pptx":
            from assistant.formats.slides import Presentation

            return Presentation(document)
        case ".odt":
            from assistant.formats.opendocument.document import TextDocument

            return TextDocument(document)
        case ".xlsx":
            from assistant.formats.spreadsheet.choice import table_or_workbook

            return table_or_workbook(document)
        case ".html" | ".htm" | ".xhtml":
            from assistant.formats.html.page import WebPage

            return WebPage(document)
        case ".md" | ".markdown":
            from assistant.formats.markdown.document import Markdown

            return Markdown(document)
        case ".po":
            from assistant.formats.po.catalogue import Catalogue

            return Catalogue(document)
        case ".txt":
            from assistant.formats.plain_text import PlainText

            return PlainText(document)
        case ending if ending in BILINGUAL:
            from assistant.formats.xliff.packages import open_bilingual

            asked = document.source_language, document.target_language
            return open_bilingual(document.name, document.data, asked)
        case ending if ending in EXTENSIONS:
            from assistant.formats.tables.table import Table

            return Table(document)
        case ".docm" | ".dotx":
            advice = "Open it in Word and save it as a Word Document (.docx)."
        case ".ppt" | ".ppsx" | ".odp":
            advice = "Open it in PowerPoint and save it as a PowerPoint Presentation (.pptx)."
        case ".xls" | ".ods":
            advice = "Open it in Excel and save it as an Excel Workbook (.xlsx)."
        case _:
            advice = f"Save it as one of these: {', '.join(EXTENSIONS)}."
    raise InputError(f"{document.name} is in a format that Foreword cannot open. {advice}")


def _sample(blocks: Sequence[Block]) -> str:
    """Text from all over the document, since its first page may be in another language."""
    step = len(blocks) // _DETECTION_BLOCKS + 1
    return "\n".join(block.text.plain[:500] for block in blocks[::step])


def _by_block(
    document: Document, blocks: Sequence[Block], segments: Sequence[Segment]
) -> dict[int, list[Segment]]:
    groups: dict[int, list[Segment]] = defaultdict(list)
    for segment in sorted(segments, key=lambda segment: segment.place):
        index, start, end = segment.place
        plain = blocks[index].text.plain if 0 <= index < len(blocks) else ""
        taken = groups[index][-1].place.end if groups[index] else 0
        if not (taken <= start < end <= len(plain) and plain[start:end] == segment.source.plain):
            raise InputError(
                f"Segment {segment.number} is not where the project expects it in "
                f"{document.name}, so nothing was written. Start a new project from the document."
            )
        groups[index].append(segment)
    return groups
