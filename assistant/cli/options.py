"""Arguments and steps that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.console import progress_bar, tell
from assistant.model.document import Chosen, LanguagePair
from assistant.model.errors import EngineError, InputError

if TYPE_CHECKING:
    from assistant.workflow.downloads import Download, Model
    from assistant.workflow.job import Job

PATH = click.Path(path_type=Path, readable=False)  # the workflow words the errors

confidential_option = click.option(
    "--confidential", is_flag=True, help="Ask no archive, and refuse any outside engine."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
engine_option = click.option(
    "--engine",
    metavar="NAME",
    help="A model, a remote engine (text then goes to it), copy, pseudo or none.",
)
memories_option = click.option(
    "--memory", "memories", metavar="NAME", multiple=True, help="Use this memory. May be repeated."
)
termbases_option = click.option(
    "--termbase",
    "termbases",
    metavar="NAME",
    multiple=True,
    help="Use this termbase. May be repeated.",
)
profile_option = click.option("--profile", metavar="NAME", help="A client's or section's settings.")


def document_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        json_option,
        click.option("--lines", is_flag=True, help="A text file holds one segment a line."),
        click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr."),
        click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out."),
        click.argument("file", type=PATH, nargs=-1, required=True, callback=_one_or_several),
    ):
        command = option(command)
    return command


def _one_or_several(context: click.Context, _: click.Parameter, paths: tuple[Path, ...]) -> Chosen:
    return paths if len(paths) > 1 else paths[0]


def refuse_overwriting(output: Path | None, *inputs: Chosen | None) -> None:
    groups = ([chosen] if isinstance(chosen, Path) else chosen or () for chosen in inputs)
    for path in (path for group in groups for path in group):
        if output and output.exists() and path.exists() and output.samefile(path):
            raise InputError(f"{output} is an input of this command. Choose another name.")


def tell_left_out(job: "Job") -> None:
    for notice in job.heading.left_out:
        tell(notice.message)


def get_engine_ready(job: "Job", name: str | None) -> None:
    from assistant.workflow import batch, preferences
    from assistant.workflow.engines import consent

    if model := batch.choose_engine(job, name):
        job.draft_with(obtain(model, job.languages, name), job.typography)
    if preferences.find_model(job.engine):
        tell(f"Drafting with {job.engine}, on this computer.")
    if (remote := consent.remote_of(job.engine)) and not remote.inside:
        tell(f"Text goes to {remote.name} ({remote.host}), outside your organization.")


def obtain(model: "Model", languages: LanguagePair, asked: str | None) -> str:
    """Installs it, or else the next best unless it was asked for by name. Returns which."""
    from assistant.workflow.downloads import Choices

    choices = Choices(model, languages, is_named=bool(asked))
    while not choices.model.is_installed:
        try:
            install(choices.model, None)
        except EngineError as error:
            tell(choices.go_on(error))
    return choices.model.name


def install(model: "Download", folder: Path | None) -> None:
    from assistant.workflow import downloads

    if not folder:
        size = f" ({model.megabytes} MB)" if model.megabytes else ""
        tell(f"Downloading {model.name}{size}. This happens once.")
    with progress_bar(f"Installing {model.name}") as progress:
        downloads.install(model, folder, progress)
