"""What a kind of remote engine declares, and how kinds are found."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.mt import remote
from assistant.mt.engine import Engine
from assistant.remote.connection import Connection, Patience


class Option(NamedTuple):
    name: str
    label: str
    hint: str = ""
    choices: tuple[str, ...] = ()  # the first is the usual one


class Pace(NamedTuple):
    """How much to ask at a time."""

    texts: int = 10**6  # in one call
    size: int = 10**9  # bytes of them, as JSON
    calls: int = 1  # side by side


@dataclass(frozen=True, slots=True)
class Kind:
    title: str
    open: Callable[[Connection, LanguagePair], Engine]
    check: Callable[[Connection], str]  # says what is there; it sends nothing of the user's
    example: str = "https://foreword.example.org"  # of an address, only ever shown
    path: str = ""  # to add to an address that has none
    endings: tuple[str, ...] = ()  # to take off an address, which people copy whole
    options: tuple[Option, ...] = ()
    scheme: str | None = "Bearer"  # of its Authorization header
    patience: Patience = field(default_factory=Patience)
    pace: Pace = field(default_factory=Pace)
    is_steady: bool = False  # it does not learn, so an earlier reply is as good as a new one
    continues: bool = False  # it is quick enough to go on from what is being typed
    always_charges: bool = False  # even where it counts as inside


@cache
def all_kinds() -> dict[str, Kind]:
    names = sorted(module.name for module in pkgutil.iter_modules(remote.__path__))
    modules = {name: import_module(f"{remote.__name__}.{name}") for name in names}
    return {name: module.KIND for name, module in modules.items() if hasattr(module, "KIND")}


def kind_named(name: str) -> Kind:
    if name not in (kinds := all_kinds()):
        raise InputError(
            f"There is no kind of engine called “{name}”. The kinds are: {', '.join(kinds)}."
        )
    return kinds[name]
