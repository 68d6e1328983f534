"""`learned`: what corrections have taught, and overruling it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli import options
from assistant.cli.console import Record, progress_bar, tell
from assistant.cli.holdings import language_options, show
from assistant.cli.term_entries import termbase_option
from assistant.model.errors import InputError

if TYPE_CHECKING:
    from assistant.model.learning import Rule
    from assistant.workflow.job import Job
    from assistant.workflow.learning.learned import Source

_Found = list[tuple["Source", "Rule"]]


@click.group()
def learned() -> None:
    """List, edit, drop and promote the rules learned from corrections."""


def _scoped(command: Callable[..., None]) -> Any:
    """Gives the command `sources`, in the place of these options."""

    @click.option("--project", type=options.PATH, help="The rules that this project follows.")
    @click.option("--memory", metavar="NAME", help="Only those learned with this memory.")
    @language_options
    @wraps(command)
    def run(project: Path | None, memory: str | None, **rest: Any) -> None:
        from assistant.workflow.learning.learned import Source, matching_sources

        narrowing = memory, rest.pop("source"), rest.pop("target")
        if not project:
            return command(sources=matching_sources(*narrowing), **rest)
        if any(narrowing):
            raise click.UsageError("A project has its own memories and languages.")
        with closing(_open(project)) as job:
            return command(sources=[Source.of(job)], **rest)

    return run


def _naming(command: Callable[..., None]) -> Any:
    said = click.option("--rule", "said", metavar="TRANSLATION", help="If the phrase has several.")
    return click.argument("phrase")(said(command))


@learned.command("list")
@click.argument("text", default="")
@click.option("--limit", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--dropped", is_flag=True, help="List the rules that were dropped.")
@options.json_option
@_scoped
def list_rules(
    sources: list["Source"], text: str, limit: int, dropped: bool, as_json: bool
) -> None:
    """List the rules, or those that hold a text. The most often corrected come first."""
    from assistant.workflow.learning import learned

    found = [
        (source, rule)
        for source in sources
        for rule in (
            learned.dropped(source, text) if dropped else learned.rules(source, text, limit)
        )
    ]
    records: list[Record] = [
        {
            "source": rule.source,
            "draft": rule.drafted,
            "target": rule.target,
            "count": rule.count,
            "confident": rule.is_confident,
            "edited": rule.is_edited,
            "languages": " ".join(source.languages),
            "memory": source.scope.memory,
        }
        for source, rule in sorted(found, key=lambda pair: -pair[1].count)[:limit]
    ]
    if records:
        show(records, as_json)
    tell(f"Rules: {len(records):,}.")


@learned.command()
@_naming
@options.json_option
@_scoped
def evidence(sources: list["Source"], phrase: str, said: str | None, as_json: bool) -> None:
    """List the latest segments in which a phrase was corrected."""
    from assistant.workflow.learning.learned import evidence

    records: list[Record] = [
        {
            "source": e.source.text,
            "draft": e.draft.text,
            "target": e.final.text,
            "drawn": e.is_drawn,
        }
        for source, rule in _find(sources, phrase, said, is_one=False)
        for e in evidence(source, rule)
    ]
    show(records, as_json, ("source", "draft", "target"))


@learned.command()
@_naming
@click.argument("translation")
@_scoped
def edit(sources: list["Source"], phrase: str, said: str | None, translation: str) -> None:
    """Give a rule another translation. Write a gap as three dots."""
    from assistant.workflow.learning.learned import edit

    for source, rule in _find(sources, phrase, said):
        edit(source, rule, translation)
    tell(f"Drafts will have “{translation}” for “{phrase}”.")


@learned.command()
@_naming
@_scoped
def drop(sources: list["Source"], phrase: str, said: str | None) -> None:
    """Drop a rule. The same correction does not bring it back; `restore` does."""
    from assistant.workflow.learning.learned import drop

    for source, rule in _find(sources, phrase, said):
        drop(source, rule)
    tell(f"Dropped the rule for “{phrase}”.")


@learned.command()
@_naming
@_scoped
def restore(sources: list["Source"], phrase: str, said: str | None) -> None:
    """Put an edited or dropped rule back as it was learned."""
    from assistant.workflow.learning.learned import restore

    for source, rule in _find(sources, phrase, said, is_overruled=True):
        restore(source, rule)
    tell(f"The rule for “{phrase}” is as it was learned.")


@learned.command()
@_naming
@termbase_option
@_scoped
def promote(sources: list["Source"], phrase: str, said: str | None, termbase: str) -> None:
    """Make a rule a term, which every project that reads the termbase obeys."""
    from assistant.workflow.learning.learned import as_term, promote

    source, rule = _find(sources, phrase, said)[0]
    promote(source, *(term := as_term(source, rule)), termbase)
    tell("“{}” is a term, with “{}” as its preferred translation.".format(*term))


@learned.command()
@click.argument("projects", metavar="PROJECT...", nargs=-1, required=True, type=options.PATH)
@options.json_option
def learn(projects: tuple[Path, ...], as_json: bool) -> None:
    """Learn from what was confirmed in projects, and unlearn what was undone there."""
    from assistant.workflow.learning.batch import learn

    records: list[Record] = []
    for path in projects:
        with closing(_open(path)) as job, progress_bar(f"Learning from {path.name}") as progress:
            done = learn(job, progress)
        asked = [question.source for question in done.questions]
        records.append({"project": str(path), **done._asdict(), "questions": asked})
    show(records, as_json)


@learned.command()
@click.argument("state", type=click.Choice(["on", "off"]))
@click.argument("project", type=options.PATH)
def switch(state: str, project: Path) -> None:
    """Say whether a project's drafts learn, and whether it teaches."""
    with closing(_open(project, to_change=True)) as job:
        job.share(replace(job.sharing, adapts=state == "on"))
    tell(f"Learning is {state} in {project.name}.")


def _open(project: Path, *, to_change: bool = False) -> "Job":
    from assistant.workflow import opening

    if not opening.is_project(project):
        raise InputError(f"{project.name} is not a project. Name a .foreword file.")
    if to_change:
        return opening.open_project(project)
    job = opening.borrow(project, None, None)
    job.path = project  # a confidential one's lessons lie beside it
    return job


def _find(
    sources: list["Source"],
    phrase: str,
    said: str | None,
    *,
    is_one: bool = True,
    is_overruled: bool = False,
) -> _Found:
    """One rule may have been learned with several memories."""
    from assistant.workflow.learning.learned import named

    found = [
        (s, rule) for s in sources for rule in named(s, phrase, said, is_overruled=is_overruled)
    ]
    if not found:
        kind = "edited or dropped rule" if is_overruled else "rule"
        raise InputError(f"There is no such {kind} for “{phrase}”. `learned list` shows the rules.")
    if is_one and len({(source.languages, rule.id) for source, rule in found}) > 1:
        targets = ", ".join(dict.fromkeys(f"“{rule.target}”" for _, rule in found))
        raise InputError(f"“{phrase}” has several rules: {targets}. Choose with --rule or --to.")
    return found
