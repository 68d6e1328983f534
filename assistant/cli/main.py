"""The `foreword` command. Each command imports what it needs when it runs, to start quickly."""

import io
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from assistant.cli import (
    aligning,
    analysis,
    backup,
    checking,
    comparing,
    concordance,
    delivery,
    difficulty,
    documents,
    editing,
    effort,
    engines,
    evaluating,
    feedback,
    learned,
    memory,
    models,
    packages,
    profiles,
    questions,
    references,
    scoring,
    segmentation,
    serving,
    sharing,
    simulation,
    spelling,
    support,
    terms,
)
from assistant.cli.console import tell
from assistant.cli.options import PATH
from assistant.model.diagnosis import Said
from assistant.model.errors import EngineError, InputError

OpenWindow = Callable[[Sequence[Path]], int]
CheckWindow = Callable[[], Iterable[Said]]  # a module's function, for the doctor


class _Window(NamedTuple):
    open: OpenWindow
    check: CheckWindow


class _Foreword(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A file in the place of a command opens the window on it."""
        if args[0] not in self.commands and (Path(args[0]).suffix or Path(args[0]).exists()):
            args = ["open", *args]
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Foreword,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="foreword", prog_name="Foreword")
@click.pass_context
def foreword(context: click.Context) -> None:
    """A translator's workbench that asks first, then drafts with every answer obeyed.

    Alone, or with documents, a folder or a project, it opens the window.
    """
    support.insist_on_settings(context.invoked_subcommand)
    if context.invoked_subcommand is None:
        context.invoke(window, files=())


@foreword.command("open", hidden=True)
@click.argument("files", type=PATH, nargs=-1)
@click.pass_context
def window(context: click.Context, files: tuple[Path, ...]) -> None:
    if missing := next((file for file in files if not file.exists()), None):
        raise InputError(f"{missing} cannot be opened: there is no such file.")
    open_window: OpenWindow = context.obj.open
    context.exit(open_window(files))


for _command in (
    documents.segments,
    questions.questions,
    documents.translate,
    delivery.deliver,
    delivery.export,
    delivery.take_back,
    packages.package,
    analysis.analyse,
    aligning.align,
    references.references,
    editing.find,
    editing.replace,
    editing.lock,
    editing.history,
    checking.check,
    learned.learned,
    effort.effort,
    feedback.feedback,
    scoring.score,
    evaluating.evaluate,
    comparing.compare,
    comparing.update,
    spelling.spelling,
    concordance.align_words,
    difficulty.difficulty,
    memory.memory,
    models.models,
    engines.engines,
    profiles.profiles,
    segmentation.segmentation,
    sharing.sharing,
    simulation.simulate,
    terms.terms,
    serving.serve,
    serving.tokens,
    backup.backup,
    backup.restore,
    support.doctor,
):
    foreword.add_command(_command)


def main(
    open_window: OpenWindow,
    arguments: Sequence[str] | None = None,
    check_window: CheckWindow = tuple,
) -> None:
    """Runs the command and exits. The window is passed in because the core imports no Qt."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a table may hold any script, whatever the locale
    try:
        foreword.main(arguments, "foreword", obj=_Window(open_window, check_window))
    except (InputError, EngineError) as error:
        tell(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 3)
