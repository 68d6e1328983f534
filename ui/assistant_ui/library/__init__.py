"""The Library view: memories, their settings and their units."""
