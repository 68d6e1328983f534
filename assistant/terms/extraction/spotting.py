"""The stretches of a sentence that have the shape of a term."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.language.languages import base_language
from assistant.language.wordlists import word_set
from assistant.terms.extraction.roles import Role, Word

GLUE = (Role.LINK, Role.JOINT)

_MOST_WORDS = 7  # not counting glue
_MOST_GLUE = 2  # in a row, as in "de la"
_NOUN_LAST = ("de", "en", "ru")


def spot(text: str, words: list[Word], language: str) -> Iterator[tuple[Sequence[Word], bool]]:
    """Also those inside longer ones; and for each, whether it does not just modify a noun."""
    is_noun_last = base_language(language) in _NOUN_LAST
    stacks_nouns = is_noun_last and bool(word_set("terms.links", language))
    for run in _runs(text, words):
        for first, last in _extents(run):
            if _is_whole(stretch := run[first : last + 1], is_noun_last):
                goes_on = last + 1 < len(run) and run[last + 1].role is Role.NOUN
                yield stretch, not (stacks_nouns and goes_on)


def _is_whole(words: Sequence[Word], is_noun_last: bool) -> bool:
    """Whether it has a noun where its language wants one."""
    if len(words) == 1:
        return words[0].role is not Role.MODIFIER
    if not is_noun_last:
        return words[0].role is Role.NOUN
    return words[-1].role is Role.NOUN and all(
        word.role is Role.NOUN for word, after in pairwise(words) if after.role is Role.LINK
    )


def _runs(text: str, words: list[Word]) -> Iterator[list[Word]]:
    """Of words that may stand in a term, with only spaces between them."""
    run: list[Word] = []
    for word in words:
        if word.role is Role.VERB:
            yield [word]
        elif word.role is not Role.OTHER:
            if run and text[run[-1].span.end : word.span.start].strip(" \u00a0"):
                yield run
                run = []
            run.append(word)
    yield run


def _extents(run: list[Word]) -> Iterator[tuple[int, int]]:
    """Only a first word may stand before a joint."""
    content = [at for at, word in enumerate(run) if word.role not in GLUE]
    for number, first in enumerate(content):
        before = first
        for last in content[number : number + _MOST_WORDS]:
            is_joined_late = before != first and run[before + 1].role is Role.JOINT
            if last - before - 1 > _MOST_GLUE or is_joined_late:
                break
            yield first, last
            before = last
