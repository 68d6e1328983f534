"""Where the translator has split or merged segments, the new version is cut in the same places."""

from contextlib import closing, suppress
from dataclasses import replace

from assistant.model.comparison import Comparison, Kind, Pairing
from assistant.model.errors import InputError
from assistant.workflow import opening
from assistant.workflow.job import Job
from assistant.workflow.reading import Part, Reading
from assistant.workflow.reshaping import Reshaper


def cut_alike(comparison: Comparison, reading: Reading) -> Reading | None:
    """None if it is so already."""
    due = [
        pairing
        for pairing in reversed(comparison.pairings)
        if pairing.kind in (Kind.SAME, Kind.MOVED) and not pairing.is_departure
        if len(pairing.old) > 1 or len(pairing.new) > 1
    ]
    if not due:
        return None
    with closing(opening.borrow_read(reading)) as job:
        reshaper = Reshaper(job)
        for pairing in due:
            with suppress(InputError):  # as when the author has made two paragraphs of one
                _recut(job, reshaper, comparison, pairing)
        parts = (
            Part(part.document, job.segments[file.numbers.start - 1 : file.numbers.stop - 1])
            for part, file in zip(reading.parts, job.files, strict=True)
        )
        return replace(reading, parts=tuple(parts))


def _recut(job: Job, reshaper: Reshaper, comparison: Comparison, pairing: Pairing) -> None:
    first = pairing.new.start + 1
    for _ in pairing.new[1:]:
        job.record(reshaper.merge(first))
    for number, index in enumerate(pairing.old[:-1], first):
        length = len("".join(comparison.old.segments[index].source.plain.split()))
        plain = job.segment(number).source.plain
        letters = [offset for offset, letter in enumerate(plain) if not letter.isspace()]
        job.record(reshaper.split(number, next(iter(letters[length:]), 0)))
