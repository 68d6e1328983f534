"""`terms add` and `terms search`: single entries."""

from itertools import islice
from typing import Any

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, tell
from assistant.cli.holdings import show
from assistant.model.term import DEFAULT_TERMBASE, Entry, StoredEntry, Term, TermStatus

termbase_option = click.option(
    "--termbase", metavar="NAME", default=DEFAULT_TERMBASE, show_default=True
)


@click.command()
@click.argument("term")
@click.argument("translations", metavar="[TRANSLATION]...", nargs=-1)
@click.option("--from", "source", metavar="LANGUAGE", required=True)
@click.option("--to", "target", metavar="LANGUAGE")
@termbase_option
@click.option("--admitted", metavar="TRANSLATION", multiple=True, help="May be repeated.")
@click.option("--forbidden", metavar="TRANSLATION", multiple=True, help="May be repeated.")
@click.option("--do-not-translate", is_flag=True)
@click.option("--case-sensitive", is_flag=True)
@click.option("--part-of-speech", "--pos", default="")
@click.option("--gender", default="", help="Of the preferred translation.")
@click.option("--context", default="", help="A sentence with the term.")
@click.option("--domain", default="")
@click.option("--definition", default="")
@click.option("--reference", default="", help="The entry's source.")
@click.option("--note", default="")
@options.json_option
def add(
    term: str, source: str, target: str | None, termbase: str, as_json: bool, **of: Any
) -> None:
    """Add an entry: a term in its dictionary form, with its preferred translations."""
    from assistant.workflow.termbases import add_entries, spelled_name, tidied

    ranks = zip(TermStatus, (of["translations"], of["admitted"], of["forbidden"]), strict=True)
    translations = [(text, status) for status, texts in ranks for text in texts]
    if translations and not target:
        raise click.UsageError("Give the language of the translations, as in --to fr.")
    shared = {name: of[name] for name in ("case_sensitive", "part_of_speech")}
    terms = [Term(source, term, context=of["context"], **shared)]
    for text, status in translations:
        gender = of["gender"] if status is TermStatus.PREFERRED else ""
        terms.append(Term(target or "", text, status, gender=gender, **shared))
    if not all(each.text.strip() for each in terms):
        raise click.UsageError("A term cannot be empty.")
    details = (
        of[name] for name in ("do_not_translate", "domain", "definition", "reference", "note")
    )
    added, known = add_entries(termbase, [tidied(Entry(tuple(terms), *details))])
    show([{"termbase": spelled_name(termbase), "added": added, "known": known}], as_json)


@click.command()
@click.argument("phrase", default="")
@termbase_option
@click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True)
@options.json_option
def search(phrase: str, termbase: str, limit: int, as_json: bool) -> None:
    """List the entries, or those with PHRASE in one of their terms."""
    from assistant.workflow.termbases import entry_ids, known_termbases, read_entries

    [name] = known_termbases([termbase])
    ids = list(islice(entry_ids(name, phrase), limit + 1))
    found = read_entries(ids[:limit])
    if as_json:
        print_json(map(_record, found))
    else:
        rows = ({**_record(each), "terms": [*map(_line, each.entry.terms)]} for each in found)
        print_table(rows, ("id", "terms", "domain", "definition"))
    if len(ids) > limit:
        tell(f"These are the first {limit:,}. Raise --limit for more.")


def _record(stored: StoredEntry) -> Record:
    terms = [term._asdict() for term in stored.entry.terms]
    return {"id": stored.id, "termbase": stored.termbase, **stored.entry._asdict(), "terms": terms}


def _line(term: Term) -> str:
    status = "" if term.status is TermStatus.PREFERRED else f" ({term.status})"
    return f"{term.language}: {term.text}{status}"
