"""What the page offers a token."""

from collections.abc import Iterable

from assistant.language.languages import base_language, is_right_to_left
from assistant.model.access import NotAllowed, Token
from assistant.workflow.serving.rights import Rights
from assistant.workflow.serving.uploads.values import Reach


def reach_of(rights: Rights, token: Token) -> Reach:
    names = rights.memory_names(token), rights.termbase_names(token)
    try:
        rights.check_references(token)
    except NotAllowed:
        return Reach(*names, references=False)
    return Reach(*names, references=True)


def searchable_languages(rights: Rights, token: Token) -> list[str]:
    held = (tag for name in rights.memory_names(token) for tag in rights.library.languages(name))
    return list(dict.fromkeys(map(base_language, held)))


def right_to_left(languages: Iterable[str]) -> list[str]:
    return list(filter(is_right_to_left, set(languages)))
