"""Carrying a project's work over to a new version."""
