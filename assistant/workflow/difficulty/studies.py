"""What the difficulty model is trained or judged on: tables, projects, or the memories."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path

from assistant.difficulty.examples import Example
from assistant.difficulty.labels import tagged_labels
from assistant.difficulty.memory_sample import LONGEST, is_usable, training_sample
from assistant.difficulty.schedule import MOST_DRAFTED
from assistant.difficulty.shelf import open_memories, pair_key
from assistant.formats.documents import split_name
from assistant.formats.post_edits import PostEdit, read_post_edits
from assistant.formats.spreadsheet.choice import is_table
from assistant.language.detection import detect_language
from assistant.language.languages import base_language, parse_language
from assistant.language.words import find_words
from assistant.model.concordance import Filters
from assistant.model.document import Chosen, LanguagePair
from assistant.model.draft import Draft
from assistant.model.errors import InputError
from assistant.model.remote import Clearance
from assistant.model.segment import Segment
from assistant.mt.catalogue import models_for
from assistant.mt.engines import pair_name, remote_of
from assistant.store.concordance import Bitext
from assistant.store.library import Library
from assistant.workflow import opening, preferences, profiles
from assistant.workflow.engines.consent import by_naming, clearance_of
from assistant.workflow.job import Job

_TABLES = (".csv", ".tsv", ".xlsx")
_NO_COLUMNS = PostEdit(0, None, None, None, None)
_DETECTION_ROWS = 200


@dataclass(frozen=True, slots=True)
class Study:
    languages: LanguagePair
    engine: str
    examples: list[Example]  # the engine has yet to draft those that have no draft
    is_foreign: bool = False  # the drafts came in an `mt` column
    skipped: int = 0
    memories: set[int] = field(default_factory=set)  # those whose words the examples lend
    units: int | None = None  # the library's size, if they are a sample of it
    clearance: Clearance = field(default_factory=Clearance)


def of_library(
    source: str | None,
    target: str | None,
    engine: str | None,
    memories: tuple[str, ...] = (),
    limit: int | None = None,
) -> Study:
    names = profiles.known_memories(memories) or None
    with Library.open() as library:
        languages = _library_pair(library, source, target, Filters(names))
        size, shareable = Bitext(library, languages).size, open_memories(library)
        clearance = Clearance(by_naming(engine))
        engine = engine or preferences.default_engine(languages)
        if (remote := remote_of(engine)) and not remote.inside:
            names = names or tuple(m.name for m in library.memories() if not m.confidential)
        drawn_on = (memory.name for memory in library.memories()) if names is None else names
        clearance = replace(clearance, memories=frozenset(drawn_on))
        units = training_sample(Bitext(library, languages, Filters(names)), limit or MOST_DRAFTED)
    examples = [
        Example(u.source, None, u.target, u.document, is_confidential=u.memory not in shareable)
        for u in units
    ]
    lending = {unit.memory for unit in units} & shareable
    return Study(languages, engine, examples, False, 0, lending, size, clearance)


def of_files(
    paths: Sequence[Path], source: str | None, target: str | None, engine: str | None
) -> Study:
    first = _of_file(paths[0], source, target, engine)
    first = replace(first, clearance=replace(first.clearance, consents=by_naming(engine)))
    for path in paths[1:]:
        other = _of_file(path, source, target, first.engine)
        if pair_key(other.languages) != pair_key(first.languages):
            raise InputError(
                f"{paths[0].name} is {pair_name(first.languages)} and {path.name} is "
                f"{pair_name(other.languages)}. Give one language pair at a time."
            )
        if other.is_foreign != first.is_foreign:
            raise InputError(
                f"Of {paths[0].name} and {path.name}, only one has an mt column. Their drafts "
                "would be of two engines, so give them one at a time."
            )
        examples, skipped = first.examples + other.examples, first.skipped + other.skipped
        clearance = first.clearance.covering(other.clearance)
        first = replace(first, examples=examples, skipped=skipped, clearance=clearance)
    return first


def borrow(
    path: Chosen, source: str | None, target: str | None, *, lines: bool = False
) -> tuple[Job, list[PostEdit]]:
    """The job, and what a table has beside each segment."""
    name = path.name if isinstance(path, Path) and not path.is_dir() else ""
    if split_name(name)[1].lower().removesuffix(".gz") not in _TABLES:
        job = opening.borrow(path, source, target, lines=lines)
        return job, [_NO_COLUMNS] * len(job.segments)
    reading = opening.read(path, source, target)
    if name.lower().endswith(".xlsx") and not is_table(reading.document):
        return opening.borrow_read(reading), [_NO_COLUMNS] * len(reading.segments)
    rows = read_post_edits(reading.document)
    rows = [rows[segment.place.block] for segment in reading.segments]
    if not reading.document.target_language:
        sample = "\n".join(row.mt or "" for row in rows[:: len(rows) // _DETECTION_ROWS + 1])
        if detected := detect_language(sample):
            reading = opening.aimed_at(reading, detected)
    return opening.borrow_read(reading), rows


def _of_file(path: Path, source: str | None, target: str | None, engine: str | None) -> Study:
    job, rows = borrow(path, source, target)
    engine = engine or job.engine
    if opening.is_project(path):
        found = [_confirmed(job, segment, engine) for segment in job.confirmed_segments()]
        wanted = "confirmed segment"
    else:
        found = [_row(s, row, job.name) for s, row in zip(job.segments, rows, strict=True)]
        wanted = "row with a source and a postedit, a target or source_tags"
    if not (examples := list(filter(_is_instructive, found))):
        raise InputError(f"{path.name} has no {wanted} that can be learned from.")
    is_foreign = any(row.mt for row in rows)
    examples = [example for example in examples if example.draft or not is_foreign]
    skipped = len(found) - len(examples)
    return Study(job.languages, engine, examples, is_foreign, skipped, clearance=clearance_of(job))


def _confirmed(job: Job, segment: Segment, engine: str) -> Example:
    is_drafted = engine == job.engine and job.is_analysed(segment.number)
    proposal = job.project.proposal(segment.number) if is_drafted else None
    return Example(
        segment.source.plain,
        proposal.free if proposal else None,
        segment.target.plain if segment.target else "",
        job.name,
        is_confidential=job.sharing.confidential,
    )


def _row(segment: Segment, row: PostEdit, name: str) -> Example:
    source = segment.source.plain
    tags = row.tags(source, name)
    return Example(
        source,
        Draft(row.mt) if row.mt else None,
        row.postedit or (segment.target.plain if segment.target else ""),
        row.doc or name,
        None if tags is None else tagged_labels(source, tags),
    )


def _is_instructive(example: Example) -> bool:
    has_labels = example.labels is not None or is_usable(example.source, example.reference)
    return has_labels and len(example.source) <= LONGEST and bool(find_words(example.source))


def _library_pair(
    library: Library, source: str | None, target: str | None, filters: Filters
) -> LanguagePair:
    """The largest that fits what was given, among those that have an engine if any has."""
    source, target = (tag and base_language(parse_language(tag)) for tag in (source, target))
    bases = dict.fromkeys(map(base_language, library.languages()))
    sizes = {
        pair: size
        for pair in map(LanguagePair._make, permutations(bases, 2))
        if source in (None, pair.source) and target in (None, pair.target)
        if (size := Bitext(library, pair, filters).size)
    }
    if not sizes:
        raise InputError(
            "The library has no memory to learn from in those languages. "
            "Import one, or name a table of post-edits."
        )
    return max(sizes, key=lambda pair: (bool(models_for(pair)), sizes[pair]))
