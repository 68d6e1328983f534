"""The user's say in where sentences end. It holds for documents opened from then on."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from assistant.formats.splitter import Splitter
from assistant.language.languages import parse_language
from assistant.model.errors import InputError
from assistant.store.files import read_file, write_file
from assistant.store.settings import library_folder, load_settings, save_settings

if TYPE_CHECKING:
    from assistant.formats.srx import Srx

MAX_ABBREVIATION = 40  # characters


class SrxFile(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Segmentation:
    abbreviations: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by language
    srx: SrxFile | None = None  # in the place of Foreword's own rules

    def listed(self, language: str) -> Sequence[str]:
        return self.abbreviations.get(parse_language(language), ())

    def with_abbreviations(self, language: str, words: Iterable[str]) -> "Segmentation":
        """With these as the language's whole list."""
        listed = sorted({abbreviation(word) for word in words if word.strip()}, key=str.casefold)
        lists = {**self.abbreviations, parse_language(language): listed}
        return replace(self, abbreviations={tag: lists[tag] for tag in sorted(lists) if lists[tag]})

    def splitter(self, language: str) -> Splitter:
        return Splitter(language, self.abbreviations, _parsed(self.srx) if self.srx else None)

    def sentences(self, text: str, language: str) -> list[str]:
        split = self.splitter(language)
        return [span.of(line) for line in text.splitlines() for span in split(line)]


def abbreviation(typed: str) -> str:
    """With its full stop, which may be left out."""
    word = " ".join(typed.split())
    if len(word) > MAX_ABBREVIATION or not any(map(str.isalpha, word)) or {*word} & {*",;"}:
        raise InputError(
            f"“{word[:MAX_ABBREVIATION]}” is not one abbreviation. Give each by itself, as in "
            f"“approx.”, in at most {MAX_ABBREVIATION} characters."
        )
    return word if word[-1] in ".!?:" else word + "."


def read_srx(path: Path) -> tuple[SrxFile, int]:
    """The file, once all its rules are known to be usable, and how many they are."""
    file = SrxFile(path.name, read_file(path))
    return file, _parsed(file).check()


def current(*, is_mending: bool = False) -> Segmentation:
    """`is_mending`: an SRX file that has gone from the library is forgotten, and is no error."""
    settings = load_settings()
    if not settings.srx or (is_mending and not _copy().is_file()):
        return Segmentation(settings.abbreviations)
    if not _copy().is_file():
        raise InputError(
            f"The segmentation rules of {settings.srx} have gone from {library_folder()}. "
            "Load the file again, or go back to Foreword’s own rules."
        )
    return Segmentation(settings.abbreviations, SrxFile(settings.srx, read_file(_copy())))


def splitter(language: str) -> Splitter:
    return current().splitter(language)


def save(chosen: Segmentation) -> None:
    """The library keeps a copy of an SRX file, so that the original may move."""
    settings = load_settings()
    settings.abbreviations = {tag: list(words) for tag, words in chosen.abbreviations.items()}
    if chosen.srx:
        with suppress(OSError):  # writing will say what is wrong
            library_folder().mkdir(parents=True, exist_ok=True)
        write_file(_copy(), chosen.srx.data)
    settings.srx = chosen.srx.name if chosen.srx else None
    save_settings(settings)


@lru_cache(maxsize=1)
def _parsed(file: SrxFile) -> "Srx":
    from assistant.formats.srx import Srx

    return Srx(*file)


def _copy() -> Path:
    return library_folder() / "segmentation.srx"
