"""What terms are extracted from: a job, a file of any kind, or a memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from assistant.formats.memories.files import read_units
from assistant.language.languages import detect_language, language_name, parse_language
from assistant.model.concordance import Filters
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.extraction import Row
from assistant.model.memory import Problem
from assistant.model.segment import Segment
from assistant.store.concordance import Bitext, History, language_pairs, positions
from assistant.store.library import Library
from assistant.workflow import opening
from assistant.workflow.job import Job

MOST_SEGMENTS = 100_000  # of more, an even sample is read: it ranks terms as the whole would
NO_LANGUAGE = "und"

_MEMORY_FILES = (".tmx", ".tmx.gz", ".sdltm")
_DETECTION_ROWS = 200
_Item = TypeVar("_Item")


class Corpus(NamedTuple):
    name: str
    languages: LanguagePair
    rows: list[Row]
    total: int  # segments, before any sampling
    memories: tuple[str, ...] | None = None  # to ask for translations that it lacks; None for all
    is_in_library: bool = False


def of_job(job: Job) -> Corpus:
    return Corpus(job.name, job.languages, *_sampled(map(_row, job.segments)), job.memories)


def of_file(
    path: Path,
    source: str | None,
    target: str | None,
    *,
    lines: bool = False,
    report: Callable[[Problem], None] = lambda problem: None,
) -> Corpus:
    if opening.is_project(path):
        with closing(opening.borrow(path, source, target)) as job:
            return of_job(job)
    if path.name.lower().endswith(_MEMORY_FILES):
        return _of_memory_file(path, source, target, report)
    reading = opening.read(path, source, target, lines=lines)
    for notice in reading.heading.left_out:
        report(Problem("a file", notice.message, is_skipped=True))
    source, target = reading.document.source_language, reading.document.target_language
    rows, total = _sampled(map(_row, reading.segments))
    if rows and not source:
        raise InputError(f"The language of {path.name} cannot be told. Give it, as in --from en.")
    target = target or _target_of(rows, source, path.name)
    return Corpus(path.name, LanguagePair(source or NO_LANGUAGE, target), rows, total)


def memory_pairs(
    name: str | None, source: str | None = None, target: str | None = None
) -> list[LanguagePair]:
    """Of one memory or of all, the commonest first."""
    with Library.open() as library:
        kinds = [(k.languages, k.units) for k in library.kinds() if name in (k.memory, None)]
    return language_pairs(kinds, _parsed(source), _parsed(target))


def of_memory(name: str, languages: LanguagePair) -> Corpus:
    with Library.open() as library:
        bitext = Bitext(library, languages, Filters((name,)))
        chosen = bitext.sample(0, History(library).last_unit(), MOST_SEGMENTS)
        rows = [Row(source, target) for source, target in bitext.texts(chosen)]
    return Corpus(name, languages, rows, bitext.size, (name,), is_in_library=True)


def only_pair(pairs: Sequence[LanguagePair], name: str) -> LanguagePair:
    """Of two languages, the first is the source."""
    if not pairs:
        raise InputError(f"{name} has no units in the two languages that extraction needs.")
    if len(tags := {tag for pair in pairs for tag in pair}) > 2:
        names = ", ".join(sorted(map(language_name, tags)))
        raise InputError(f"{name} has units in {names}. Choose two, with --from and --to.")
    return pairs[0]


def _of_memory_file(
    path: Path, source: str | None, target: str | None, report: Callable[[Problem], None]
) -> Corpus:
    units, total = _sampled(
        (tuple(v.language for v in unit.variants), [v.text.plain for v in unit.variants])
        for unit in read_units(path, report, source=source, target=target)
    )
    kinds = Counter(tags for tags, _ in units).items()
    languages = only_pair(language_pairs(kinds, _parsed(source), _parsed(target)), path.name)
    rows = []
    for tags, texts in units:
        own, other = positions(tags, languages)
        if own is not None:
            rows.append(Row(texts[own], "" if other is None else texts[other]))
    return Corpus(path.name, languages, rows, total if total > len(units) else len(rows))


def _target_of(rows: Sequence[Row], source: str | None, name: str) -> str:
    """The language of its translations; without any, the memories' only other language."""
    if targets := [row.target for row in rows if row.target]:
        sample = targets[:: len(targets) // _DETECTION_ROWS + 1]
        if (found := detect_language("\n".join(sample))) and found != source:
            return found
        raise InputError(f"The target language of {name} cannot be told. Give it, as in --to fr.")
    pairs = memory_pairs(None, source) if source else []
    return pairs[0].target if len(pairs) == 1 else NO_LANGUAGE


def _row(segment: Segment) -> Row:
    target = segment.target.plain if segment.target and segment.is_kept else ""
    return Row(segment.source.plain, target, segment.number)


def _sampled(items: Iterable[_Item]) -> tuple[list[_Item], int]:
    """Evenly spread, without ever holding more than twice the limit; and how many there were."""
    kept: list[_Item] = []
    step, total = 1, 0
    for total, item in enumerate(items, 1):
        if (total - 1) % step == 0:
            kept.append(item)
            if len(kept) == 2 * MOST_SEGMENTS:
                kept, step = kept[::2], 2 * step
    count = min(len(kept), MOST_SEGMENTS)
    return [kept[n * len(kept) // count] for n in range(count)], total


def _parsed(language: str | None) -> str | None:
    return parse_language(language) if language else None
