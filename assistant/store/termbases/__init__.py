"""The termbases of the library, in a file of their own so that a memory's import holds none up."""

from assistant.store.termbases.termbases import Termbases

__all__ = ["Termbases"]
