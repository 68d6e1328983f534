from functools import cache

import pytest

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Role
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine


@pytest.fixture(scope="session")
def drafter(model):
    @cache
    def into(target="fr"):
        languages = LanguagePair("en", target)
        return Drafter(open_engine(model.name, languages), languages, default_typography(target))

    return into


@pytest.fixture(scope="session")
def draft(drafter):
    """Drafts one text with the real model. `answers` maps source phrases to their targets."""

    def one(text, answers=None, *, target="fr", role=Role.UNKNOWN, free=None):
        constraints = tuple(
            Constraint(
                Span(0, len(old)).shifted(text.index(old)), (new,), inflects=bool(role), role=role
            )
            for old, new in (answers or {}).items()
        )
        return drafter(target).draft([Request(text, constraints, free)])[0]

    return one
