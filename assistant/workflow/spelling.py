"""Spelling in one language: its dictionaries, the personal list, and a project's own words."""

import multiprocessing
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.languages import base_language, language_name, parse_language, same_language
from assistant.language.spelling_words import (
    as_listed,
    find_misspelt,
    is_among,
    suggest,
    vocabulary,
)
from assistant.model.errors import InputError
from assistant.model.term import TermStatus
from assistant.model.text import Span
from assistant.store import dictionaries as store
from assistant.store.dictionaries import (
    Dictionary,
    Provider,
    all_dictionaries,
    personal_words,
    remove_dictionary,
)
from assistant.workflow.worker import Bench

if TYPE_CHECKING:  # the process that checks spelling has no use for a job's imports
    from assistant.language.spelling import Hunspell
    from assistant.workflow.job import Job

__all__ = [
    "Dictionary",
    "Provider",
    "all_dictionaries",
    "parse_language",
    "personal_words",
    "remove_dictionary",
]


class Speller:
    """The first check loads the dictionaries: a window has that done in another process."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.dictionaries = dictionaries_for(language)
        self._list = store.personal_list(language)
        self._personal: tuple[object, set[str]] = None, set()

    @property
    def is_available(self) -> bool:
        return bool(self.dictionaries)

    def misspelt(self, text: str, known: Iterable[str] = ()) -> list[Span]:
        """`known` has more words that are right here, such as `own_words` gives."""
        if not self.is_available:
            return []
        own, loaded = self._personal_words().union(known), self._loaded

        def is_word(word: str) -> bool:
            return any(each.has(word) for each in loaded) or is_among(word, own)

        return list(find_misspelt(text, is_word))

    def suggestions(self, word: str, known: Iterable[str] = ()) -> list[str]:
        own = self._personal_words().union(known)
        return suggest(word, self._loaded, own, base_language(self.language)) if word else []

    def add(self, word: str) -> None:
        add_words(self.language, [word])

    @cached_property
    def _loaded(self) -> list["Hunspell"]:
        try:
            return [_load(d.path, d.language, d.path.stat().st_mtime_ns) for d in self.dictionaries]
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from error

    def _personal_words(self) -> set[str]:
        status = self._list.stat() if self._list.exists() else None
        stamp = status and (status.st_mtime_ns, status.st_size)
        if stamp != self._personal[0]:
            self._personal = stamp, vocabulary(personal_words(self.language))
        return self._personal[1]


class Mistake(NamedTuple):
    word: str
    segments: list[int]
    suggestions: list[str]


def mistakes(job: "Job") -> list[Mistake]:
    """Each misspelt word of the translations once, in order."""
    speller, ignored = Speller(job.languages.target), ignored_words(job)
    if not speller.is_available:
        raise InputError(f"There is no dictionary for {language_name(speller.language)}. Add one.")
    found: dict[str, dict[int, None]] = {}
    for segment in job.segments:
        text = segment.target.plain if segment.target else ""
        if speller.misspelt(text, ignored):  # finding its terms takes longer
            for span in speller.misspelt(text, own_words(job, segment.number) | ignored):
                found.setdefault(span.of(text), {})[segment.number] = None
    return [Mistake(word, [*numbers], speller.suggestions(word)) for word, numbers in found.items()]


def own_words(job: "Job", number: int) -> frozenset[str]:
    """No mistakes in this segment: the names in its source, its terms, and the answers."""
    names = (w for w in vocabulary([job.segment(number).source.plain]) if w != w.lower())
    senses = (sense for hit in job.rulebook.terms.within(number).hits for sense in hit.senses)
    wordings = [t.text for s in senses for t in s.targets if t.status is not TermStatus.FORBIDDEN]
    wordings += [target for c in job.rulebook.rules(number).constraints for target in c.targets]
    return _answer_words(tuple(a.target for a in job.answers)).union(names, vocabulary(wordings))


def ignored_words(job: "Job") -> frozenset[str]:
    """Those that the user has said are no mistakes in this project."""
    return frozenset(map(str, job.project.preferences().get("ignored_words", ())))


def ignore_word(job: "Job", word: str) -> None:
    job.project.prefer(ignored_words=sorted({*ignored_words(job), as_listed(word)}))


def dictionaries_for(language: str) -> list[Dictionary]:
    """All that the user has added for it, and the nearest of the others."""
    base = base_language(language)
    related = [each for each in all_dictionaries() if base_language(each.language) == base]
    added = [d for d in related if d.provider is Provider.USER]
    others = [d for d in related if d not in added]
    exact = [d for d in others if d.language == language][:1]
    bundled = [d for d in others if d.provider is Provider.FOREWORD]
    homeland = sorted(others, key=lambda d: d.language != f"{base}-{base.upper()}")[:1]
    chosen = [d for d in added if same_language(d.language, language)]
    return [*chosen, *(exact or bundled or homeland)] or added


def dictionary_named(name: str) -> Dictionary:
    if found := next((each for each in all_dictionaries() if each.name == name), None):
        return found
    raise InputError(f"There is no dictionary called “{name}”.")


def add_dictionary(path: Path, language: str | None = None) -> Dictionary:
    """A copy enters the library. The language counts where the dictionary's name gives none."""
    language = language and parse_language(language)
    name, affixes, words = store.read_dictionary(path, language)
    _parsed(path, affixes, words)
    if not (language := store.language_of(name) or language):
        raise InputError(f"The name of {path.name} does not say its language. Give the language.")
    return store.keep_dictionary(language, name, affixes, words)


def add_dictionary_apart(path: Path, language: str) -> Dictionary:
    """The same in another process, so that a thread of the window only has to wait."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(add_dictionary, path, language).result()


def add_words(language: str, words: Sequence[str]) -> None:
    replace_words(language, [*personal_words(language), *words])


def replace_words(language: str, words: Sequence[str]) -> None:
    if unfit := [word for word in words if not word.strip() or word.strip()[0] == "#"]:
        raise InputError(f"“{unfit[0]}” is not a word.")
    store.save_personal_words(language, (as_listed(" ".join(word.split())) for word in words))


def remove_words(language: str, words: Sequence[str]) -> None:
    listed, removed = personal_words(language), set(map(as_listed, words))
    if unknown := removed.difference(map(as_listed, listed)):
        raise InputError(f"“{min(unknown)}” is not in the personal list.")
    store.save_personal_words(language, (w for w in listed if as_listed(w) not in removed))


def misspelt_task(bench: Bench, language: str, text: str, known: frozenset[str]) -> list[Span]:
    return _speller(bench, language).misspelt(text, known)


def suggestions_task(bench: Bench, language: str, word: str, known: frozenset[str]) -> list[str]:
    return _speller(bench, language).suggestions(word, known)


def _speller(bench: Bench, language: str) -> Speller:
    speller: Speller = bench.kept or Speller(language)
    bench.kept = speller
    return speller


@lru_cache(maxsize=1)
def _answer_words(targets: tuple[str, ...]) -> frozenset[str]:
    return frozenset(vocabulary(targets))


@lru_cache(maxsize=4)
def _load(path: Path, language: str, modified: int) -> "Hunspell":
    return _parsed(path, *store.read_dictionary(path, language)[1:])


def _parsed(path: Path, affixes: bytes, words: bytes) -> "Hunspell":
    from assistant.language.spelling import Hunspell  # the window has no use for spylls

    try:
        return Hunspell(affixes, words)
    except ValueError as error:
        raise InputError(f"{path.name} is not a Hunspell dictionary: {error}.") from error
