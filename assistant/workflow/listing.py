"""The ids of a long list, gathered by a thread while any other looks on."""

import threading
from array import array
from collections.abc import Callable, Iterable, Iterator

from assistant.model.errors import ForewordError
from assistant.store.library import Library
from assistant.workflow.library import Filter


class Listing:
    def __init__(self, find: Callable[[], Iterable[int]]) -> None:
        self.ids = array("q")
        self.is_complete = False
        self.problem = ""
        self._is_wanted = True
        threading.Thread(target=self._gather, args=(find,), daemon=True).start()

    def abandon(self) -> None:
        self._is_wanted = False

    def _gather(self, find: Callable[[], Iterable[int]]) -> None:
        try:
            for id in find():
                if not self._is_wanted:
                    break
                self.ids.append(id)
        except ForewordError as error:
            self.problem = str(error)
        finally:
            self.is_complete = True


def unit_ids(memory: str, wanted: Filter) -> Iterator[int]:
    with Library.open() as library:
        yield from library.ids(memory, **wanted._asdict())
