"""A Hunspell dictionary: whether it has a word, and the words that it has near one."""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler
from spylls.hunspell import readers
from spylls.hunspell.algo.lookup import Lookup
from spylls.hunspell.algo.permutations import replchars
from spylls.hunspell.data.dic import Dic
from spylls.hunspell.readers.file_reader import BaseReader

# The flags begin at a slash, and the description at a tab or a field such as " po:".
_ENTRY = re.compile(r"^(((?:\\/|(?! \w\w:)[^/\t\n])+).*)", re.MULTILINE)
_ENCODING = re.compile(rb"^SET\s+(?:microsoft-)?(TIS620|\S+)|^FLAG\s+(UTF-8)", re.MULTILINE)
_ACCENT = re.compile("[\u0300-\u036f]")
_NEAR_STEMS = 60


class Hunspell:
    """Raises ValueError if the two files are not a dictionary."""

    def __init__(self, affixes: bytes, words: bytes) -> None:
        affixes, words = (data.removeprefix(b"\xef\xbb\xbf") for data in (affixes, words))
        stated = _ENCODING.search(affixes)
        encoding = (stated[1] or stated[2]).decode("latin-1") if stated else "latin-1"
        try:
            self._rules, context = readers.read_aff(_Lines(affixes.decode(encoding, "replace")))
            self._entries = _Entries(words.decode(encoding, "replace"), self._rules, context)
        except (LookupError, TypeError, re.error) as error:
            raise ValueError(str(error)) from error
        self._look_up = Lookup(self._rules, self._entries)
        self.has = lru_cache(maxsize=50_000)(self._has)

    def _has(self, word: str) -> bool:
        return bool(self._look_up(word))

    def may_suggest(self, word: str) -> bool:
        """A dictionary accepts some words, such as insults, that it does not want offered."""
        return bool(self._look_up(word, allow_nosuggest=False))

    def usual_slips(self, word: str) -> set[str]:
        """What the dictionary says that people mean by such a spelling. Not all are words."""
        return {meant for meant in replchars(word, self._rules.REP) if isinstance(meant, str)}

    def forms_near(self, word: str) -> set[str]:
        """The forms of the stems that look most like it. Not all are words."""
        keys, bare_keys = self._keys
        stems = {
            keys[index]
            for start in {word.lower(), *self._without_prefix(word.lower())}
            # The second measure minds the start most, and so finds a stem under a long ending.
            for scorer in (OSA.distance, JaroWinkler.distance)
            for *_, index in process.extract(
                bare(start), bare_keys, scorer=scorer, limit=_NEAR_STEMS
            )
        }
        entries = (entry for stem in stems for entry in self._entries.homonyms(stem, True))
        return {form for entry in entries for form in self._forms(entry, word.lower())}

    @cached_property
    def _keys(self) -> tuple[list[str], list[str]]:
        keys = list(self._entries.lines)
        return keys, [key if key.isascii() else bare(key) for key in keys]

    def _without_prefix(self, word: str) -> list[str]:
        prefixes = self._rules.prefixes_index.lookup(word)
        return sorted({p.strip + word[len(p.add) :] for p in prefixes}, key=len)[:2]

    def _forms(self, entry: Any, word: str) -> Iterator[str]:
        stem, rules = entry.stem, self._rules
        forms = [stem] + [
            stem.removesuffix(suffix.strip) + suffix.add
            for flag in entry.flags
            for suffix in rules.SFX.get(flag, ())
            if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem)
        ]
        yield from forms
        for prefix in rules.prefixes_index.lookup(word):
            if prefix.flag in entry.flags and prefix.cond_regexp.search(stem):
                yield from (prefix.add + form.removeprefix(prefix.strip) for form in forms)


def bare(word: str) -> str:
    """In small letters, without accents or ligatures."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))
    return plain.replace("œ", "oe").replace("æ", "ae")


class _Lines(BaseReader):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        super().__init__(io.StringIO(text, newline=None))

    def reset_encoding(self, encoding: str) -> None:
        """The text is decoded already."""


class _Entries(Dic):  # type: ignore[misc]
    """Parses an entry when it is asked for. All of French would take 2 s and 120 MB."""

    def __init__(self, text: str, rules: Any, context: Any) -> None:
        count, _, text = text.lstrip().replace("\r", "\n").partition("\n")
        if not count[:1].isdigit():
            raise ValueError("its list of words does not begin with their number")
        self._rules, self._context = rules, context
        self.lines: dict[str, str] = defaultdict(str)  # by stem, in small letters
        for entry in _ENTRY.finditer(text):
            stem = entry[2].strip().replace("\\/", "/")
            stem = stem.translate(context.ignore.tr) if context.ignore else stem
            self.lines[stem.lower()] += entry[1].strip() + "\n"
        self._parsed = lru_cache(maxsize=5_000)(self._parse)

    def homonyms(self, stem: str, ignorecase: bool = False) -> list[Any]:
        if (key := stem.lower()) not in self.lines:
            return []
        return [entry for entry in self._parsed(key) if ignorecase or entry.stem == stem]

    def _parse(self, key: str) -> list[Any]:
        numbered = enumerate(self.lines[key].splitlines(), 2)  # the first line is the count
        return list(readers.read_dic(numbered, aff=self._rules, context=self._context).words)
