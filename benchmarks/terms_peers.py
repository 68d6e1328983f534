"""Other ways to find terms. Each takes the terms, and gives what finds them in a text."""

import re
from collections.abc import Callable, Iterable

from assistant.language.lemmas import lemma

Find = Callable[[str], list[str]]

_TOKEN = re.compile(r"\w+|[^\w\s-]")


def aho_corasick(terms: Iterable[str]) -> Find:
    """pyahocorasick, in C, over simplemma's lemmas, which are cached. The longest match wins."""
    import ahocorasick

    def lemmas(text: str) -> str:
        return "".join([f"<{lemma(word, 'en')}>" for word in _TOKEN.findall(text)])

    automaton = ahocorasick.Automaton()
    for term in terms:
        key = lemmas(term)
        automaton.add_word(key, (*automaton.get(key, ()), term))
    automaton.make_automaton()
    return lambda text: [term for _, same in automaton.iter_long(lemmas(text)) for term in same]


def flashtext(terms: Iterable[str]) -> Find:
    """As it comes: whole words in any case, with no lemmas."""
    from flashtext import KeywordProcessor

    processor = KeywordProcessor()
    processor.add_keywords_from_list(list(terms))
    return processor.extract_keywords


PEERS = {"pyahocorasick": aho_corasick, "flashtext": flashtext}
