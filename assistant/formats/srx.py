"""SRX 1.0 and 2.0: at each place in a text, the first rule that matches says whether to break."""

import re
import time
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import regex
from lxml import etree

from assistant.formats.java_regex import from_java
from assistant.model.errors import InputError

MAX_BYTES = 2 * 2**20

# Rules get so many seconds, and more for each character that they have been given.
_SECONDS, _SECONDS_A_CHARACTER = 2.0, 1e-4
_FLAGS = regex.VERSION1
_REFERS_BACK = re.compile(r"\\[1-9]|\(\?P=")


class Rule(NamedTuple):
    line: int
    breaks: bool
    before: str
    after: str

    @property
    def pattern(self) -> str:
        """A break is searched for. An exception is tried only where one was found."""
        before = self.before if self.breaks else f"(?<={self.before})"
        return f"{before}(?={self.after})"


class Srx:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        root = _parsed(name, data)
        self._cascades = any(header.get("cascade") == "yes" for header in root.iter("{*}header"))
        # Okapi's way to say that the rules only correct an ordinary splitter.
        self._corrects = any(o.get("useIcu4jBreakRules") == "yes" for o in root.iter("{*}options"))
        self._rules = {
            group.get("languagerulename"): [self._rule(rule) for rule in group.iter("{*}rule")]
            for group in root.iter("{*}languagerule")
        }
        self._maps = []
        for entry in root.iter("{*}languagemap"):
            line, named = entry.sourceline or 1, entry.get("languagerulename")
            if named not in self._rules:
                raise InputError(f"{name}, line {line}: there are no rules called “{named}”.")
            pattern = self._from_java(line, entry.get("languagepattern", ""))
            self._maps.append((line, self._compiled(line, "(?i)" + pattern), self._rules[named]))
        if not self._maps:
            raise InputError(f"{name} gives its rules to no language: it has no <languagemap>.")

    def check(self) -> int:
        """Compiles every rule, so that a fault shows before a document needs it. Counts them."""
        for rules in self._rules.values():
            self._steps(rules)
        return sum(map(len, self._rules.values()))

    def for_language(self, language: str) -> "LanguageRules":
        rules: list[Rule] = []
        for line, pattern, mapped in self._maps:
            try:
                if pattern.fullmatch(language, timeout=_SECONDS):
                    rules += mapped
                    if not self._cascades:
                        break
            except (TimeoutError, MemoryError) as error:
                raise _runs_away(self.name, line) from error
        is_whole = any(rule.breaks for rule in rules) and not self._corrects
        return LanguageRules(self.name, self._steps(rules), is_whole)

    def _rule(self, rule: etree._Element) -> Rule:
        line, sides = rule.sourceline or 1, ("{*}beforebreak", "{*}afterbreak")
        before, after = (self._from_java(line, rule.findtext(side) or "") for side in sides)
        return Rule(line, rule.get("break", "yes") != "no", before, after)

    def _steps(self, rules: Sequence[Rule]) -> list["_Step"]:
        """Exceptions come by the thousand, so those that stand together become one pattern."""

        def alone(rule: Rule) -> Rule | None:
            return rule if rule.breaks or _REFERS_BACK.search(rule.pattern) else None

        steps = []
        for _, together in groupby(rules, alone):
            group = list(together)
            try:
                pattern = self._compiled(group[0].line, "|".join(rule.pattern for rule in group))
            except InputError:
                for rule in group:  # to name the right line
                    self._compiled(rule.line, rule.pattern)
                raise
            steps.append(_Step(group, pattern))
        return steps

    def _from_java(self, line: int, pattern: str) -> str:
        try:
            return from_java(pattern)
        except ValueError as error:
            raise self._bad_pattern(line, str(error)) from error

    def _compiled(self, line: int, pattern: str) -> regex.Pattern[str]:
        try:
            return regex.compile(pattern, _FLAGS)
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            raise self._bad_pattern(line, getattr(error, "msg", "it is too large")) from error

    def _bad_pattern(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: the rule’s pattern cannot be used ({cause}).")


class _Step(NamedTuple):
    rules: list[Rule]
    pattern: regex.Pattern[str]


class LanguageRules:
    """One language's rules, for one document."""

    def __init__(self, name: str, steps: list[_Step], is_whole: bool) -> None:
        self._name, self._steps = name, steps
        self.is_whole = is_whole  # or else they need breaks to make exceptions to
        self._seconds = _SECONDS

    def breaks(self, text: str, usual: Iterable[int] = ()) -> set[int]:
        """`usual` are breaks that hold where no rule matches."""
        self._seconds = min(self._seconds, _SECONDS) + len(text) * _SECONDS_A_CHARACTER
        found, started = set(usual), time.thread_time()
        # From the last rule to the first, so that each overrules those after it.
        for rules, pattern in reversed(self._steps):
            try:
                if rules[0].breaks:
                    matches = pattern.finditer(text, timeout=self._left(started))
                    found |= {match.end() for match in matches}
                else:
                    found -= {
                        i for i in found if pattern.match(text, i, timeout=self._left(started))
                    }
            except (TimeoutError, MemoryError) as error:
                raise _runs_away(self._name, rules[0].line, rules[-1].line) from error
        self._seconds -= time.thread_time() - started
        return found

    def _left(self, started: float) -> float:
        if (left := self._seconds - (time.thread_time() - started)) <= 0:
            raise TimeoutError
        return left


def _parsed(name: str, data: bytes) -> etree._Element:
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is over {MAX_BYTES // 2**20} MB, too large for an SRX file.")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise InputError(f"{name} is damaged, or is not an SRX file: {cause}.") from error
    if etree.QName(root).localname != "srx":
        raise InputError(f"{name} is not an SRX file. Export the segmentation rules as SRX.")
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise InputError(f"{name} uses the entity {entity.text}. Write its text out in its place.")
    return root


def _runs_away(name: str, first: int, last: int = 0) -> InputError:
    place = f"lines {first} to {last}" if last > first else f"line {first}"
    return InputError(
        f"{name}, {place}: a segmentation rule takes too long on this text. Correct the rule "
        "and load the file again, or go back to Foreword’s own rules."
    )
