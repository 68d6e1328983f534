"""Python's garbage collector, which walks all that has been read so far again and again."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

_OLDEST = 2  # the generation of a full collection
_LONG_WALK = 0.015  # seconds


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes many objects and no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Freezer:
    """Until `thaw`, keeps all that lasts out of the collector's way, as a window must.

    What is frozen is still freed when nothing refers to it. Only cycles wait for the thaw.
    """

    def __init__(self) -> None:
        self._start = 0.0
        gc.freeze()
        gc.callbacks.append(self._watch)

    def thaw(self) -> None:
        if self._watch in gc.callbacks:
            gc.callbacks.remove(self._watch)
            gc.unfreeze()

    def _watch(self, phase: str, facts: dict[str, int]) -> None:
        if phase == "start":
            self._start = time.thread_time()
        elif facts["generation"] == _OLDEST and time.thread_time() - self._start > _LONG_WALK:
            gc.freeze()
