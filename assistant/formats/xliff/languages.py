"""Which of the languages that a bilingual file states a job is in."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.language.languages import language_name, parse_language, same_language
from assistant.model.document import Notice, NoticeKind
from assistant.model.errors import InputError

Languages = tuple[str | None, str | None]


class Choice(NamedTuple):
    languages: Languages
    parts: list[int]  # the indexes of the file's parts that are in them
    others: list[Languages]  # those of its other parts

    def notices(self, name: str) -> list[Notice]:
        message = (
            f"{name} is opened {_direction(self.languages)}. What it holds "
            f"{_directions(self.others)} stays as it is, unless you open it in those languages."
        )
        return [Notice(NoticeKind.LEFT_OUT, message)] if self.others else []


def choose_languages(name: str, asked: Languages, stated: Sequence[Languages]) -> Choice:
    """The first pair that agrees with what is asked, unless a later one is just that."""
    pairs = [(_known(source), _known(target)) for source, target in stated]
    if not (fitting := [pair for pair in pairs if _agree(asked, pair)]):
        raise InputError(
            f"{name} is {_directions(pairs)}, not {_direction(asked)}. "
            "Choose the languages that it states."
        )
    chosen = next((pair for pair in fitting if asked[1] and pair[1] == asked[1]), fitting[0])
    parts = []
    for index, pair in enumerate(pairs):
        if _agree(asked, pair) and _agree(chosen, pair):
            chosen = chosen[0] or pair[0], chosen[1] or pair[1]
            parts.append(index)
    own = {pairs[index] for index in parts}
    others = [pair for pair in dict.fromkeys(pairs) if pair not in own]
    return Choice((asked[0] or chosen[0], asked[1] or chosen[1]), parts, others)


@lru_cache(maxsize=256)
def _known(stated: str | None) -> str | None:
    """Some tools write a stand-in, such as "xx", until a language is chosen."""
    try:
        return parse_language(stated) if stated else None
    except InputError:
        return None


def _agree(first: Languages, second: Languages) -> bool:
    return all(not a or not b or same_language(a, b) for a, b in zip(first, second, strict=True))


def _direction(pair: Languages) -> str:
    sides = zip(("from", "into"), pair, strict=True)
    return " ".join(f"{word} {language_name(tag)}" for word, tag in sides if tag)


def _directions(pairs: Sequence[Languages]) -> str:
    return " and ".join(dict.fromkeys(map(_direction, pairs)))
