"""The keys under which a term is filed."""

from assistant.language.phrase_search import phrase_key


def key_scheme() -> str:
    return "0"


def index_keys(phrase: str, language: str) -> set[str]:
    return {phrase_key(phrase)}
