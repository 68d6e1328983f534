"""The reference documents of the library, in one SQLite file."""

from assistant.store.references.archive import Archive

__all__ = ["Archive"]
