"""Comparing versions of a document."""
