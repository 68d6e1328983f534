"""`foreword difficulty`: which source words the engine will get wrong."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import (
    PATH,
    document_options,
    engine_option,
    json_option,
    memories_option,
    obtain,
    profile_option,
    tell_left_out,
    termbases_option,
)
from assistant.model.document import Chosen

if TYPE_CHECKING:
    from assistant.workflow.difficulty.difficulty import Marked, Scores
    from assistant.workflow.difficulty.studies import Study


@click.group()
def difficulty() -> None:
    """Mark difficult words, and train or judge the model that finds them."""


def _study_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        json_option,
        click.option(
            "--limit", type=click.IntRange(min=1), metavar="N", help="At most N sentences."
        ),
        memories_option,
        engine_option,
        click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr."),
        click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out."),
        click.argument("tables", metavar="[TABLE]...", nargs=-1, type=PATH),
    ):
        command = option(command)
    return command


@difficulty.command()
@_study_options
def train(as_json: bool, **chosen: Any) -> None:
    """Learn from the library's memories, or from tables or projects.

    In a table, the columns mt, postedit and source_tags stand in for the engine's draft, the
    target and the labels. The result is kept only if it beats the shipped model on a part of the
    sentences that was held out.
    """
    from assistant.workflow.difficulty import difficulty as work

    study = _study(**chosen)
    with progress_bar("Learning") as progress:
        lessons = work.train(study, progress)
    models = [
        {
            "view": lesson.view,
            "verdict": lesson.verdict,
            "held_out": lesson.own and _rounded(lesson.own),
            "shipped": lesson.shipped and _rounded(lesson.shipped),
        }
        for lesson in lessons
    ]
    if as_json:
        run = {"from": study.languages.source, "to": study.languages.target}
        run["engine"] = work.FOREIGN_ENGINE if study.is_foreign else study.engine
        counts = {"sentences": len(study.examples), "skipped": study.skipped}
        is_kept = any(lesson.verdict is work.Verdict.KEPT for lesson in lessons)
        print_json([{**run, **counts, "kept": is_kept, "models": models}])
        return
    rows = [
        {
            "given": "no draft" if lesson.view is work.View.SOURCE else "a draft",
            "macro f": lesson.own and round(lesson.own.macro_f, 3),
            "shipped": lesson.shipped and round(lesson.shipped.macro_f, 3),
            "result": lesson.verdict,
        }
        for lesson in lessons
    ]
    tell(f"Learned from {len(study.examples):,} sentences. Scores are on those held out.")
    print_table(rows, ["given", "macro f", "shipped", "result"])


@difficulty.command()
@_study_options
def evaluate(as_json: bool, **chosen: Any) -> None:
    """Score the model in use on tables or projects, or on the library's memories.

    Scores on sentences that it was trained on flatter it.
    """
    from assistant.workflow.difficulty import difficulty as work

    study = _study(**chosen)
    with progress_bar("Scoring") as progress:
        found = work.evaluate(study, progress)
    records = [{"units": units, **_rounded(scores)} for units, scores in found.items()]
    if as_json:
        print_json(records)
    else:
        rows = [{name.replace("_", " "): value for name, value in r.items()} for r in records]
        print_table(rows, ["units", "size", "macro f", "mcc", "calibration error"])


@difficulty.command()
@document_options
@engine_option
@memories_option
@termbases_option
@profile_option
def mark(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    engine: str | None,
    memories: tuple[str, ...],
    termbases: tuple[str, ...],
    profile: str | None,
) -> None:
    """Give each source word its risk. A table's mt column stands in for the draft."""
    from assistant.workflow import batch
    from assistant.workflow.difficulty import difficulty as work
    from assistant.workflow.difficulty import studies as difficulty_studies

    job, rows = difficulty_studies.borrow(file, source, target, lines=lines)
    tell_left_out(job)
    batch.choose_resources(job, profile, memories, termbases)
    model = batch.choose_engine(job, engine, is_needed=False)
    if model and (engine or not any(row.mt for row in rows)):
        job.draft_with(obtain(model, job.languages, engine), job.typography)
    with progress_bar("Reading") as progress:
        found = work.mark(job, rows, progress)
    describe = _words if as_json else _listed
    records = [
        {"segment": s.number, "source": s.source.plain, "words": describe(s.source.plain, marked)}
        for s, marked in zip(job.segments, found, strict=True)
    ]
    if not records:
        tell(f"{job.name} has no text to translate.")
    elif as_json:
        print_json(records)
    else:
        print_table(records, ["segment", "source", "words"])


def _study(
    tables: tuple[Path, ...],
    source: str | None,
    target: str | None,
    engine: str | None,
    memories: tuple[str, ...],
    limit: int | None,
) -> "Study":
    from assistant.workflow.difficulty import difficulty as work
    from assistant.workflow.difficulty import studies as studies

    if tables and memories:
        raise click.UsageError("Name tables or memories to learn from, not both.")
    if tables:
        study = work.bounded(studies.of_files(tables, source, target, engine), limit)
    else:
        study = studies.of_library(source, target, engine, memories, limit)
    if study.skipped:
        tell(f"Left out {study.skipped:,} that are incomplete, very uneven or very long.")
    model = work.missing_model(study.engine, study.languages)
    if model and (engine or not study.is_foreign):
        return replace(study, engine=obtain(model, study.languages, engine))
    return study


def _rounded(scores: "Scores") -> Record:
    return {name: round(value, 3) for name, value in scores._asdict().items()}


def _listed(source: str, marked: "Marked") -> list[str]:
    return [f"{risk.span.of(source)} ({risk.level:.0%}): {risk.reason}" for risk in marked.shown]


def _words(source: str, marked: "Marked") -> list[Record]:
    return [
        {
            "text": risk.span.of(source),
            "start": risk.span.start,
            "end": risk.span.end,
            "risk": risk.level,
            "difficult": (is_difficult := risk.level >= marked.threshold),
            "reason": risk.reason if is_difficult else None,
        }
        for risk in marked.risks
    ]
