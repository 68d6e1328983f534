"""Loading ahead of time what terms, answers and marks would otherwise wait for."""

from contextlib import suppress

from assistant.language.lemmas import is_known
from assistant.language.tagging import tag_words
from assistant.language.word_classes import word_classes
from assistant.model.errors import ForewordError
from assistant.workflow import preferences


def load_words(source: str, target: str) -> None:
    """Any thread may call it."""
    tag_words("word", source)
    is_known("word", target)
    word_classes("word", target)


def load_likely_words() -> None:
    """For English, and the language last translated into."""
    with suppress(ForewordError):  # opening will say what is wrong with the settings
        load_words("en", preferences.target_language() or "en")
