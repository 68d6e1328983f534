"""Counting the work in documents against the library's memories."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from assistant.model.analysis import Analysis, Weights
from assistant.model.difficulty_profile import Forecast
from assistant.model.document import LanguagePair
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.store.files import write_file
from assistant.store.library import Library
from assistant.store.weights import load_weights, save_weights
from assistant.workflow.job import Job

__all__ = [
    "Subject",
    "analyse",
    "check_sheet",
    "load_weights",
    "revision",
    "save_weights",
    "units_to_match",
    "write_sheet",
]


class Subject(NamedTuple):
    """All that an analysis needs of a job, so that another thread can make it."""

    name: str
    languages: LanguagePair
    memories: tuple[str, ...] | None
    segments: list[tuple[Text, Neighbours]]
    enclosed: Path | None = None
    archived: dict[int, int] | None = None  # by segment, its best score in the servers' archives

    @classmethod
    def of(cls, job: Job) -> "Subject":
        archived = {n: match.score for n, match in job.rulebook.quotations.archived.items()}
        segments = job.to_match()
        if job.assignment:  # only what was assigned counts
            segments, archived = list(compress(segments, job.assignment.bands)), {}
        return cls(job.name, job.languages, job.memories, segments, job.enclosed_folder, archived)


def analyse(
    subjects: Iterable[Subject], progress: Callable[[int, int], None]
) -> Iterator[Analysis]:
    """A segment that an earlier document of the same languages holds is a repetition too."""
    from assistant.memory import analysis  # NumPy is slow to load
    from assistant.workflow.packages.searching import matcher_for

    seen: dict[LanguagePair, set[str]] = defaultdict(set)
    with Library.open() as library:
        for name, languages, memories, segments, enclosed, archived in subjects:
            matcher = matcher_for(library, languages, memories, enclosed)
            yield analysis.analyse(name, segments, matcher, seen[languages], progress, archived)


def revision() -> int:
    """An analysis holds for as long as this and its job's memories stay the same."""
    with Library.open() as library:
        return library.revision()


def units_to_match(job: Job) -> int:
    """How many units its memories have in its languages."""
    from assistant.memory.routes import find_routes

    with Library.open() as library:
        kinds = {kind for kind, _ in find_routes(library, job.languages, job.memories)}
        own = sum(kind.units for kind in library.kinds() if kind.id in kinds)
    return own + (len(job.enclosed.contents.units) if job.enclosed else 0)


def check_sheet(path: Path) -> None:
    from assistant.formats.analysis_sheet import check_name

    check_name(path.name)


def write_sheet(
    path: Path, analyses: list[Analysis], weights: Weights, forecasts: list[Forecast]
) -> None:
    from assistant.formats.analysis_sheet import write_analyses

    write_file(path, write_analyses(path.name, analyses, weights, forecasts))
