"""The `analyse` command."""

from collections.abc import Iterator
from pathlib import Path

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.lifting import ask_archives
from assistant.cli.options import (
    PATH,
    confidential_option,
    json_option,
    refuse_overwriting,
    tell_left_out,
)
from assistant.model.analysis import FULL_WEIGHT, Analysis, Band, Weights, with_total
from assistant.model.difficulty_profile import PACES, Factor, Forecast
from assistant.model.errors import InputError


@click.command()
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE…")
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr.")
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@click.option("--weight", "asked", multiple=True, metavar="BAND=N", help="For this run: 95-99=30.")
@click.option("--factor", "scored", multiple=True, metavar="NAME=N", help="Score it: overlap=-1.")
@click.option(
    "--pace", type=click.IntRange(PACES[0], PACES[-1]), help="Your words an hour with no drafts."
)
@click.option("-o", "--output", type=PATH, help="Write a spreadsheet: .xlsx, .csv or .tsv.")
@confidential_option
@json_option
def analyse(
    files: tuple[Path, ...],
    source: str | None,
    target: str | None,
    lines: bool,
    asked: tuple[str, ...],
    scored: tuple[str, ...],
    pace: int | None,
    output: Path | None,
    confidential: bool,
    as_json: bool,
) -> None:
    """Count words by match band, weigh them, and profile the difficulty."""
    from assistant.workflow import analysis, batch, opening
    from assistant.workflow.difficulty import profile as difficulty_profile
    from assistant.workflow.effort import pace as effort_pace

    refuse_overwriting(output, *files)
    if output:
        analysis.check_sheet(output)
    weights = {**analysis.load_weights(), **dict(map(_weight, asked))}
    scores = dict(map(_score, scored))
    profiles = []

    def subject(file: Path) -> analysis.Subject:
        job = opening.borrow(file, source, target, lines=lines)
        tell_left_out(job)
        batch.restrict(job, confidential=confidential, forbids_mt=False)
        ask_archives(job)
        stored = difficulty_profile.Judgement.of(job)
        judgement = difficulty_profile.Judgement({**stored.scores, **scores}, pace or stored.pace)
        measured = difficulty_profile.profile(difficulty_profile.Specimen.of(job))
        profiles.append((judgement, measured, effort_pace.measured_paces(job)))
        return analysis.Subject.of(job)

    with progress_bar("Analysing") as progress:
        analyses = list(analysis.analyse(map(subject, files), progress))
    forecasts = [
        judgement.forecast(one.document, measured, one.weighted(weights), paces)
        for one, (judgement, measured, paces) in zip(analyses, profiles, strict=True)
    ]
    if output:
        analysis.write_sheet(output, analyses, weights, forecasts)
        tell(f"Wrote {output}.")
    if as_json:
        pairs = zip(analyses, forecasts, strict=True)
        print_json({**_record(one, weights), "difficulty": _profile(f)} for one, f in pairs)
        return
    tables = [list(_rows(analyses, weights)), list(map(_summary, forecasts))]
    if len(forecasts) == 1:
        tables.append(list(_factors(forecasts[0])))
    for rows in tables:
        print_table(rows, list(rows[0]))
        click.echo()


def _score(scored: str) -> tuple[Factor, int]:
    name, _, score = scored.lower().replace("−", "-").partition("=")
    if name not in list(Factor) or score not in ("-1", "0", "1", "+1"):
        raise InputError(
            f"“{scored}” is not a score. Give a factor ({', '.join(Factor)}) and -1, 0 or +1, "
            "as in overlap=-1."
        )
    return Factor(name), int(score)


def _weight(asked: str) -> tuple[Band, int]:
    band, _, weight = asked.lower().removesuffix("%").partition("=")
    if band not in list(Band) or weight not in map(str, range(FULL_WEIGHT + 1)):
        raise InputError(
            f"“{asked}” is not a weight. Give a band ({', '.join(Band)}) and a whole number "
            f"from 0 to {FULL_WEIGHT}, as in 95-99=30."
        )
    return Band(band), int(weight)


def _record(analysis: Analysis, weights: Weights) -> Record:
    bands = {
        band: {"segments": analysis.segments[band], "words": analysis.words[band], "weight": weight}
        for band, weight in weights.items()
    }
    return {
        "document": analysis.document,
        "segments": analysis.segments.total(),
        "words": analysis.words.total(),
        "weighted": analysis.weighted(weights),
        "bands": bands,
    }


def _rows(analyses: list[Analysis], weights: Weights) -> Iterator[Record]:
    for analysis in with_total(analyses):
        yield {
            "document": analysis.document,
            **{band.value: analysis.words[band] for band in Band},
            "words": analysis.words.total(),
            "weighted": round(analysis.weighted(weights)),
        }


def _profile(forecast: Forecast) -> Record:
    profile = forecast.profile
    factors = {
        rating.factor: {
            "score": rating.score,
            "basis": rating.basis,
            "count": rating.count,
            "rate": rating.rate,
            "usual": rating.usual,
            "examples": [case._asdict() for case in rating.examples],
        }
        for rating in profile.ratings
    }
    return {
        "factors": factors,
        "total": profile.total,
        "edit_rate": profile.edit_rate,
        "from_drafts": profile.is_from_drafts,
        "hours": forecast.hours,
        "measured_pace": forecast.measured and forecast.measured._asdict(),
    }


def _summary(forecast: Forecast) -> Record:
    name, profile, hours, pace = forecast
    basis = "the drafts" if profile.is_from_drafts else "the source"
    rate = "no engine" if profile.edit_rate is None else f"{profile.edit_rate:.0%}, from {basis}"
    return {
        "document": name,
        "difficulty": f"{profile.total:+}, from {profile.judged} of the 10 factors",
        "predicted edit rate": rate,
        "hours to expect": round(hours, 1),
        "from": f"your last {pace.segments:,} segments" if pace else "a rule of thumb",
    }


def _factors(forecast: Forecast) -> Iterator[Record]:
    for rating in forecast.profile.ratings:
        yield {
            "factor": rating.factor,
            "score": f"{rating.score:+}" if rating.score else rating.score,
            "basis": rating.basis,
            "in 1,000 words": rating.rate,
            "usual": "{} to {}".format(*rating.usual) if rating.usual else None,
            "examples": [f"{number}: {text}" for number, text in rating.examples],
        }
