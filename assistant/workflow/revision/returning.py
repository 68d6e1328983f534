"""A returned file, compared with its project. Nothing changes until that is applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from assistant.formats.conversion import to_word
from assistant.formats.documents import EXTENSIONS
from assistant.formats.review_table.markers import marked, without_markers
from assistant.formats.review_table.reading import read_table
from assistant.language.languages import base_language, detect_language
from assistant.memory.differences import differences as differences
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.revision import Returned, ReturnedRow, Revision, Stamp
from assistant.model.segment import Status
from assistant.store.files import read_file
from assistant.workflow.job import Job
from assistant.workflow.reading_back.reading_back import read_back
from assistant.workflow.resent import as_numbered_now
from assistant.workflow.revision.matching import Matching
from assistant.workflow.revision.merging import Merger, cell_of, listing

_XLIFF = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
_WORD = (".docx", ".doc", ".rtf")
RETURNABLE = tuple(ending for ending in EXTENSIONS if ending != ".pdf")

_MOST_STRAYS = 20
_TELLING_LENGTH = 200  # of a text whose language can be told


def compare(job: Job, path: Path) -> Revision:
    """A table or XLIFF file that was sent for revision, or else the delivered translation."""
    returned, segments = _read(job, path), list(job.segments)
    is_of_earlier_version = _is_of_earlier_version(job, path.name, returned.stamps)
    if is_of_earlier_version:  # whose numbers mean nothing here
        returned = returned._replace(rows=[row._replace(number=None) for row in returned.rows])
    returned = as_numbered_now(job, returned)
    matching = Matching(returned.rows, segments)
    if not (returned.stamps and returned.rows):
        if 2 * matching.sure <= len(returned.rows) or _is_own_format(job, path):
            return read_back(job, path)
        _refuse_other_language(job, path.name, returned)
    if not is_of_earlier_version:
        matching.guess_the_rest()
    rows: dict[int, list[ReturnedRow]] = defaultdict(list)
    strays: list[ReturnedRow] = []
    for number, row in zip(matching.numbers, returned.rows, strict=True):
        (rows[number] if number else strays).append(row)

    sent, doubt = _as_sent(job, returned.stamps, rows)
    merger = Merger(job, sent)
    amendments = [merger.amendment(segments[number - 1], rows[number]) for number in sorted(rows)]
    missing = [s.number for s in segments if s.number not in rows and not s.locked]
    lists = {
        "Not in the file, and left as they are": missing,
        "Emptied by the reviser, and left as they are": merger.emptied,
        "Only their tags were damaged, so they are left as they are": merger.only_tags,
        "The reviser changed the source, which stays as it is": sorted(matching.altered),
    }
    warnings = [
        *doubt,
        *listing(lists),
        *_about_strays(strays),
        *(f"A comment on no segment: “{comment.text}”" for comment in returned.comments),
    ]
    return Revision(path.name, tuple(filter(None, amendments)), tuple(warnings))


def _read(job: Job, path: Path) -> Returned:
    ending = path.suffix.lower()
    if ending in _WORD:
        data = read_file(path)
        return read_table(path.name, data if ending == ".docx" else to_word(path.name, data)[0])
    if ending not in _XLIFF:
        return Returned(set(), [])
    from assistant.formats.xliff.exchange import read_xliff

    units = read_xliff(path.name, read_file(path), job.languages)
    rows = [
        ReturnedRow(
            place,
            int(id) if id.isdecimal() and len(id) < 10 else None,
            marked(segment.source),
            segment.target or "",
            segment.notes,
            is_confirmed=segment.status is Status.CONFIRMED,
        )
        for place, (_, id, segment) in enumerate(units, 1)
    ]
    return Returned(Stamp.found_in(" ".join({unit.file for unit in units})), rows)


def _is_own_format(job: Job, path: Path) -> bool:
    """A project of XLIFF files delivers XLIFF, which has no stamp."""
    return all(name.lower().endswith(_XLIFF) for name in (path.name, job.files[0].name))


def _is_of_earlier_version(job: Job, name: str, stamps: set[Stamp]) -> bool:
    earlier = job.project.preferences().get("ancestors", ())
    others = {stamp.project for stamp in stamps if not job.identity.startswith(stamp.project)}
    if not all(any(identity.startswith(other) for identity in earlier) for other in others):
        raise InputError(
            f"{name} was sent from another project than that of {job.name}. "
            "Open that project, and take it back there."
        )
    return bool(others)


def _refuse_other_language(job: Job, name: str, returned: Returned) -> None:
    text = " ".join(without_markers(cell_of(row)) for row in returned.rows[:200])
    language = len(text) > _TELLING_LENGTH and detect_language(text)
    if language and base_language(language) not in map(base_language, job.languages):
        raise InputError(f"{name} is in another language than this project of {job.name}.")


def _as_sent(
    job: Job, stamps: set[Stamp], rows: Mapping[int, Sequence[ReturnedRow]]
) -> tuple[dict[int, Translation], list[str]]:
    """How the project stood when the file left, and any doubt about that."""
    sendings = job.project.sendings()
    if len(stamps) == 1 and (name := min(stamps).sending) in sendings:
        return sendings[name], []

    def agreement(sent: dict[int, Translation]) -> int:
        return sum(marked(sent[n].target) == cell_of(rows[n][0]) for n in sent.keys() & rows.keys())

    if sendings and len(stamps) != 1:  # of equals the oldest, which errs towards conflicts
        doubt = "The file has lost its reference, so it is compared with the likeliest sending."
        return max(sendings.values(), key=agreement), [doubt]
    return {}, [
        "This project has no record of sending the file, so every difference from your "
        "translation is shown as a conflict."
    ]


def _about_strays(rows: Sequence[ReturnedRow]) -> Iterator[str]:
    for row in rows[:_MOST_STRAYS]:
        texts = (row.source, cell_of(row), *(comment.text for comment in row.comments))
        quoted = " | ".join(f"“{text}”" for text in texts if text)
        yield f"Row {row.place} matches no segment, and is not taken: {quoted}"
    if len(rows) > _MOST_STRAYS:
        yield f"{len(rows) - _MOST_STRAYS:,} more rows match no segment."
