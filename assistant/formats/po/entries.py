"""A catalogue's entries, each with its own lines, so that one not changed is written as it was."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from assistant.model.errors import InputError

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FIELD = re.compile(
    r'\s*(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d{1,2}\s*\])?)?\s*(?P<strings>(?:"(?:[^"\\]|\\.)*+"\s*)++)(?:#.*\s*)?'
)
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_ESCAPE = re.compile(r"(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+|\\(.)")
_LETTERS = dict(zip('\a\b\f\n\r\t\v"\\', 'abfnrtv"\\', strict=True))
_CHARACTERS = {letter: character for character, letter in _LETTERS.items()}
_ESCAPES = str.maketrans({character: "\\" + letter for character, letter in _LETTERS.items()})
_WIDTH = 79


@dataclass(eq=False)
class Entry:
    line: int
    comments: list[str] = field(default_factory=list)  # all lines since the entry before
    source_lines: list[str] = field(default_factory=list)
    target_lines: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)  # none in what ends the file

    @property
    def is_header(self) -> bool:
        return self.fields.get("msgid") == "" and "msgctxt" not in self.fields

    @property
    def is_plural(self) -> bool:
        return "msgid_plural" in self.fields

    @property
    def flags(self) -> list[str]:
        return [
            flag.strip() for line in self.remarks("#,") for flag in line.split(",") if flag.strip()
        ]

    @property
    def text(self) -> str:
        return "".join([*self.comments, *self.source_lines, *self.target_lines])

    def target(self, form: int = 0) -> str:
        alone = self.fields.get("msgstr", "") if form == 0 else ""
        return self.fields.get(f"msgstr[{form}]", alone)

    def remarks(self, mark: str) -> list[str]:
        lines = (line.strip() for line in self.comments[self._own :])
        return [line[len(mark) :].strip() for line in lines if line.startswith(mark)]

    def rewritten(self, targets: Sequence[str], is_fuzzy: bool, line_end: str) -> str:
        before, own = self.comments[: self._own], self.comments[self._own :]
        if is_fuzzy != ("fuzzy" in self.flags):
            flags = ["fuzzy"] * is_fuzzy + [flag for flag in self.flags if flag != "fuzzy"]
            # What the source was before is of use only while the translation is in doubt.
            previous = [line for line in own if line.lstrip().startswith("#|")] * is_fuzzy
            own = [line for line in own if not line.lstrip().startswith(("#,", "#|"))]
            own += [f"#, {', '.join(flags)}{line_end}"] * bool(flags) + previous
        source = "".join(self.source_lines).rstrip("\r\n") + line_end
        keywords = (f"msgstr[{n}]" if self.is_plural else "msgstr" for n in range(len(targets)))
        lines = (
            line for pair in zip(keywords, targets, strict=True) for line in _field_lines(*pair)
        )
        return "".join([*before, *own, source, *(line + line_end for line in lines)])

    @property
    def _own(self) -> int:
        """Where its comments start: those before belong to an obsolete entry."""
        obsolete = (n for n, line in enumerate(self.comments, 1) if line.lstrip().startswith("#~"))
        return max(obsolete, default=0)


def read_entries(name: str, text: str, charset: str) -> Iterator[Entry]:
    entry, keyword, between = Entry(1), "", list[str]()
    parts: dict[str, list[str]] = {}

    def finished() -> Entry:
        entry.fields = {key: _unescaped("".join(part), charset) for key, part in parts.items()}
        return entry

    for number, line in enumerate(_LINE.findall(text), 1):
        if line.lstrip().startswith(("#", "domain ")) or not line.strip():
            between.append(line)
            continue
        if not (found := _FIELD.fullmatch(line)):
            raise _broken(name, number, "this is neither a comment nor a text in quotation marks")
        named = re.sub(r"\s", "", found["keyword"] or "")
        if not (named or keyword):  # a header that has lost its first two lines
            entry.source_lines, parts, named = ['msgid ""'], {"msgid": []}, "msgstr"
        if named in ("msgctxt", "msgid") and "msgid" in parts:
            yield finished()
            entry, parts = Entry(number), {}
        if named in parts:
            raise _broken(name, number, f"the entry has {named} twice")
        keyword = named or keyword
        if "msgid" not in parts and keyword not in ("msgctxt", "msgid"):
            raise _broken(name, number, "an entry has no msgid")
        if entry.target_lines and not keyword.startswith("msgstr"):
            raise _broken(name, number, f"{keyword} stands after the translation")
        lines = entry.target_lines if keyword.startswith("msgstr") else entry.source_lines
        (entry.target_lines or entry.source_lines or entry.comments).extend(between)
        entry.line = entry.line if parts else number
        lines.append(line)
        parts.setdefault(keyword, []).extend(_STRING.findall(found["strings"]))
        between = []
    if parts:
        yield finished()
    yield Entry(0, between)


def _field_lines(keyword: str, value: str) -> list[str]:
    """Wrapped as gettext wraps them, to keep the differences between versions small."""
    lines = [line.translate(_ESCAPES) for line in re.findall(r"[^\n]*\n|[^\n]+", value)]
    if len(lines) < 2 and len(alone := f'{keyword} "{"".join(lines)}"') <= _WIDTH:
        return [alone]
    wrapper = textwrap.TextWrapper(
        _WIDTH - 2, drop_whitespace=False, break_long_words=False, break_on_hyphens=False
    )
    return [f'{keyword} ""', *(f'"{part}"' for line in lines for part in wrapper.wrap(line))]


def _unescaped(text: str, charset: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return _CHARACTERS.get(found[1], found[0])
        codes = found[0].split("\\")[1:]
        data = bytes(int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in codes)
        return data.decode(charset, "replace")

    return _ESCAPE.sub(character, text) if "\\" in text else text


def _broken(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name}, line {line}: {cause}. Correct it, or ask for a new copy.")
