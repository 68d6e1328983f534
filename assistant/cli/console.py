"""What the commands print: results on stdout, everything else on stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click

Record = Mapping[str, object]

# Control characters in a document must not reach the terminal as commands.
_PRINTABLE = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
# Some readers of JSON Lines would take these for the end of a line.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def print_json(records: Iterable[Record]) -> None:
    for record in records:
        line = json.dumps(record, ensure_ascii=False).translate(_LINE_SEPARATORS)
        sys.stdout.buffer.write(line.encode(errors="backslashreplace") + b"\n")
    sys.stdout.buffer.flush()


def print_table(records: Iterable[Record], columns: Sequence[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    headings = (Column(name[:1].upper() + name[1:], overflow="fold") for name in columns)
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for record in records:
        table.add_row(*(Text(_cell(record[name])) for name in columns))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def tell(message: str) -> None:
    click.echo(message.translate(_PRINTABLE), err=True)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """As in "segments 3, 5 and 9 more"."""
    shown = ", ".join(map(str, numbers[:10]))
    more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
    return f"{noun}{'s' if len(numbers) > 1 else ''} {shown}{more}"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return (", " if all(isinstance(v, int) for v in value) else "\n").join(map(_cell, value))
    return "" if value is None else str(value).translate(_PRINTABLE)
