"""Kills the server or a client in mid-sync, again and again, and counts what is lost or doubled.

    python benchmarks/sharing_kills.py [KILLS] [SEED]

Two desktops and the server add, edit and delete the same units and terms between syncs, so changes
cross. Every text is unique. At the end each library must hold, once each, exactly the texts that
were written and that nobody edited or deleted. Pages and batches are small, so that a sync has
many steps. A kill counts only if it cuts a sync short.
"""

import json
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from assistant.model.memory import Unit, Variant
from assistant.model.sharing import Sort
from assistant.model.term import Entry, Term
from assistant.model.text import Text
from assistant.remote.connection import Patience
from assistant.store.library import Library
from assistant.store.sharing import sending
from assistant.store.termbases import Termbases
from assistant.workflow.sharing import exchange, standing, subscribing, syncing
from sharing_sites import Site, move_to

NAME = "Shared"
ADDED, CHANGED, CROWDED = 30, 8, 60  # a turn's changes are among the newest items, so they cross


def unit(text: str) -> Unit:
    return Unit((Variant("en", Text("source")), Variant("fr", Text(text))), text)


def entry(text: str) -> Entry:
    return Entry((Term("fr", text),))


def texts(folder: Path) -> Counter[str]:
    with Library.open(folder) as library, Termbases.open(folder) as terms:
        units = [stored.unit.variants[1].text.plain for stored in library.units(NAME)]
        return Counter(units + [stored.entry.terms[0].text for stored in terms.entries(NAME)])


class Writers:
    def __init__(self, chance: random.Random) -> None:
        self.expected: set[str] = set()
        self._chance, self._numbers = chance, count()

    def work(self, folder: Path) -> None:
        with Library.open(folder) as library, Termbases.open(folder) as terms:
            for id in self._some(list(library.ids(NAME))):
                self.expected.discard(library.read([id])[0].unit.variants[1].text.plain)
                library.replace(id, unit(self._new())) if id % 2 else library.delete([id])
            for id in self._some(list(terms.ids(NAME))):
                self.expected.discard(terms.read([id])[0].entry.terms[0].text)
                terms.replace(id, entry(self._new())) if id % 2 else terms.delete([id])
            library.add(NAME, [unit(self._new()) for _ in range(ADDED)])
            terms.add(NAME, [entry(self._new()) for _ in range(ADDED)])

    def _some(self, ids: list[int]) -> list[int]:
        return self._chance.sample(ids[-CROWDED:], min(CHANGED, len(ids)))

    def _new(self) -> str:
        self.expected.add(text := f"texte {next(self._numbers)}")
        return text


def sync() -> None:
    sys.exit(bool(syncing.sync().problems))


def stage() -> str:
    with standing.open_replicas() as replicas:
        if any(replica.state.attempt for replica in replicas):
            return "a contribution without its receipt"
        return "in mid-feed" if any(r.state.copying for r in replicas) else "between steps"


def run(folder: Path, site: Site, kills: int, chance: random.Random) -> dict[str, object]:
    writers, desks = Writers(chance), [folder / "ann", folder / "bob"]
    writers.work(site.folder)
    for desk in desks:
        site.connect(desk)
        for sort in Sort:
            subscribing.subscribe(None, subscribing.offer_named(None, sort, NAME))
    killed, usual = Counter[str](), 0.5
    while killed.total() < kills:
        writers.work(chance.choice([site.folder, *desks]))
        writers.work(desk := chance.choice(desks))
        move_to(desk)
        subscribing.offers(None)  # the server is up
        client, began = multiprocessing.get_context("fork").Process(target=sync), time.monotonic()
        client.start()
        client.join(chance.uniform(0, 1.5 * usual))
        if not client.is_alive():
            assert client.exitcode == 0
            usual = time.monotonic() - began
            continue
        usual *= 1.2  # its work is left to the next, and late steps must be reached too
        victim = ("client", "server")[killed.total() % 2]
        client.kill() if victim == "client" else site.kill()
        client.join()
        if victim == "server":
            site.start()
        if client.exitcode:
            killed[f"{victim}, {stage()}"] += 1
    conflicts = 0
    for desk in (*desks, *desks):
        move_to(desk)
        assert not (problems := syncing.sync().problems), problems
    for desk in desks:
        move_to(desk)
        assert not standing.all_unsent()
        conflicts += len(standing.all_conflicts())
    held, expected = [texts(one) for one in (site.folder, *desks)], Counter(writers.expected)
    return {
        "kills": dict(sorted(killed.items())),
        "texts": len(expected),
        "conflicts": conflicts,
        "lost": sum((expected - own).total() for own in held),
        "doubled or undeleted": sum((own - expected).total() for own in held),
    }


def main(kills: int = 100, seed: int = 0) -> None:
    exchange.PAGE, sending.BATCH = 15, 10
    syncing.PATIENCE = Patience(retries=0)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "server"))
        try:
            print(json.dumps(run(Path(folder), site, kills, random.Random(seed)), indent=2))
        finally:
            site.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
