"""Checks of the installation, by trying its parts. They change nothing of the user's."""
