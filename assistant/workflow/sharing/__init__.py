"""Memories, termbases and an archive that are shared through the organization's server."""
