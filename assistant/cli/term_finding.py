"""`terms find`."""

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import document_options, tell_left_out, termbases_option
from assistant.model.document import Chosen
from assistant.model.term import DEFAULT_TERMBASE, TermHit, TermStatus


@click.command()
@document_options
@termbases_option
def find(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    termbases: tuple[str, ...],
) -> None:
    """List the known terms in a document, in any inflection."""
    from assistant.workflow import lookups

    job = lookups.borrow_for_terms(file, source, target, termbases, lines=lines)
    tell_left_out(job)
    with progress_bar("Searching") as progress:
        found = lookups.terms(job, progress)
    records = [
        _record(segment.number, segment.source.plain, hit)
        for segment, hits in zip(job.segments, found, strict=True)
        for hit in hits
    ]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, ["segment", "text", "source", "target", "forbidden"])
    else:
        searched = ", ".join(f"“{name}”" for name in termbases or (DEFAULT_TERMBASE,))
        tell(f"{job.name} holds no known term of {searched}. Name another with --termbase.")


def _record(number: int, source: str, hit: TermHit) -> Record:
    text, first = hit.span.of(source), hit.senses[0]
    terms = [term for sense in hit.senses for term in sense.targets]
    allowed = [text] * first.stored.entry.do_not_translate
    allowed += [term.text for term in terms if term.status is not TermStatus.FORBIDDEN]
    return {
        "segment": number,
        "text": text,
        "source": first.term.text,
        "target": allowed[0] if allowed else None,
        "targets": list(dict.fromkeys(allowed)),
        "forbidden": [term.text for term in terms if term.status is TermStatus.FORBIDDEN],
        "start": hit.span.start,
        "end": hit.span.end,
        "termbase": first.stored.termbase,
    }
