"""The record of effort as a table for a mixed-effects analysis, and its charts as a picture."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from assistant.formats.effort_chart import Legend as Legend
from assistant.formats.effort_chart import effort_chart as effort_chart
from assistant.formats.svg import Inks as Inks
from assistant.formats.tables.writing import write_rows
from assistant.model.effort import Asking, EffortReport, Heading, Texts, Work
from assistant.model.errors import InputError
from assistant.store.effort import EffortFile
from assistant.store.files import replacing, write_file
from assistant.workflow.effort.recording import wait_for_entries
from assistant.workflow.job import Job

# Fixed, rather than by thirds, so that several people's tables can be put together.
_SHORT, _MEDIUM = 15, 30  # the most words


def write_table(job: Job | None, path: Path) -> None:
    """A row for each confirmed segment. Only one project's table has the texts."""
    wait_for_entries()
    rows = _rows(job) if EffortFile.exists() else iter(())
    if not (first := next(rows, None)):
        raise InputError("No confirmed segment has been recorded.")
    table = [list(first), *([_cell(value) for value in row.values()] for row in (first, *rows))]
    with replacing(path) as scratch, scratch.open("wb") as output:
        write_rows(output, "effort.csv", table, "", ())


def write_chart(report: EffortReport, legend: Legend, path: Path) -> None:
    write_file(path, effort_chart(report, legend, Inks()))


def _rows(job: Job | None) -> Iterator[dict[str, object]]:
    with EffortFile.open() as file:
        for id, (heading, asking) in file.headings(job.identity if job else None).items():
            works = sorted(file.standing(id), key=lambda work: work.confirmed or 0)
            texts = file.texts(id, (work.key for work in works)) if job else {}
            for order, work in enumerate(works, 1):
                row = _row(heading, asking, order, work)
                if job and not job.sharing.confidential:
                    source, draft, _, final = texts.get(work.key, Texts("", None))
                    row |= {"source": source, "draft": draft, "final": final}
                yield row


def _row(heading: Heading, asking: Asking, order: int, work: Work) -> dict[str, object]:
    """Ids start with a letter, or a spreadsheet would take some for numbers."""
    seconds, keys, clicks, breaks = work.spent
    project = f"p{heading.project[:8]}"
    confirmed = datetime.fromtimestamp(work.confirmed or 0, UTC)
    return {
        "subject": heading.subject,
        "project": project,
        "document": heading.document or project,
        "languages": heading.languages,
        "sentence": f"s{work.sentence}" if work.sentence else f"{project}-{work.key}",
        "order": order,
        "confirmed": confirmed.isoformat(timespec="seconds"),
        "condition": "adaptive" if work.adapts else "static",
        "origin": work.origin,
        "engine": work.engine,
        "source_words": work.words,
        "length_bin": ("short", "medium", "long")[(work.words > _SHORT) + (work.words > _MEDIUM)],
        "final_characters": work.characters,
        "final_tokens": work.tokens,
        "seconds": seconds,
        "ms_per_character": 1000 * seconds / max(work.characters, 1),
        "keys": keys,
        "clicks": clicks,
        "breaks": breaks,
        "hter": work.hter,
        "hbleu": work.bleu,
        "edits": work.edits,
        "free_edits": work.free_edits,
        "static_edits": work.static_edits,
        "project_answers": asking.answers,
        "project_question_seconds": asking.spent.seconds,
        "project_question_keys": asking.spent.keys,
    }


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)
