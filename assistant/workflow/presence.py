"""A server or a window says that it is using the library, so that no restore runs under it."""

from assistant.store.presence import using_library

__all__ = ["using_library"]
