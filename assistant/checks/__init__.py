"""Checks of a translation against its source. To add one, write a file in `kinds`."""
