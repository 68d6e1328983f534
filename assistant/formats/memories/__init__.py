"""Memories in files: TMX, tables and Trados memories."""

from assistant.formats.memories.files import read_units as read_units
