"""Termbases in files: TBX, MultiTerm XML, OmegaT glossaries and spreadsheets."""
