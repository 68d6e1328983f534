"""`simulate`."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, progress_bar, tell
from assistant.model.document import Chosen
from assistant.model.simulation import BUDGETS, Strategy

_MOST_KEYS = 200


@click.command()
@options.document_options
@options.engine_option
@options.memories_option
@options.termbases_option
@click.option(
    "--strategy",
    "strategies",
    type=click.Choice([strategy.value for strategy in Strategy]),
    multiple=True,
    help="Only this one. May be repeated.",
)
@click.option(
    "--keystrokes",
    "budgets",
    type=click.FloatRange(0, _MOST_KEYS, min_open=True),
    multiple=True,
    default=BUDGETS,
    show_default=True,
    metavar="N",
    help="Measure after so many a segment. May be repeated.",
)
@click.option("-o", "--output", type=options.PATH, help="Plot the curves in an .svg file.")
def simulate(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    engine: str | None,
    memories: tuple[str, ...],
    termbases: tuple[str, ...],
    strategies: tuple[str, ...],
    budgets: tuple[float, ...],
    output: Path | None,
) -> None:
    """Replay a translator from a file's translations: what each way of working saves for a key."""
    from assistant.workflow import batch, opening, simulation

    options.refuse_overwriting(output, file)
    if output:
        simulation.check_plot(output)
    job = opening.borrow(file, source, target, lines=lines)
    options.tell_left_out(job)
    simulation.references(job)
    batch.choose_resources(job, None, memories, termbases)
    options.get_engine_ready(job, engine)
    with progress_bar("Replaying") as progress:
        replay = simulation.Replay(job, progress)
        points = replay.run([*map(Strategy, strategies)] or list(Strategy), budgets)
    if replay.is_remembered:
        tell(f"The memories hold much of {job.name}, so these figures flatter it.")
    if output:
        simulation.write_plot(points, output)
    records = [
        {
            "strategy": point.strategy,
            "keystrokes": round(point.keystrokes, 2),
            "ter": round(point.ter, 2),
            "gain": None if point.gain is None else round(point.gain, 2),
        }
        for point in points
    ]
    if as_json:
        print_json(records)
    else:
        print_table(records, ["strategy", "keystrokes", "ter", "gain"])
        tell(
            "Gain is the word edits saved for a key, as a multiple of an ideal post-editor's "
            f"{replay.board.ideal_rate:.2f}."
        )
