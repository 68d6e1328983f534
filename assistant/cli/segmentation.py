"""`segmentation`: the user's abbreviations, and rules from an SRX file."""

from dataclasses import replace
from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell
from assistant.model.errors import InputError

_language_option = click.option(
    "--from", "language", metavar="LANGUAGE", required=True, help="The source language, as in en."
)
_words_argument = click.argument("words", metavar="ABBREVIATION...", nargs=-1, required=True)


@click.group()
def segmentation() -> None:
    """Say where sentences end. Projects that exist keep their segments."""


@segmentation.command("list")
@options.json_option
def list_rules(as_json: bool) -> None:
    """List your abbreviations and the SRX file in use."""
    from assistant.workflow.segmentation import current

    chosen = current()
    records = [{"kind": "srx", "language": None, "value": chosen.srx.name}] if chosen.srx else []
    records += [
        {"kind": "abbreviation", "language": language, "value": word}
        for language, words in chosen.abbreviations.items()
        for word in words
    ]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, ["kind", "language", "value"])
    else:
        tell("Foreword’s own rules are in use, with no abbreviation of yours.")


@segmentation.command()
@_words_argument
@_language_option
def add(words: tuple[str, ...], language: str) -> None:
    """Add abbreviations, after which no sentence ends."""
    from assistant.workflow.segmentation import current, save

    chosen = current()
    save(chosen.with_abbreviations(language, [*chosen.listed(language), *words]))
    tell("Added. Documents opened from now on are split accordingly.")


@segmentation.command()
@_words_argument
@_language_option
def remove(words: tuple[str, ...], language: str) -> None:
    """Remove abbreviations that you added."""
    from assistant.workflow.segmentation import abbreviation, current, save

    chosen, unwanted = current(), set(map(abbreviation, words))
    if unknown := unwanted.difference(chosen.listed(language)):
        raise InputError(f"“{min(unknown)}” is not among your abbreviations for {language}.")
    save(chosen.with_abbreviations(language, set(chosen.listed(language)) - unwanted))
    tell("Removed.")


@segmentation.command()
@click.argument("file", type=options.PATH)
def load(file: Path) -> None:
    """Split by the rules of an SRX file, in the languages that it covers."""
    from assistant.workflow.segmentation import current, read_srx, save

    srx, count = read_srx(file)
    save(replace(current(is_mending=True), srx=srx))
    tell(f"Loaded {count:,} {'rule' if count == 1 else 'rules'} from {file.name}.")


@segmentation.command()
def unload() -> None:
    """Go back to Foreword's own rules. Your abbreviations stay."""
    from assistant.workflow.segmentation import current, save

    save(replace(current(is_mending=True), srx=None))
    tell("Foreword’s own rules are in use.")
