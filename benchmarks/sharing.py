"""What sharing costs: a first copy beside a plain import, an idle sync, and small ones.

    python benchmarks/sharing.py [UNITS]

The server is a real one on loopback. Times are wall-clock, with the client's CPU time beside them.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from assistant.memory.index import update_indexes
from assistant.model.document import LanguagePair
from assistant.model.memory import Neighbours
from assistant.model.sharing import Sort
from assistant.store.library import Library
from assistant.workflow.sharing import finds, subscribing, syncing
from sharing_sites import Site
from synthetic import NAME, europarl, synthetic_units


def timed(name: str, work: Callable[[int], object], times: int = 1) -> None:
    spent = []
    for turn in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        work(turn)
        spent.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = (1000 * median(column) for column in zip(*spent, strict=True))
    print(f"{name:<52}{wall:>10,.1f} ms{cpu:>10,.1f} ms of CPU", flush=True)


def sync() -> None:
    assert not syncing.sync().problems


def measure(folder: Path, site: Site, size: int) -> None:
    new, desk = europarl(2010), folder / "desk"
    site.connect(desk)

    def match(turn: int) -> None:
        segment = new[turn].variants[0].text, Neighbours("", "")
        finds.matches(["org"], LanguagePair("en", "fr"), [segment], sys.exit)

    timed("Matches for a segment, from the archive", match, 200)
    subscribing.subscribe(None, subscribing.offer_named(None, Sort.MEMORY, NAME))
    timed(f"First copy of {size:,} units, with its index", lambda _: sync())
    timed("Idle sync", lambda _: syncing.sync(brief=True), 50)
    with Library.open(desk) as own, Library.open(site.folder) as shared:
        assert own.count(NAME) == size

        def confirm(turn: int) -> None:
            own.keep(NAME, str(turn), new[turn])
            syncing.sync(brief=True)

        timed("One segment confirmed, and sent", confirm, 50)
        own.add(NAME, new[50:5050])
        timed("5,000 units sent", lambda _: sync())
        assert own.count(NAME) == shared.count(NAME) > size + 50


def main(size: int = 300_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, units = Path(scratch), list(synthetic_units(size))
        with Library.open(folder / "server") as library:

            def load(_: int) -> None:
                library.add(NAME, units)
                update_indexes(library, NAME)

            timed("Plain import of units already read, with its index", load)
        units.clear()
        site = Site(folder / "server")
        try:
            measure(folder, site, size)
        finally:
            site.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
