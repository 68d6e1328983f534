"""What the user has said about checks: how much each matters, and which findings to ignore."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from assistant.checks.running import all_checks, levels_of
from assistant.language.languages import base_language
from assistant.model.errors import InputError
from assistant.model.finding import Finding, Severity
from assistant.store.settings import load_settings, save_settings, settings_path
from assistant.workflow.job import Job

Rule = tuple[
    str, ...
]  # the language, the check, the source or nothing, the template, its arguments


def titles() -> dict[str, str]:
    """Of all the checks, by name."""
    return {name: check.title for name, check in all_checks().items()}


def narrowed(
    given: Mapping[str, Severity], only: Iterable[str], skip: Iterable[str], *, serious: bool
) -> dict[str, Severity]:
    """A check that is asked for by name runs, even if it is usually off."""
    asked, skipped = _known(only), _known(skip)
    return {
        name: Severity.MINOR if name in asked and level is Severity.OFF else level
        for name, level in given.items()
        if (name in asked or not asked) and name not in skipped
        if level is Severity.SERIOUS or not serious
    }


def _known(names: Iterable[str]) -> list[str]:
    spelled = [name.strip().lower().replace("-", " ").replace("_", " ") for name in names]
    if unknown := [name for name in spelled if name not in all_checks()]:
        known = ", ".join(all_checks())
        raise InputError(f"There is no check called “{unknown[0]}”. The checks are: {known}.")
    return spelled


def library_choices() -> tuple[str, ...]:
    return _stored()[0]


def levels() -> dict[str, Severity]:
    """The library's."""
    return levels_of(library_choices())


def usual_levels() -> dict[str, Severity]:
    return levels_of(())


def save_levels(chosen: Mapping[str, Severity]) -> None:
    save_settings(replace(load_settings(), checks=list(departures(chosen, usual_levels()))))


def departures(chosen: Mapping[str, Severity], usual: Mapping[str, Severity]) -> tuple[str, ...]:
    return tuple(f"{name}={level}" for name, level in chosen.items() if level != usual[name])


def always_ignored() -> frozenset[Rule]:
    return _stored()[1]


def save_always_ignored(rules: Iterable[Rule]) -> None:
    save_settings(replace(load_settings(), ignored=sorted(map(list, rules))))


class Ignored:
    """A finding is known by its words, so it stays ignored while the text around it changes."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._here = frozenset(map(tuple, job.project.preferences().get("ignored", ())))

    def holds(self, finding: Finding) -> bool:
        return bool(self.parted([finding])[1])

    def parted(self, findings: Iterable[Finding]) -> tuple[list[Finding], list[Finding]]:
        """Those that stand, and those that are ignored."""
        parts: tuple[list[Finding], list[Finding]] = [], []
        always = always_ignored()
        for finding in findings:
            is_here = bool(self._here) and self._once(finding) in self._here
            parts[is_here or (bool(always) and self._always(finding) in always)].append(finding)
        return parts

    def add(self, finding: Finding, *, always: bool = False) -> None:
        if always:
            save_always_ignored(always_ignored() | {self._always(finding)})
        else:
            self._keep(self._here | {self._once(finding)})

    def remove(self, finding: Finding) -> None:
        self._keep(self._here - {self._once(finding)})
        if self._always(finding) in always_ignored():
            save_always_ignored(always_ignored() - {self._always(finding)})

    def _keep(self, rules: frozenset[Rule]) -> None:
        self._job.project.prefer(ignored=sorted(rules))
        self._here = rules

    def _once(self, finding: Finding) -> Rule:
        key = str(self._job.key(finding.segment))
        return key, finding.check, finding.template, *finding.arguments

    def _always(self, finding: Finding) -> Rule:
        """That a 5 may be missing from one sentence says nothing of the next."""
        is_general = all_checks()[finding.check].is_about_words
        source = "" if is_general else self._job.segment(finding.segment).source.plain
        language = base_language(self._job.languages.target)
        return language, finding.check, source, finding.template, *finding.arguments


def _stored() -> tuple[tuple[str, ...], frozenset[Rule]]:
    """Read again only when the file has changed, since every painted row asks."""
    try:
        status = (path := settings_path()).stat()
        return _read(path, status.st_ino, status.st_mtime_ns)
    except (OSError, InputError):  # whatever else reads the settings says what is wrong
        return (), frozenset()


@lru_cache(maxsize=1)
def _read(path: Path, *identity: int) -> tuple[tuple[str, ...], frozenset[Rule]]:
    settings = load_settings()
    return tuple(settings.checks), frozenset(map(tuple, settings.ignored))
