"""The server under the load of a whole service, and its throughput beside the embedded engine's.

Each translator opens a segment every 20 seconds, and asks for its matches, its terms, a concordance
and its draft. All the while a bulk job keeps the server's queue full. It all stays on loopback.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle

import requests

from assistant.language.typography import default_typography
from assistant.model.access import Token
from assistant.model.document import LanguagePair
from assistant.model.memory import Unit, Variant
from assistant.model.remote import RemoteEngine
from assistant.model.term import Entry, Term
from assistant.model.text import Text
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine
from assistant.store.library import Library
from assistant.store.remotes import save_remote
from assistant.store.termbases import Termbases
from assistant.workflow.serving.tokens import add_token
from assistant.workflow.serving.upkeep import build_caches
from corpora import rows, with_terms

EN_FR = LanguagePair("en", "fr")
PAIR = EN_FR._asdict()
DRAFTS = "/v1/drafts/en/fr"
MODEL = "t5-small"
PERIOD = 20  # seconds between one translator's segments
BULK = 100  # segments in each request of the bulk job
ROUND = 256  # segments, as `translate` asks for them
MEMORY, DOCUMENTS = "parallel/europarl-2009.en-fr.tsv.gz", "parallel/europarl-2010.en-fr.tsv.gz"


def stock_library(units: int) -> None:
    pairs = rows(MEMORY)[:units]
    with Library.open() as library:
        variants = (
            (Variant("en", Text(p["source"])), Variant("fr", Text(p["target"]))) for p in pairs
        )
        library.add("Main", map(Unit, variants))
    cases = with_terms("eurlex-glossary.en-fr")
    terms = {a.span.of(case.source): a.targets[0] for case in cases for a in case.answers}
    with Termbases.open() as store:
        store.add("Main", (Entry((Term("en", en), Term("fr", fr))) for en, fr in terms.items()))
    build_caches()
    print(f"Library: {len(pairs):,} units, {len(terms):,} terms")


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """Its log is passed on, but for the line of each request."""

    def pass_on() -> None:
        sys.stderr.writelines(line for line in server.stderr if " INFO " not in line)

    command = ["foreword", "serve", "--port", "0", "--engine", MODEL, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().split()[-1]
            threading.Thread(target=pass_on, daemon=True).start()
            yield url
        finally:
            server.terminate()
            server.wait()


class User:
    def __init__(self, url: str, name: str) -> None:
        self._url, self._session = url, requests.Session()
        self._session.trust_env = False
        self.secret = add_token(Token(name))[1]
        self._session.headers["Authorization"] = f"Bearer {self.secret}"
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.errors = 0

    def ask(self, kind: str, path: str, asked: dict) -> dict | None:
        start = time.perf_counter()
        try:
            answer = self._session.post(self._url + path, json=asked, timeout=300)
            answer.raise_for_status()
        except requests.RequestException:
            self.errors += 1
            return None
        self.seconds[kind].append(time.perf_counter() - start)
        return answer.json()

    def open_segment(self, text: str) -> None:
        self.ask("matches", "/v1/matches", PAIR | {"segments": [{"plain": text}]})
        terms = self.ask("terms", "/v1/terms", PAIR | {"segments": [text]})
        rules = terms["terms"][0]["rules"] if terms else {}
        self.ask("drafts", DRAFTS, {"segments": [{"text": text, **rules}]})
        word = max(text.split(), key=len).strip(".,;:?!()")
        self.ask("concordance", "/v1/concordance", PAIR | {"phrase": word})

    def translate(self, texts: list[str], first: float, end: float) -> None:
        """By the clock, so that a slow server is asked no less often."""
        for number, text in enumerate(texts):
            if (due := first + number * PERIOD) >= end:
                break
            time.sleep(max(due - time.monotonic(), 0))
            self.open_segment(text)


def load(url: str, texts: list[str], translators: int, seconds: int) -> None:
    users = [User(url, f"translator {n}") for n in range(translators)]
    job = User(url, "bulk")
    with ThreadPoolExecutor(4) as pool:  # the first use of each process loads its word lists
        list(pool.map(lambda n: User(url, f"first {n}").open_segment(texts[-n]), range(1, 9)))
    chance, start = random.Random(1), time.monotonic()
    end, each = start + seconds, seconds // PERIOD + 1

    def bulk_job() -> None:
        sentences = cycle(texts[translators * each :])
        while time.monotonic() < end:
            segments = [{"text": next(sentences)} for _ in range(BULK)]
            job.ask("bulk", DRAFTS, {"segments": segments, "bulk": True})

    with ThreadPoolExecutor(translators + 1) as pool:
        running = [pool.submit(bulk_job)]
        for n, user in enumerate(users):
            own = texts[n * each : (n + 1) * each]
            running.append(pool.submit(user.translate, own, start + chance.uniform(0, PERIOD), end))
        for task in running:
            task.result()
    print(f"\n{translators} translators for {seconds} s   requests  median     p95     max (ms)")
    for kind in ("matches", "terms", "concordance", "drafts"):
        times = [1000 * taken for user in users for taken in user.seconds[kind]]
        figures = statistics.median(times), _p95(times), max(times)
        print(f"{kind:26}{len(times):8}", *(f"{figure:7.0f}" for figure in figures))
    rate = BULK * len(job.seconds["bulk"]) / sum(job.seconds["bulk"])
    print(f"Bulk job meanwhile: {rate:.1f} segments a second")
    print(f"Errors: {sum(user.errors for user in (job, *users))}")


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def throughput(url: str, texts: list[str], rounds: int) -> None:
    """The same Drafter above each engine, on the same sentences, by turns."""
    os.environ["FOREWORD_KEY_SERVER"] = User(url, "desktop").secret
    save_remote(RemoteEngine("server", "foreword", url, inside=True, proxy="none"))
    typography, seconds = default_typography("fr"), defaultdict(float)
    drafters = {n: Drafter(open_engine(n, EN_FR), EN_FR, typography) for n in (MODEL, "server")}
    for number in range(rounds + 1):  # the first only warms up
        due = [*map(Request, texts[number * ROUND :][: ROUND if number else 48])]
        for name in sorted(drafters, reverse=number % 2 == 0):
            start = time.perf_counter()
            drafters[name].draft(due)
            seconds[name] += (time.perf_counter() - start) * bool(number)
    embedded, served = (rounds * ROUND / seconds[name] for name in drafters)
    print(f"\nSegments a second: embedded {embedded:.1f}, through the server {served:.1f}")
    print(f"Ratio: {served / embedded:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--translators", type=int, default=80)
    parser.add_argument("--seconds", type=int, default=60, help="of load; 0 skips it")
    parser.add_argument("--rounds", type=int, default=2, help="of throughput; 0 skips it")
    parser.add_argument("--units", type=int, default=30_000, help="in the memory, at most")
    parser.add_argument("--steer", action="store_true", help="as `serve --steer`")
    given = parser.parse_args()
    texts = [*dict.fromkeys(row["source"] for row in rows(DOCUMENTS))]
    random.Random(0).shuffle(texts)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        stock_library(given.units)
        add_token(Token("support"))
        with serving(*["--steer"] * given.steer) as url:
            if given.rounds:
                throughput(url, texts[::-1], given.rounds)
            if given.seconds:
                load(url, texts, given.translators, given.seconds)


if __name__ == "__main__":
    main()
