"""Engines side by side on a test set."""
