"""Keeps the library's indexes and lexicons built, so that no request has to build one."""

import threading

from assistant.model.errors import ForewordError
from assistant.workflow.serving.faults import log
from assistant.workflow.serving.helper import LAST, Helper
from assistant.workflow.worker import Bench

_PERIOD = 600  # seconds
_MOST_PAIRS = 30  # in both directions: those of six languages


class Upkeep:
    def __init__(self) -> None:
        self._helper, self._is_closed = Helper(LAST), threading.Event()
        self._thread = threading.Thread(target=self._keep_up)
        self._thread.start()

    def close(self) -> None:
        self._is_closed.set()
        self._helper.close()
        self._thread.join()

    def _keep_up(self) -> None:
        while not self._is_closed.is_set():
            try:
                self._helper.call(build_caches)
            except ForewordError as error:
                if not self._is_closed.is_set():
                    log.warning("The indexes could not be brought up to date. %s", error)
            self._is_closed.wait(_PERIOD)


def build_caches(bench: Bench | None = None) -> None:
    from assistant.memory.index import Index
    from assistant.memory.lexicons import learn
    from assistant.store.concordance import language_pairs
    from assistant.store.library import Library

    with Library.open() as library:
        kinds = ((kind.languages, kind.units) for kind in library.kinds())
        pairs = language_pairs(kinds, None, None)[:_MOST_PAIRS]
        for source in dict.fromkeys(pair.source for pair in pairs):
            Index(library, source).update()
        for pair in pairs:
            learn(library, pair)
