"""Steering the server's drafts by the memories that the asker may read, and by no others."""

from functools import lru_cache, partial

from assistant.learning.examples import Examples
from assistant.learning.lessons import Lessons
from assistant.learning.tutor import Tutor
from assistant.memory.lexicons import WordAligner
from assistant.memory.matching import Matcher
from assistant.model.document import LanguagePair
from assistant.model.learning import Scope
from assistant.mt.engine import Engine
from assistant.store.library import Library

_KEPT_SCOPES = 8


def tutor_for(engine: Engine, languages: LanguagePair, memories: tuple[str, ...]) -> Tutor:
    lessons, matcher, library = _readers(languages, memories)
    return Tutor(lessons, Examples(matcher, partial(WordAligner, library, languages)), engine)


@lru_cache(_KEPT_SCOPES)
def _readers(
    languages: LanguagePair, memories: tuple[str, ...]
) -> tuple[Lessons, Matcher, Library]:
    library = Library.open()
    lessons = Lessons(library, languages, Scope(None, memories))
    return lessons, Matcher(library, languages, memories), library
