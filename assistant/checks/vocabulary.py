"""Looking words up in the lists that checks use, whatever their endings or prefixes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from unicodedata import normalize

from assistant.language.wordlists import word_list, word_map

# Arabic is written with and without vowel marks and hamza. Hyphens may not break.
_FOLDED = str.maketrans("أإآ’‑", "ااا'-", "".join(map(chr, range(0x64B, 0x653))) + "ـ")
WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f\u064b-\u0652]+[^\W\d_]*)*")


class Vocabulary:
    """What each form stands for. One that ends in a star takes any ending."""

    def __init__(self, entries: Mapping[str, Iterable[str]], language: str) -> None:
        self._prefixes = word_list("checks.prefixes", language)
        self._keys: defaultdict[str, list[str]] = defaultdict(list)
        for key, forms in entries.items():
            for form in forms:
                self._keys[fold(form)].append(key)
        self.forms = tuple(self._keys)
        self._stems = sorted(
            {len(form) - 1 for form in self.forms if form[-1:] == "*"}, reverse=True
        )
        self.get = lru_cache(maxsize=50_000)(self._get)

    def _get(self, word: str) -> tuple[str, ...]:
        word = fold(word)
        bare = [word, *(word.removeprefix(p) for p in self._prefixes if word.startswith(p))]
        stems = [f"{form[:end]}*" for form in bare for end in self._stems if end <= len(form)]
        return tuple(dict.fromkeys(key for f in (*bare, *stems) for key in self._keys.get(f, ())))


@cache
def listed(name: str, language: str) -> Vocabulary:
    """A list of the language's [checks] section: "key>form/form", or bare words."""
    entries = word_map(f"checks.{name}", language)
    return Vocabulary({k: forms if any(forms) else (k,) for k, forms in entries.items()}, language)


def fold(word: str) -> str:
    return normalize("NFC", word).lower().translate(_FOLDED)
