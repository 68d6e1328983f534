"""The one dialog for all settings, with a file for each section."""
