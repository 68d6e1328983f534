"""The word lists that ship with Foreword: one TOML file a language."""

from functools import cache

from assistant_resources import ROOT

FOLDER = ROOT / "language"


@cache
def word_list(name: str, language: str) -> tuple[str, ...]:
    """A list such as "sentences.leading", in order; empty where the language has none."""
    section, key = name.split(".")
    base = language.partition("-")[0].lower()
    return tuple(_read(base).get(section, {}).get(key, "").split())


@cache
def word_set(name: str, language: str) -> frozenset[str]:
    return frozenset(word_list(name, language))


@cache
def word_map(name: str, language: str) -> dict[str, tuple[str, ...]]:
    """A list of items such as "eler>ell/èl"."""
    pairs = (item.partition(">") for item in word_list(name, language))
    return {key: tuple(values.replace("_", " ").split("/")) for key, _, values in pairs}


@cache
def word_rows(name: str, language: str) -> tuple[tuple[str, ...], ...]:
    """A list of items such as "du/de_la/des"."""
    return tuple(tuple(item.replace("_", " ").split("/")) for item in word_list(name, language))


@cache
def _read(base: str) -> dict[str, dict[str, str]]:
    import tomllib

    path = FOLDER / f"{base}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
