"""A crash leaves a package's text in the temporary folder, until Foreword next starts."""

from assistant.store.packages.scratch import sweep

__all__ = ["sweep"]
