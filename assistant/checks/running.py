"""Finding the checks, and running them."""

import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module

from assistant.checks import kinds
from assistant.checks.check import Check, Fault
from assistant.checks.pair import Pair
from assistant.language.replacing import apply_replacements, move_span
from assistant.model.finding import Finding, Severity
from assistant.model.text import Span, Text

Levels = Mapping[str, Severity]  # by the name of the check


@cache
def all_checks() -> dict[str, Check]:
    """By name, the serious ones first."""
    modules = pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}.")
    found = {
        value.name: value()
        for module in modules
        for value in vars(import_module(module.name)).values()
        if isinstance(value, type) and issubclass(value, Check) and value.name
    }
    ranked = sorted(found.values(), key=lambda c: (c.severity is not Severity.SERIOUS, c.title))
    return {check.name: check for check in ranked}


def levels_of(choices: Iterable[str]) -> dict[str, Severity]:
    """Every check's level, after choices such as "spelling=off". The last choice holds."""
    levels = {name: check.severity for name, check in all_checks().items()}
    for name, _, level in (choice.partition("=") for choice in choices):
        if name in levels and level in tuple(Severity):  # else a newer Foreword's
            levels[name] = Severity(level)
    return levels


def run(pairs: Sequence[Pair], levels: Levels) -> list[Finding]:
    """In the order of the pairs, and in each the serious ones first."""
    translated = [pair for pair in pairs if not pair.target.text.is_empty]
    found = [
        Finding(pair.number, name, level, *fault[:4], _fixed(pair.target.text, fault))
        for name, level in levels.items()
        if level is not Severity.OFF
        for check in [all_checks()[name]]
        for pair, fault in check.faults_in(pairs if check.takes_empty else translated)
    ]
    places = {pair.number: index for index, pair in enumerate(pairs)}
    return sorted(found, key=lambda f: (places[f.segment], f.severity is not Severity.SERIOUS))


def _fixed(target: Text, fault: Fault) -> Text | None:
    if isinstance(fault.fix, Text):
        return fault.fix
    if not fault.fix:
        return None
    tags = (
        replace(tag, offset=move_span(Span(tag.offset, tag.offset), fault.fix).start)
        for tag in target.tags
    )
    return Text(apply_replacements(target.plain, fault.fix), tuple(tags))
