"""`terms extract` and `terms rejected`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import PATH, json_option, refuse_overwriting
from assistant.model.errors import InputError
from assistant.model.extraction import TermCandidate
from assistant.model.memory import Problem

if TYPE_CHECKING:
    from assistant.workflow.extraction.sources import Corpus

_CONTEXTS = 3


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--memory", metavar="NAME", help="Extract from it, or translate FILE's from it.")
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr.")
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@click.option("--limit", type=click.IntRange(min=1), help="How many candidates; 2000 if left out.")
@click.option("-o", "--output", type=PATH, help="Write a sheet that `terms import` reads.")
@json_option
def extract(
    file: Path | None,
    memory: str | None,
    source: str | None,
    target: str | None,
    lines: bool,
    limit: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """List the likely terms of a document or a memory, with their translations."""
    from assistant.workflow.extraction import extraction

    refuse_overwriting(output, file)
    if output:
        extraction.check_writable(output.name)
    corpus = _corpus(file, memory, source, target, lines)
    with progress_bar("Extracting") as progress:
        found = extraction.extract(corpus, limit, progress)
    if found.read < found.total:
        tell(f"Read {found.read:,} of {found.total:,} segments, evenly spread.")
    if output:
        extraction.write_sheet(output, found)
        tell(f"Wrote {len(found.candidates):,} candidates to {output}.")
    if as_json:
        print_json(map(_record, found.candidates))
    elif not found.candidates:
        tell(f"{found.name} holds no new term candidate.")
    elif not output:
        columns = ["source", "abbreviation", "target", "occurrences"]
        print_table(map(_record, found.candidates), columns)


@click.command()
@click.option("--from", "language", metavar="LANGUAGE", required=True, help="As in en.")
@click.option("--restore", metavar="PHRASE", multiple=True, help="Bring it back. May be repeated.")
@json_option
def rejected(language: str, restore: tuple[str, ...], as_json: bool) -> None:
    """List the candidates that were rejected, or bring some back."""
    from assistant.workflow.extraction import review as review

    if unknown := sorted({*restore} - {*review.rejected(language)}):
        raise InputError(f"“{unknown[0]}” is not among the rejected candidates.")
    review.bring_back(language, list(restore))
    records = [{"source": phrase} for phrase in review.rejected(language)]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, ["source"])
    else:
        tell("No candidate is rejected.")


def _corpus(
    file: Path | None, memory: str | None, source: str | None, target: str | None, lines: bool
) -> "Corpus":
    from assistant.workflow.extraction import sources as sources
    from assistant.workflow.profiles import known_memories

    memories = known_memories((memory,)) if memory else None
    if file:
        problems: list[Problem] = []
        corpus = sources.of_file(file, source, target, lines=lines, report=problems.append)
        if skipped := [problem for problem in problems if problem.is_skipped]:
            place, message, *_ = skipped[0]
            tell(f"{file.name}: units left out: {len(skipped):,}. The first is {place}: {message}")
        return corpus._replace(memories=memories or corpus.memories)
    if not memories:
        raise InputError("Name a file to extract terms from, or a memory with --memory.")
    pairs = sources.memory_pairs(memories[0], source, target)
    return sources.of_memory(memories[0], sources.only_pair(pairs, f"The memory “{memories[0]}”"))


def _record(candidate: TermCandidate) -> Record:
    return {
        "source": candidate.source,
        "target": candidate.target,
        "targets": [rendering.text for rendering in candidate.renderings],
        "occurrences": candidate.occurrences,
        "variants": list(candidate.variants),
        "abbreviation": candidate.abbreviation or None,
        "target_abbreviation": candidate.target_abbreviation or None,
        "contexts": [
            {"segment": segment, "source": source.text, "target": target.text or None}
            for source, target, segment in candidate.examples[:_CONTEXTS]
        ],
    }
