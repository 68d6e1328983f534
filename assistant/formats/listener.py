"""What a reader tells of a file besides its units or entries."""

from collections.abc import Callable
from typing import NamedTuple

from assistant.model.memory import Problem


class Listener(NamedTuple):
    report: Callable[[Problem], None] = lambda problem: None
    progress: Callable[[int, int], None] = lambda done, total: None
    header: Callable[[str], None] = lambda native: None
