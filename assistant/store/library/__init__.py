"""The memories of the library, in one SQLite file."""

from assistant.store.library.library import Library
from assistant.store.library.schema import searchable

__all__ = ["Library", "searchable"]
