"""Runs several replays in threads whose searches make one batch, which is twice as fast."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from assistant.mt.embedded import engine
from assistant.mt.embedded.search import search


def together(task: Callable, items: Iterable) -> list:
    """Each task has its own engine, of one and the same model, and searches once at a time."""
    items, turn, waiting = list(items), threading.Condition(), []
    running = len(items)

    def serve() -> None:
        if waiting and len(waiting) >= running:
            found = iter(search(*waiting[0][0], [s for _, due, _ in waiting for s in due]))
            for _, due, results in waiting:
                results += (next(found) for _ in due)
            waiting.clear()
            turn.notify_all()

    def joined(network, vocabulary, sentences: list) -> list:
        results: list = []
        with turn:
            waiting.append(((network, vocabulary), sentences, results))
            serve()
            turn.wait_for(lambda: results)
        return results

    def run(item: object) -> object:
        nonlocal running
        try:
            return task(item)
        finally:
            with turn:
                running -= 1
                serve()

    with patch.object(engine, "search", joined), ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))
