"""`spelling`: misspelt words in a translation, the dictionaries and the personal list."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell
from assistant.model.document import Chosen


@click.group()
def spelling() -> None:
    """Check spelling, and manage dictionaries and the personal list."""


@spelling.command()
@options.document_options
def check(file: Chosen, source: str | None, target: str | None, lines: bool, as_json: bool) -> None:
    """List the misspelt words in the translations of a project or a bilingual file."""
    from assistant.workflow import opening
    from assistant.workflow.spelling import mistakes

    found = mistakes(opening.borrow(file, source, target, lines=lines))
    records = [mistake._asdict() for mistake in found]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, ["word", "segments", "suggestions"])
    else:
        tell("No word is misspelt.")


@spelling.command("list")
@options.json_option
def list_dictionaries(as_json: bool) -> None:
    """List the dictionaries: those added, the system's and the bundled ones."""
    from assistant.workflow.spelling import all_dictionaries

    records = [each._asdict() | {"path": str(each.path)} for each in all_dictionaries()]
    if as_json:
        print_json(records)
    else:
        print_table(records, ["language", "name", "provider"])


@spelling.command()
@click.argument("file", type=options.PATH)
@click.option("--language", metavar="LANGUAGE", help="If the dictionary's name does not say it.")
def add(file: Path, language: str | None) -> None:
    """Add a Hunspell dictionary: its .dic file, or an .oxt, .xpi or .zip file."""
    from assistant.workflow.spelling import add_dictionary

    added = add_dictionary(file, language)
    tell(f"Added the dictionary {added.name}, for {added.language}.")


@spelling.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a dictionary that was added."""
    from assistant.workflow.spelling import dictionary_named, remove_dictionary

    remove_dictionary(dictionary_named(name))


@spelling.command()
@click.argument("language")
@click.option("--add", "added", metavar="WORD", multiple=True, help="May be repeated.")
@click.option("--remove", "removed", metavar="WORD", multiple=True, help="May be repeated.")
def words(language: str, added: tuple[str, ...], removed: tuple[str, ...]) -> None:
    """Print or change the personal list of a language."""
    from assistant.workflow import spelling as lists

    language = lists.parse_language(language)
    if removed:
        lists.remove_words(language, removed)
    if added:
        lists.add_words(language, added)
    if not (added or removed):
        print_table([{"word": word} for word in lists.personal_words(language)], ["word"])
